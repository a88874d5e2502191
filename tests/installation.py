"""The installed command and its service, on a real mailbox."""

import json
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import tomlkit

from tests.servers.mail import eventually


class Installation:
    def __init__(self, path, server, desk, records, **settings):
        """`settings` are the home's. Its `desks` are there beside the one named `home`."""
        self.path, self.server, self.desk, self.process = path, server, desk, None
        self.settings = settings
        path.mkdir(exist_ok=True)
        self.configure()
        for kind, text in records.items():
            (path / f"{kind}.csv").write_text(text)
            self.command("import", "home", kind, path / f"{kind}.csv")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process and self.process.poll() is None:
            self.stop(signal.SIGKILL)

    def configure(self, mode="live"):
        desk = self.desk | {"mode": mode, "mailbox": self.server.settings()}
        draft = self.path / "draft.toml"
        desks = {"home": desk} | self.settings.get("desks", {})
        draft.write_text(tomlkit.dumps(self.settings | {"desks": desks}))
        draft.replace(self.path / "steward.toml")

    def command(self, *arguments, exits=0):
        done = subprocess.run(self._line(*arguments), capture_output=True, text=True, timeout=120)
        assert done.returncode == exits, done.stderr
        return done.stdout if exits == 0 else done.stderr

    def start(self):
        with (self.path / "log").open("w") as log:
            self.process = subprocess.Popen(self._line("run"), stderr=log)
        eventually(lambda: "ready" in self.log or self.process.poll() is not None, seconds=90)
        assert self.process.poll() is None, self.log

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(timeout=60)

    @property
    def log(self):
        return (self.path / "log").read_text()

    def rows(self, kind):
        return list(map(json.loads, self.command("list", "home", kind, "--json").splitlines()))

    def query(self, sql):
        url = self.settings.get("database", "")
        opened = psycopg.connect(url) if "://" in url else sqlite3.connect(self.path / "steward.db")
        with closing(opened) as database:
            return database.execute(sql).fetchall()

    def wait_until_idle(self, mails):
        def is_idle():
            handled = self.query("SELECT id FROM mails WHERE status NOT IN ('stored', 'waiting')")
            pending = self.query("SELECT id FROM outbox WHERE status = 'pending'")
            return len(handled) >= mails and not pending

        eventually(is_idle)

    def _line(self, *arguments):
        return [sys.executable, "-m", "steward", "--home", self.path, *arguments]
