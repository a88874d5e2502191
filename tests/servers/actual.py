"""The real Actual server on loopback, Actual's own client, and a proxy that fails on demand."""

import itertools
import json
import os
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import pytest

from tests.servers.ports import free_port

VERSION = "26.9.0"
PASSWORD = "a-long-invented-password"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
INSTALLED = CACHE / "steward-tests" / f"actual-{VERSION}"
NODE = INSTALLED / "node" / "bin" / "node"
MODULES = INSTALLED / "server" / "node_modules"


class ActualServer:
    def __init__(self, url, app, door):
        self.url, self._app, self.door = url, app, door

    def open_new_budget(self):
        """Returns its file id."""
        self.door.next_household()
        self.app("send", "close-budget")
        self.app("send", "create-budget", {"budgetName": "Our Home"})
        return self.app("send", "load-prefs")["cloudFileId"]

    def app(self, function, *arguments):
        """Call a function of @actual-app/api on the budget that is open in it."""
        self._app.stdin.write(json.dumps([function, *arguments]) + "\n")
        self._app.stdin.flush()
        answer = json.loads(self._app.stdout.readline())
        assert "error" not in answer, answer["error"]
        return answer["result"]


@contextmanager
def actual_server(directory):
    if not (INSTALLED / "installed").exists():
        pytest.skip("Actual Budget is not installed. Run: scripts/install-test-servers")
    for name in ("server", "app"):
        (directory / name).mkdir()
    with ExitStack() as stack:
        log = stack.enter_context((directory / "log").open("w"))
        url = _start(stack, directory / "server", log)
        httpx.post(f"{url}/account/bootstrap", json={"password": PASSWORD}, trust_env=False)
        door = stack.enter_context(Proxy(url))
        script = Path(__file__).with_name("actual_app.cjs")
        app = _spawn(
            stack,
            [script, door.url, PASSWORD, directory / "app"],
            {"NODE_PATH": str(MODULES)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
        )
        yield ActualServer(url, app, door)


def _start(stack, directory, log):
    script = MODULES / "@actual-app/sync-server/build/bin/actual-server.js"
    for _ in range(3):
        port = free_port()
        settings = {
            "ACTUAL_HOSTNAME": "127.0.0.1",
            "ACTUAL_PORT": str(port),
            "ACTUAL_DATA_DIR": str(directory),
            "ACTUAL_TRUSTED_PROXIES": "127.0.0.1/32",
            "NODE_ENV": "production",
        }
        process = _spawn(stack, [script], settings, stdout=log, stderr=log)
        url, give_up = f"http://127.0.0.1:{port}", time.monotonic() + 120
        with httpx.Client(trust_env=False, verify=False) as client:
            while process.poll() is None and time.monotonic() < give_up:
                try:
                    client.get(f"{url}/health").raise_for_status()
                    return url
                except httpx.HTTPError:
                    time.sleep(0.1)
    raise RuntimeError(f"Actual did not start:\n{Path(log.name).read_text()}")


def _spawn(stack, arguments, environment, **streams):
    process = subprocess.Popen([NODE, *arguments], env=environment, text=True, **streams)
    stack.enter_context(process)
    stack.callback(process.kill)
    return process


class Proxy(ThreadingHTTPServer):
    """A reverse proxy, as most Actual servers have. The server sees each as another household."""

    _households = itertools.count(1)

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), _Forwarder)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.client = httpx.Client(base_url=target, trust_env=False, verify=False, timeout=60)
        self.paths = []
        self.meddle = lambda request, forward: forward()
        """Returns the response to give, or None to hang up."""
        self.next_household()

    def next_household(self):
        number = next(self._households)
        self.address = f"198.18.{number // 250}.{number % 250 + 1}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
        self.client.close()


class _Forwarder(BaseHTTPRequestHandler):
    def do_POST(self):
        proxy = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = dict(self.headers) | {"X-Forwarded-For": proxy.address}
        request = proxy.client.build_request(self.command, self.path, content=body, headers=headers)
        proxy.paths.append(self.path)
        response = proxy.meddle(request, lambda: proxy.client.send(request))
        if response is None:
            return
        self.send_response_only(response.status_code)
        for name in {"content-type", "date"} & set(response.headers):
            self.send_header(name, response.headers[name])
        self.send_header("Content-Length", str(len(response.content)))
        self.end_headers()
        self.wfile.write(response.content)

    do_GET = do_POST

    def log_message(self, *_):
        pass
