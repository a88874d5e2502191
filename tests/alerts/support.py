"""A receiver on loopback for Apprise's json:// and for the heartbeat, and homes that use it."""

import json
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import tomlkit

from steward.runtime.alerting import monitor
from steward.runtime.home import Home

SECRET = "s3cret-t0pic"


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Request)
        self.pushes, self.pings, self.status = [], 0, 200
        self.is_called, self.may_answer = Event(), Event()
        self.may_answer.set()
        self.url = f"json://127.0.0.1:{self.server_address[1]}/{SECRET}"
        self.ping_url = self.url.replace("json:", "http:")
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.may_answer.set()
        self.shutdown()
        self.server_close()

    @property
    def titles(self):
        return [push["title"] for push in self.pushes]


class _Request(BaseHTTPRequestHandler):
    def do_POST(self):
        push = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.is_called.set()
        self.server.may_answer.wait()
        if self.server.status == 200:
            self.server.pushes.append(push)
        self._answer()

    def do_GET(self):
        self.server.pings += 1
        self._answer()

    def _answer(self):
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(self.path.encode())

    def log_message(self, *arguments):
        pass


def add_settings(path, **tables):
    file = path / "steward.toml"
    file.write_text(tomlkit.dumps(tomlkit.loads(file.read_text()).unwrap() | tables))


def equip(stage, receiver, **channels):
    """Open the stage's home again, with a heartbeat and by default one channel."""
    stage.home.close()
    monitoring = {"heartbeat_url": receiver.ping_url, "port": 0}
    alerts = channels or {"phone": {"url": receiver.url}}
    add_settings(stage.path, alerts=alerts, monitoring=monitoring)
    stage.home = Home(stage.path, clock=lambda: stage.now)
    return stage


def tick(stage, **span):
    """As `steward tick` after some time. Returns the subjects of the mails that it sent."""
    stage.now += timedelta(**span)
    monitor.tick(stage.home)
    return [mail.subject for mail in stage.collect()]


def raising(error):
    def fault(*_, **__):
        raise error

    return fault
