"""Staying connected to a folder, come what may, until told to stop."""

import logging
import time
from threading import Event, Thread

from sqlalchemy.exc import OperationalError

from steward.adapters.mailboxes.account import Account
from steward.adapters.mailboxes.base import Intake
from steward.adapters.mailboxes.imap import ImapConnection, Opened
from steward.adapters.mailboxes.reader import Reader
from steward.adapters.mailboxes.trouble import LoginRefused, one_line
from steward.core.errors import TryLater

log = logging.getLogger(__name__)

_POLL_SECONDS = 60
_POLL_SECONDS_WITHOUT_IDLE = 5
_STEADY_SECONDS = 10


def pause_after(failures: int, error: Exception) -> float:
    """Seconds to wait after this many failures in a row."""
    first, longest = (30.0, 600.0) if isinstance(error, LoginRefused) else (0.25, 30.0)
    return min(longest, first * (1 << min(failures - 1, 10)))


def _without_content(error: Exception) -> str:
    """An error's own text may quote the mail that was being stored, and this goes into alerts."""
    cause = error.orig if isinstance(error, OperationalError) else getattr(error, "strerror", None)
    line = one_line(str(cause or "").partition("\n")[0])
    return f"{type(error).__name__}: {line}" if line else type(error).__name__


class Watcher:
    def __init__(self, account: Account, intake: Intake, stop: Event) -> None:
        self._account = account
        self._intake = intake
        self._stop = stop
        self._connection: ImapConnection | None = None
        self._reader: Reader | None = None
        self._reported: str | None = None
        self._worker = Thread(target=self._keep_watching, name=account.table, daemon=True)
        self.is_watching = Event()

    def start(self) -> None:
        """Work in a thread apart, so that a stop need not wait for a server that has stalled."""
        self._worker.start()

    def end(self) -> None:
        """Call this once `stop` is set."""
        # A worker without a connection sees the stop before it would touch the intake again.
        if connection := self._connection:
            connection.cut()
            self._worker.join()

    def _keep_watching(self) -> None:
        failures = 0
        while not self._stop.is_set():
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

    def _connect_and_watch(self) -> None:
        connection = self._connection = ImapConnection(self._account)
        try:
            if not self._stop.is_set() and (folder := self._folder(connection)):
                self._watch(connection, folder)
        finally:
            self._connection = None
            connection.close()

    def _folder(self, connection: ImapConnection) -> str | None:
        """None only once stopped."""
        return connection.watched_folder()

    def _new_reader(self, name: str, folder: Opened) -> Reader:
        return Reader(self._intake, self._place(name), folder)

    def _place(self, name: str) -> str:
        login = f"{self._account.username} at {self._account.settings.imap_host}".lower()
        return f"{name} of {login}"

    def _watch(self, connection: ImapConnection, folder: str) -> None:
        usual = _POLL_SECONDS if connection.can_idle else _POLL_SECONDS_WITHOUT_IDLE
        poll_seconds = self._account.settings.poll_seconds or usual
        while not self._stop.is_set():
            # Opening it afresh for each poll shows a rebuilt folder on any server.
            reader = self._open(connection, folder)
            if self._reported is None:
                # After a failure this waits for the catching up, which may be what fails.
                self._report_watching()
            reader.catch_up(connection)
            self._report_watching()
            self._intake.polled()
            if not connection.can_idle:
                self._stop.wait(poll_seconds)
                continue
            poll_at = time.monotonic() + poll_seconds
            while (left := poll_at - time.monotonic()) > 0:
                if connection.wait_for_news(left):
                    reader.catch_up(connection)

    def _open(self, connection: ImapConnection, name: str) -> Reader:
        folder = connection.open(name)
        if self._reader is None or not self._reader.fits(folder):
            self._reader = self._new_reader(name, folder)
        self._reader.start(connection, folder)
        return self._reader

    def _position(self) -> int | None:
        return self._reader.position if self._reader else None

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
            log.warning("%s: %s", self._account.table, reason)
