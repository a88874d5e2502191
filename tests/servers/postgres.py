"""A real PostgreSQL on loopback, run by root or by an ordinary user."""

import itertools
import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from steward.store.database import Database
from tests.servers.mail import eventually
from tests.servers.ports import free_port

PASSWORD = "s3cret-for-tests"


def programs():
    """Debian keeps the server off the PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    if found[-1] is None:
        pytest.skip("PostgreSQL is not installed. Run: sudo apt-get install postgresql")
    return Path(found[-1]).parent


class Postgres:
    def __init__(self, *, durable=False):
        self._programs, self._durable = programs(), durable
        self._folder = Path(tempfile.mkdtemp(prefix="steward-postgres-"))
        self._numbers = itertools.count(1)
        self._who = {"cwd": self._folder}
        (self._folder / "password").write_text(PASSWORD)
        if os.geteuid() == 0:  # It refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            self._who |= {"user": nobody.pw_uid, "group": nobody.pw_gid}
            for path in (self._folder, self._folder / "password"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        how = "-D data -U steward -E UTF8 --locale=C.UTF-8 -A password --pwfile=password --no-sync"
        line = [self._programs / "initdb", *how.split()]
        subprocess.run(line, check=True, capture_output=True, **self._who)
        for _ in range(5):
            self.port = free_port()
            if self.start():
                break
        self.ask("CREATE DATABASE migrated")
        template = Database(self.url("migrated"))
        template.engine.dispose()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def url(self, name):
        return f"postgresql://steward:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def ask(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    @contextmanager
    def database(self, how=""):
        name = f"home{next(self._numbers)}"
        self.ask(f"CREATE DATABASE {name} {how}")
        yield self.url(name)
        self.ask(f"DROP DATABASE {name} WITH (FORCE)")

    def start(self):
        settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", f"port={self.port}"]
        settings += [] if self._durable else ["fsync=off", "full_page_writes=off"]
        line = [self._programs / "postgres", "-D", "data", *(f"--{one}" for one in settings)]
        with (self._folder / "log").open("a") as log:
            self._process = subprocess.Popen(line, stderr=log, **self._who)
        eventually(lambda: self._answers() or self._process.poll() is not None)
        return self._process.poll() is None

    def stop(self):
        self._process.send_signal(signal.SIGINT)
        self._process.wait(timeout=60)

    def _answers(self):
        try:
            self.ask("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True
