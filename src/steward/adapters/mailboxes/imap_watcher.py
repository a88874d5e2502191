"""Watching one folder over IMAP, by IDLE where the server has it."""

import time
from threading import Event

from steward.adapters.mailboxes.account import MailAccount
from steward.adapters.mailboxes.base import Intake
from steward.adapters.mailboxes.imap import ImapConnection, OpenFolder
from steward.adapters.mailboxes.imap_reader import ImapReader
from steward.adapters.mailboxes.watcher import Watcher

_POLL_SECONDS = 60
_POLL_SECONDS_WITHOUT_IDLE = 5


class ImapWatcher(Watcher):
    def __init__(
        self, account: MailAccount, intake: Intake, stop: Event, leader: Watcher | None = None
    ) -> None:
        super().__init__(account.table, intake, stop, leader)
        self._account = account
        self._connection: ImapConnection | None = None
        self._reader: ImapReader | None = None

    def end(self) -> None:
        # A worker without a connection sees the stop before it would touch the intake again.
        if connection := self._connection:
            connection.cut()
            self._worker.join()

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

    def _new_reader(self, name: str, folder: OpenFolder) -> ImapReader:
        return ImapReader(self._intake, self._place(name), folder)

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

    def _open(self, connection: ImapConnection, name: str) -> ImapReader:
        folder = connection.open(name)
        if self._reader is None or not self._reader.fits(folder):
            self._reader = self._new_reader(name, folder)
        self._reader.start(connection, folder)
        return self._reader

    def _position(self) -> int | None:
        return self._reader.position if self._reader else None
