"""Stores the mail that a mailbox watcher finds, and its position in the mailbox."""

import logging
import time
from collections.abc import Callable, Iterable
from datetime import datetime
from threading import Event

from steward.adapters.mailboxes import Bookmark
from steward.runtime.home import Home, HostedDesk
from steward.runtime.incoming import may_report_danger
from steward.runtime.intake import take
from steward.runtime.pipeline import set_aside
from steward.store import key_values, mails

log = logging.getLogger(__name__)

BOOKMARK, JUNK_BOOKMARK = "mailbox", "junk"


class StoreIntake:
    """Implements `Intake`. A mail and the watcher's new bookmark are committed together."""

    def __init__(
        self, home: Home, hosted: HostedDesk, on_mail: Callable[[], None], *, is_junk: bool = False
    ) -> None:
        self.is_watching = Event()
        self.hears_of_danger = hosted.desk.settings.is_public
        self.junk = None if is_junk else StoreIntake(home, hosted, on_mail, is_junk=True)
        self._is_junk = is_junk
        self._key = JUNK_BOOKMARK if is_junk else BOOKMARK
        # Old junk that a person moves to the watched folder is new there.
        self._mark_prefix = "junk:" if is_junk else ""
        self._home = home
        self._hosted = hosted
        self._on_mail = on_mail
        self.trouble: str | None = None
        self.refusals = 0
        """How often the login has been refused since the mailbox was last watched."""
        self.heard_at = time.monotonic()
        """When the watcher last gave a sign of life."""

    @property
    def is_ready(self) -> bool:
        """Whether the watcher will see all mail from now on. It does not wait for a failing junk
        folder.
        """
        junk = self.junk
        return self.is_watching.is_set() and (not junk or junk.is_ready or bool(junk.trouble))

    def bookmark(self) -> Bookmark | None:
        with self._home.database.reading() as connection:
            bookmark: Bookmark | None = key_values.recall(connection, self._hosted.name, self._key)
            return bookmark

    def begin(self, bookmark: Bookmark, already_there: Iterable[str]) -> None:
        # They may come from the network, so not inside the commit.
        marks = [self._mark_prefix + mark for mark in already_there]
        with self._home.database.transaction() as connection:
            mails.note_earlier(connection, self._hosted.name, marks)
            self.advance(bookmark)

    def was_already_there(self, mark: str) -> bool:
        with self._home.database.reading() as connection:
            forms = {mark, self._mark_prefix + mark}
            return any(mails.is_earlier(connection, self._hosted.name, form) for form in forms)

    def may_report_danger(self, opening: bytes, *, at_a_glance: bool) -> bool:
        self.polled()
        return may_report_danger(self._home, self._hosted, opening, at_a_glance=at_a_glance)

    def take(self, raw: bytes, bookmark: Bookmark, arrived_at: datetime | None) -> None:
        with self._home.database.transaction():
            take(self._home, self._hosted, raw, arrived_at, in_junk=self._is_junk)
            self.advance(bookmark)
        self._on_mail()

    def set_aside(self, headers: bytes, reason: str, bookmark: Bookmark) -> None:
        with self._home.database.transaction() as connection:
            taken = take(self._home, self._hosted, headers, in_junk=self._is_junk)
            set_aside(self._home, mails.get(connection, taken.mail_id), reason)
            self.advance(bookmark)
        self._on_mail()

    def advance(self, bookmark: Bookmark) -> None:
        with self._home.database.transaction() as connection:
            key_values.remember(connection, self._hosted.name, self._key, bookmark)
        self.polled()

    def polled(self) -> None:
        self.heard_at = time.monotonic()

    def watching(self) -> None:
        if self.trouble is not None:
            log.info(
                "%s: the %s is back",
                self._hosted.name,
                "junk folder" if self._is_junk else "mailbox",
            )
        self.trouble, self.refusals = None, 0
        self.polled()
        self.is_watching.set()

    def interrupted(self, reason: str, *, is_refusal: bool = False) -> None:
        reason = f"the junk folder is not watched: {reason}" if self._is_junk else reason
        if reason != self.trouble:
            log.warning("%s: %s", self._hosted.name, reason)
        self.trouble = reason
        self.refusals += is_refusal
