"""Serves `/health` and `/metrics`, apart from the console, so that a probe loads no web library."""

import errno
import json
import logging
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import Any

from steward.runtime.alerting.monitor import Monitor

log = logging.getLogger(__name__)


@contextmanager
def serving(monitor: Monitor) -> Iterator[int | None]:
    """Serves the routes and yields the port. If that is taken, the service runs without."""
    settings, server = monitor.service.home.settings.monitoring, None
    try:
        server = _Server(settings.host, settings.port, monitor) if settings.enabled else None
    except (OSError, UnicodeError, TypeError) as error:
        # The system says "already in use", and scripts wait for a line with "ready" in it.
        is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
        why = "it is taken" if is_taken else getattr(error, "strerror", "it is no address")
        where = f"{settings.host}:{settings.port}"
        log.warning("/health is not served on %s (%s); see [monitoring]", where, why)
    if server is None:
        yield None
        return
    with server:
        Thread(target=server.serve_forever, name="health", daemon=True).start()
        port = server.socket.getsockname()[1]
        log.info("/health and /metrics are on port %d", port)
        try:
            yield port
        finally:
            server.shutdown()


class _Server(ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True

    def __init__(self, host: str, port: int, monitor: Monitor) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.monitor = monitor
        super().__init__((host, port), _Request)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # Which is a client that has hung up.
            log.warning("a request for /health or /metrics failed", exc_info=True)


class _Request(BaseHTTPRequestHandler):
    server: _Server
    timeout = 10

    def do_GET(self) -> None:
        status, kind, body = self._answer(self.path.partition("?")[0])
        self.send_response_only(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        """A probe each few seconds would drown the log."""

    def _answer(self, path: str) -> tuple[HTTPStatus, str, bytes]:
        monitor = self.server.monitor
        if path == "/metrics":
            from steward.runtime.alerting.metrics import exposition

            return HTTPStatus.OK, "text/plain; version=0.0.4; charset=utf-8", exposition(monitor)
        if path != "/health":
            return HTTPStatus.NOT_FOUND, "text/plain", b"There are /health and /metrics.\n"
        troubles = [
            {"desk": desk or None, "kind": kind, "stops": stops}
            for (desk, kind), stops in monitor.standing().items()
        ]
        is_healthy = not any(trouble["stops"] for trouble in troubles)
        body = json.dumps({"healthy": is_healthy, "troubles": troubles})
        status = HTTPStatus.OK if is_healthy else HTTPStatus.SERVICE_UNAVAILABLE
        return status, "application/json", f"{body}\n".encode()
