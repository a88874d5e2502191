"""Asking Graph for a folder's changes, again and again, until told to stop."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from threading import Event

from steward.adapters.mailboxes.base import Intake
from steward.adapters.mailboxes.graph import messages
from steward.adapters.mailboxes.graph.client import GraphClient
from steward.adapters.mailboxes.graph.messages import Changes, GraphMessage
from steward.adapters.mailboxes.graph.reader import PROPERTIES, GraphReader
from steward.adapters.mailboxes.junk import is_for_the_desk
from steward.adapters.mailboxes.watcher import Watcher


class _Stopped(Exception):
    """The watch has ended, so the intake must be left alone."""


class GraphWatcher(Watcher):
    def __init__(
        self, client: GraphClient, intake: Intake, stop: Event, leader: Watcher | None = None
    ) -> None:
        """With a `leader`, it watches the junk folder."""
        super().__init__(client.table, intake, stop, leader)
        self._client = client
        self._is_junk = leader is not None
        self._reader: GraphReader | None = None
        self._folder = ""
        self._is_asking = False

    def end(self) -> None:
        # A worker that waits for Graph sees the stop before it would touch the intake again.
        while self._worker.is_alive() and not self._is_asking:
            self._worker.join(0.05)

    def _connect_and_watch(self) -> None:
        reader, seconds = self._open(), self._client.settings.poll_seconds
        while not self._stop.is_set():
            is_whole = False
            while not is_whole:
                with self._asking():
                    is_whole = reader.changes.turn_page()
                self._intake.polled()
            reader.sort_out()
            if self._reported is None:
                # After a failure this waits for the catching up, which may be what fails.
                self._report_watching()
            if reader.catch_up(seconds):
                self._report_watching()
                self._stop.wait(seconds)

    def _open(self) -> GraphReader:
        """A folder that was deleted and made again has a new id, which no old link fits."""
        client = self._client
        with self._asking():
            if self._is_junk:
                folder = messages.folder_called(client, messages.JUNK).id
            else:
                folder = messages.watched_folder(client).id
        if self._reader is None or folder != self._folder:
            name = "the junk folder" if self._is_junk else client.settings.folder
            place = f"{name} of {client.mailbox} at {client.settings.graph_url}".lower()
            first_url = messages.delta_url(client, folder, {"$select": PROPERTIES})
            changes_from = partial(Changes, client, first_url)
            self._reader = GraphReader(
                self._intake, place, changes_from, self._fetch, self._is_wanted
            )
            self._folder = folder
        return self._reader

    def _fetch(self, message: GraphMessage) -> bytes | None:
        with self._asking():
            return messages.mime(self._client, message)

    def _is_wanted(self, raw: bytes) -> bool:
        client = self._client
        return not self._is_junk or is_for_the_desk(raw, client.settings.folder, client.address)

    def _position(self) -> int | None:
        return self._reader.handled if self._reader else None

    @contextmanager
    def _asking(self) -> Iterator[None]:
        self._is_asking = True
        try:
            if self._stop.is_set():
                raise _Stopped
            yield
        finally:
            self._is_asking = False
            if self._stop.is_set():
                raise _Stopped
