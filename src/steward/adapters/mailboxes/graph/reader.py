"""Handing a folder's new mail to the intake, and never the mail that was there before us."""

import hashlib
import time
from collections.abc import Callable
from email.message import EmailMessage
from email.policy import SMTP

from steward.adapters.mailboxes import fingerprints
from steward.adapters.mailboxes.base import Bookmark, Intake
from steward.adapters.mailboxes.errors import LoginRefused, Throttled, too_large
from steward.adapters.mailboxes.graph.client import GraphError
from steward.adapters.mailboxes.graph.messages import Changes, GraphMessage
from steward.core.errors import TryLater
from steward.mail import MAX_BYTES
from steward.mail.compose import header_text

PROPERTIES = "receivedDateTime,sentDateTime,internetMessageId,subject,from,bodyPreview,isDraft"

_FEW = 5
"""More waiting mails than this are a backlog, which is searched for danger before it is fetched."""


class GraphReader:
    """Reads one folder. After any failure it goes on where it stopped.

    Graph lists a message again whenever a flag on it changes, and lists them all once a token has
    expired. So each mail that has been dealt with leaves a mark of its immutable id. The stored
    link moves on only when no mail before it waits.
    """

    def __init__(
        self,
        intake: Intake,
        place: str,
        changes_from: Callable[[str | None], Changes],
        fetch: Callable[[GraphMessage], bytes | None],
        is_wanted: Callable[[bytes], bool],
    ) -> None:
        self._intake = intake
        self._fetch = fetch
        self._is_wanted = is_wanted
        bookmark = intake.bookmark() or {}
        self.has_begun = bookmark.get("place") == place
        self._bookmark: Bookmark = bookmark if self.has_begun else {"place": place, "link": None}
        self.changes = changes_from(self._bookmark["link"])
        self.handled = 0
        self._waiting: dict[str, GraphMessage] = {}
        self._looked_at: set[str] = set()
        self._dangers: set[str] = set()
        self._failed_at: dict[str, int] = {}

    def sort_out(self) -> None:
        """After a whole round of changes, find the mail that is new."""
        if not self.has_begun:
            self._begin()
        for message in list(self.changes.found.values()):
            if not any(map(self._intake.was_already_there, _marks(message))):
                self._waiting.setdefault(message.id, message)
            del self.changes.found[message.id]
            self._intake.polled()

    def catch_up(self, seconds: float) -> bool:
        """Take waiting mail for about this long. True once none is left."""
        if len(self._waiting) > _FEW and self._intake.hears_of_danger:
            self._look_ahead()
        deadline, handled = time.monotonic() + seconds, self.handled
        trouble = None
        for message in sorted(self._waiting.values(), key=self._turn):
            if self.handled > handled and time.monotonic() >= deadline:
                return False
            trouble = self._try(message) or trouble
        if trouble:
            raise trouble
        if self._bookmark["link"] != self.changes.link:
            bookmark = self._bookmark | {"link": self.changes.link}
            self._intake.advance(bookmark)
            self._bookmark = bookmark
        self._looked_at.clear()
        return True

    def _begin(self) -> None:
        """Listing a large folder takes minutes, and what arrives meanwhile is new."""
        first, last = self.changes.first_answered_at, self.changes.last_answered_at
        found = self.changes.found
        new = {id_: m for id_, m in found.items() if first and last and first < m.arrival <= last}
        old = [mark for id_, m in found.items() if id_ not in new for mark in _marks(m)]
        self._intake.begin(self._bookmark, old)
        self.changes.found, self.has_begun = new, True

    def _look_ahead(self) -> None:
        """Graph's list holds each subject and the text's first 255 characters."""
        for message in self._waiting.values():
            if message.id not in self._looked_at:
                sketch = _sketch(message, message.preview or "")
                if self._intake.may_report_danger(sketch, at_a_glance=False):
                    self._dangers.add(message.id)
                self._looked_at.add(message.id)

    def _turn(self, message: GraphMessage) -> tuple[bool, float]:
        return message.id not in self._dangers, message.arrival.timestamp()

    def _try(self, message: GraphMessage) -> TryLater | None:
        """Returns the failure of a mail that later ones need not wait for any longer.

        A server that fails on every mail is ill, and its mail must wait. So a mail is set aside
        only if the server has given another between two refusals to give this one.
        """
        try:
            raw = self._fetch(message)
        except (Throttled, LoginRefused):
            raise
        except TryLater as error:
            before = self._failed_at.get(message.id)
            self._failed_at[message.id] = self.handled
            if before is None:
                raise
            if before == self.handled or not (isinstance(error, GraphError) and error.is_lasting):
                return error
            reason = f"The server cannot read it ({error})."
            self._intake.set_aside(
                fingerprints.split(_sketch(message, ""))[0], reason, self._bookmark
            )
        else:
            if raw is not None and self._is_wanted(raw):
                self._hand_over(message, raw)
            self.handled += raw is not None
        self._intake.begin(self._bookmark, _marks(message)[:1])
        del self._waiting[message.id]
        return None

    def _hand_over(self, message: GraphMessage, raw: bytes) -> None:
        if len(raw) > MAX_BYTES:
            self._intake.set_aside(fingerprints.split(raw)[0], too_large(MAX_BYTES), self._bookmark)
        else:
            self._intake.take(raw, self._bookmark, message.received_at)


def _marks(message: GraphMessage) -> list[str]:
    """Its id, and what outlasts that when a mailbox is exported and imported again.

    They are stored, so they may never change.
    """
    names = [f"graph id\n{message.id}"]
    if message.message_id and message.sent_at:
        sent = int(message.sent_at.timestamp())
        names.append(f"graph mail\n{message.message_id}\n{sent}\n{message.subject or ''}")
    return [hashlib.sha256(name.encode(errors="replace")).hexdigest()[:32] for name in names]


def _sketch(message: GraphMessage, text: str) -> bytes:
    """A mail made of what Graph's list tells about one."""
    sketch = EmailMessage(SMTP.clone(utf8=True, refold_source="none"))
    known = {"From": message.sender, "Subject": message.subject, "Message-ID": message.message_id}
    for name, value in known.items():
        if value:
            sketch.set_raw(name, header_text(value))
    sketch.set_content(text)
    return sketch.as_bytes()
