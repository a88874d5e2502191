"""The store's side of a mailbox watcher."""

import logging
import time
from collections.abc import Callable, Iterable
from threading import Event

from steward.adapters.mailboxes import Bookmark
from steward.runtime.deciding import set_aside
from steward.runtime.home import Home, Post
from steward.runtime.intake import take
from steward.store import mails, memory

log = logging.getLogger(__name__)

_BOOKMARK = "mailbox"


class StoreIntake:
    """Implements `Intake`. A mail and the bookmark that passes it commit together."""

    def __init__(self, home: Home, post: Post, on_mail: Callable[[], None]) -> None:
        self.is_watching = Event()
        self._home = home
        self._post = post
        self._on_mail = on_mail
        self.trouble: str | None = None
        self.refusals = 0
        """How often the login has been refused since the mailbox was last watched."""
        self.heard_at = time.monotonic()
        """When the watcher last showed that it does not hang."""

    def bookmark(self) -> Bookmark | None:
        with self._home.database.reading() as connection:
            bookmark: Bookmark | None = memory.recall(connection, self._post.name, _BOOKMARK)
            return bookmark

    def begin(self, bookmark: Bookmark, already_there: Iterable[str]) -> None:
        marks = list(already_there)  # They may come from the network, so not inside the commit.
        with self._home.database.transaction() as connection:
            mails.note_earlier(connection, self._post.name, marks)
            self.advance(bookmark)

    def was_already_there(self, mark: str) -> bool:
        with self._home.database.reading() as connection:
            return mails.is_earlier(connection, self._post.name, mark)

    def take(self, raw: bytes, bookmark: Bookmark) -> None:
        with self._home.database.transaction():
            take(self._home, self._post, raw)
            self.advance(bookmark)
        self._on_mail()

    def set_aside(self, headers: bytes, reason: str, bookmark: Bookmark) -> None:
        with self._home.database.transaction() as connection:
            taken = take(self._home, self._post, headers)
            set_aside(self._home, mails.get(connection, taken.mail_id), reason)
            self.advance(bookmark)
        self._on_mail()

    def advance(self, bookmark: Bookmark) -> None:
        with self._home.database.transaction() as connection:
            memory.remember(connection, self._post.name, _BOOKMARK, bookmark)
        self.polled()

    def polled(self) -> None:
        self.heard_at = time.monotonic()

    def watching(self) -> None:
        if self.trouble is not None:
            log.info("%s: the mailbox is back", self._post.name)
        self.trouble, self.refusals = None, 0
        self.polled()
        self.is_watching.set()

    def interrupted(self, reason: str, *, is_refusal: bool = False) -> None:
        if reason != self.trouble:
            log.warning("%s: %s", self._post.name, reason)
        self.trouble = reason
        self.refusals += is_refusal
