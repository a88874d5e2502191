"""Staying connected to a folder, come what may, until told to stop."""

import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from threading import Event, Thread

from sqlalchemy.exc import OperationalError

from steward.adapters.mailboxes.base import Intake
from steward.adapters.mailboxes.errors import LoginRefused, Throttled, one_line
from steward.core.errors import TryLater

log = logging.getLogger(__name__)

_WAIT_SECONDS = 0.2
_STEADY_SECONDS = 10


def pause_after(failures: int, error: Exception) -> float:
    """Seconds to wait after this many failures in a row."""
    if isinstance(error, Throttled):
        return error.seconds
    first, longest = (30.0, 600.0) if isinstance(error, LoginRefused) else (0.25, 30.0)
    return min(longest, first * (1 << min(failures - 1, 10)))


def _without_content(error: Exception) -> str:
    """An error's own text may quote the mail that was being stored, and this goes into alerts."""
    cause = error.orig if isinstance(error, OperationalError) else getattr(error, "strerror", None)
    line = one_line(str(cause or "").partition("\n")[0])
    return f"{type(error).__name__}: {line}" if line else type(error).__name__


class Watcher(ABC):
    def __init__(self, table: str, intake: Intake, stop: Event, leader: "Watcher | None") -> None:
        """It waits for its `leader` to get in, so that a refused login is not tried twice over."""
        self._table = table
        self._intake = intake
        self._stop = stop
        self._leader = leader
        self._reported: str | None = None
        self._worker = Thread(target=self._keep_watching, name=table, daemon=True)
        self.is_watching = Event()

    def start(self) -> None:
        """Work in a thread apart, so that a stop need not wait for a server that has stalled."""
        self._worker.start()

    @abstractmethod
    def end(self) -> None:
        """Call this once `stop` is set. The intake is not touched after it."""

    @abstractmethod
    def _connect_and_watch(self) -> None:
        """Returns only once stopped."""

    @abstractmethod
    def _position(self) -> int | None:
        """Changes whenever a mail has been dealt with."""

    def _keep_watching(self) -> None:
        failures = 0
        while not self._stop.is_set():
            if self._leader and not self._leader.is_watching.wait(_WAIT_SECONDS):
                continue
            began, position = time.monotonic(), self._position()
            try:
                self._connect_and_watch()
            except Exception as error:  # The intake's too: the mail stays on the server.
                if self._stop.is_set():
                    return
                lasted = time.monotonic() - began > _STEADY_SECONDS
                steady = lasted and self._reported == "watching"
                failures = 1 if steady or self._position() != position else failures + 1
                self._report_interruption(error)
                self._stop.wait(pause_after(failures, error))

    def _report_watching(self) -> None:
        if self._reported != "watching":
            self._intake.watching()
            self._reported = "watching"
            self.is_watching.set()

    def _report_interruption(self, error: Exception) -> None:
        self._reported = "interrupted"
        self.is_watching.clear()
        if isinstance(error, TryLater):
            reason = str(error)
        else:
            reason = f"could not take mail in ({_without_content(error)})"
        try:
            self._intake.interrupted(reason, is_refusal=isinstance(error, LoginRefused))
        except Exception:
            log.warning("%s: %s", self._table, reason)


def watch_until(stop: Event, watchers: Sequence[Watcher]) -> None:
    for watcher in watchers:
        watcher.start()
    stop.wait()
    for watcher in watchers:
        watcher.end()
