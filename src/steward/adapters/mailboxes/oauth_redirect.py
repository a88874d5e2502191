"""Catching the address to which a browser is sent after signing in (RFC 8252, section 7.3)."""

import os
import select
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer
from urllib.parse import parse_qsl

_PATIENCE_SECONDS = 900


class _Visit(BaseHTTPRequestHandler):
    server: "RedirectCatcher"
    timeout = 2  # Browsers open spare connections and say nothing on them.

    def do_GET(self) -> None:
        self.server.visited = self.path
        self.send_response(200)
        self.send_header("Content-Type", "text/plain")
        self.end_headers()
        self.wfile.write(b"You can close this page and go back to Steward in the terminal.")

    def log_message(self, format: str, *args: object) -> None:
        """The address holds a secret."""


class RedirectCatcher(TCPServer):
    """Listens on loopback. From a browser on another machine, the address is pasted instead."""

    def __init__(self, host: str = "127.0.0.1") -> None:
        """`host` is the name for this machine that the provider allows in a redirect."""
        super().__init__(("127.0.0.1", 0), _Visit)
        self.address = f"http://{host}:{self.server_address[1]}/"
        self.visited = ""

    def lead(
        self, username: str, url: str, state: str, tell: Callable[[str], None]
    ) -> dict[str, str]:
        """Send a person to `url`, and return the query of the address that belongs to `state`."""
        tell(
            f"Open this address in a browser and sign in as {username}:\n\n{url}\n\n"
            "If the browser is on another machine, it ends on a page that cannot load. "
            "Paste that page's address here and press Enter."
        )
        sources = [self.fileno()]
        with suppress(OSError, ValueError, AttributeError):  # There may be no standard input.
            sources.append(sys.stdin.fileno())
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while ready := select.select(sources, [], [], max(0, deadline - time.monotonic()))[0]:
            if self.fileno() in ready:
                self.handle_request()
                address = self.visited
            elif not (address := os.read(ready[0], 65536).decode(errors="replace")):
                sources.remove(ready[0])
            query = dict(parse_qsl(address.strip().partition("?")[2]))
            if query.get("state") == state:
                return query
            if self.fileno() not in ready and address.strip():
                tell(f"That is not it. Paste the whole address, which starts {self.address}?")
        return {"error": "nobody signed in within 15 minutes"}
