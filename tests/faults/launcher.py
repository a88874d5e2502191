"""Starts `steward` commands as forks of one process, which spares each start its imports."""

import gc
import importlib
import json
import os
import pkgutil
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Queue

BUSY_SECONDS = 2
"""How long the service waits for a locked database, so that a lock of seconds outlasts it."""
NOTICES = 10_000
"""How many drafts in an hour get a notice, since people here approve only by mail."""

_STARTED, _ENDED = "\0started ", "\0ended "


@dataclass
class Process:
    pid: int
    lines: list[str] = field(default_factory=list)
    """Its output and its log."""
    is_ready: bool = False
    ended: threading.Event = field(default_factory=threading.Event)
    exit_code: int | None = None
    signalled_at: float | None = None

    def end(self, how=signal.SIGKILL):
        if not self.ended.is_set():
            with suppress(ProcessLookupError):
                self.signalled_at = time.monotonic()
                os.kill(self.pid, how)


class Launcher:
    """Runs one command at a time. All output comes through a pipe, which no size limit stops."""

    def __init__(self, home, environment):
        self.on_line = lambda line: None
        self.current = None
        self._home = home
        self._started = Queue()
        self._parent = subprocess.Popen(
            [sys.executable, "-P", __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | environment,
            text=True,
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def warm_up(self, desk, mails):
        self._order("warm up", str(self._home), desk, [mail.decode() for mail in mails])

    def start(self, *arguments, **environment):
        self._order("start", ["--home", str(self._home), *map(str, arguments)], environment)
        started = self._started.get()
        assert isinstance(started, Process), f"The launcher has ended: {started}"
        return started

    def command(self, *arguments, **environment):
        process = self.start(*arguments, **environment)
        assert process.ended.wait(300), f"{arguments} did not end."
        assert process.exit_code == 0, process.lines
        return process.lines

    def close(self):
        if self.current:
            self.current.end()
        self._parent.stdin.close()
        self._parent.wait()

    def _order(self, *order):
        print(json.dumps(order), file=self._parent.stdin, flush=True)

    def _listen(self):
        lines = []
        for line in self._parent.stdout:
            if _STARTED in line:
                self.current = Process(int(line.partition(_STARTED)[2]))
                lines = self.current.lines
                self._started.put(self.current)
            elif _ENDED in line:
                self.current.exit_code = int(line.partition(_ENDED)[2])
                self.current.ended.set()
            else:
                lines.append(line.rstrip("\n"))
                self.on_line(line)
        self._started.put(lines)


def _load():
    for package in ("steward.desks", "steward.runtime", "steward.store", "steward.adapters"):
        path = importlib.import_module(package).__path__
        for module in pkgutil.walk_packages(path, f"{package}.", onerror=lambda _: None):
            if not any(part in module.name for part in ("migrations", "actual", "oauth")):
                importlib.import_module(module.name)
    for name in ("steward.cli.app", "steward.console.server", "httpcore"):
        importlib.import_module(name)


def _warm_up(path, desk, mails):
    """A dry run on a copy of the home compiles the desk's patterns and loads its classifier."""
    from steward.runtime import work
    from steward.runtime.home import Home

    with (
        tempfile.TemporaryDirectory() as scratch,
        Home(shutil.copytree(path, Path(scratch) / "home")) as home,
    ):
        for mail in mails:
            work.rehearse(home, home.hosted(desk), mail.encode())
    gc.freeze()


def _fork_on_demand():
    from steward.cli import main
    from steward.core.drafts import steps
    from steward.store import sqlite

    assert sqlite.BUSY_SECONDS > BUSY_SECONDS
    sqlite.BUSY_SECONDS = BUSY_SECONDS
    assert steps.MOST_NOTICES < NOTICES
    steps.MOST_NOTICES = NOTICES
    _load()
    for line in sys.stdin:
        kind, *order = json.loads(line)
        if kind == "warm up":
            _warm_up(*order)
            continue
        if pid := os.fork():
            print(f"{_ENDED}{os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])}", flush=True)
            continue
        print(f"{_STARTED}{os.getpid()}", flush=True)
        sys.argv[1:], environment = order
        os.environ.update(environment)
        try:
            main()
        except SystemExit as end:
            sys.stdout.flush()
            os._exit(end.code or 0)  # Taking all those modules apart again is slow.
        return


if __name__ == "__main__":
    _fork_on_demand()
