"""What a sweep notes of one mail."""

import hashlib
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from steward.core.screen import is_among
from steward.golden.archives import never_reaches_a_desk
from steward.golden.desk_labels import GUESSED_FROM, labels_of
from steward.golden.sweep.sources import is_sent
from steward.language.thanks import is_bare_thanks
from steward.mail import MachineKind, Mail, base_subject, is_reply_subject, read
from steward.mail.compose import OUR_HEADER
from steward.mail.headers import Headers, parse_date
from steward.mail.mime import split_headers
from steward.runtime.home import Home, HostedDesk

THANKS = "remark"
"""The guess for a mail of the team's that only says thanks."""

_MOST_REFERENCES = _MOST_RECIPIENTS = 20


class Author(StrEnum):
    PERSON = "person"
    """Someone who wrote to the desk."""
    MACHINE = "machine"
    OURS = "ours"
    """A person, from the desk's own mailbox."""
    STEWARD = "steward"
    UNREADABLE = "unreadable"


@dataclass(frozen=True, slots=True)
class SweepEntry:
    key: str
    """Equal for the copies of a mail."""
    at: datetime | None
    author: Author
    sender: str
    recipients: tuple[str, ...]
    subject: str
    """Without Re: and its like, in lower case."""
    ids: tuple[str, ...]
    """Its own, and those that it refers to."""
    is_loose_reply: bool
    """Only its subject says that it answers something."""
    guess: str = ""
    """A quick reading of its intent. It steers the sample, and is never a label."""


class EntryBuilder:
    def __init__(self, home: Home, hosted: HostedDesk) -> None:
        self._settings, self._now, self._today = hosted.desk.settings, home.now(), home.today()
        self._labels = labels_of(hosted)
        self._roles = self._labels.senders()

    def note(self, opening: bytes, *, in_sent: bool) -> SweepEntry | None:
        """None for a draft, a chat or spam. No mail makes it raise."""
        headers, body = split_headers(opening, 0, len(opening))
        labels = headers.text("x-gmail-labels").split(",")
        if never_reaches_a_desk(labels):
            return None
        entry = self._from_headers(headers, opening[body:])
        try:
            mail = read(opening)
            author = self._author(mail, in_sent=in_sent or is_sent(labels))
            return replace(entry, author=author, guess=self._guess(mail, author))
        except Exception:  # Live, too, such a mail is set aside and stops nothing.
            return entry

    def _from_headers(self, headers: Headers, body: bytes) -> SweepEntry:
        own_id, references = headers.message_id(), headers.references()[:_MOST_REFERENCES]
        sender, subject = headers.author().address or "", headers.text("subject")
        # Some programs give every mail the same id, and some give none.
        start = b"" if own_id else b"".join(body[:4000].split()).replace(b">", b"")[:1000]
        named = ascii((own_id, sender, subject, headers.get("date"), start))
        return SweepEntry(
            key=hashlib.sha256(named.encode()).hexdigest()[:20],
            at=self._date(headers),
            author=Author.UNREADABLE,
            sender=sender,
            recipients=(*headers.addresses("to"), *headers.addresses("cc"))[:_MOST_RECIPIENTS],
            subject=base_subject(subject[:300]).casefold(),
            ids=tuple(filter(None, (own_id, *references))),
            is_loose_reply=not references and is_reply_subject(subject),
        )

    def _date(self, headers: Headers) -> datetime | None:
        """A sender's clock may be years out. Then the server's is believed."""
        latest = self._now + timedelta(days=1)
        written, received = (
            at.astimezone(UTC) if at and 1980 <= at.year <= latest.year and at < latest else None
            for at in map(
                parse_date, (headers.get("date"), headers.get("received").rpartition(";")[2])
            )
        )
        if written and received and abs(written - received) > timedelta(days=300):
            # Moving a mailbox may stamp all its mail anew, but a wrong clock is never so early.
            return written if 1995 < written.year <= received.year else received
        return written or received

    def _author(self, mail: Mail, *, in_sent: bool) -> Author:
        settings, sender = self._settings, mail.sender or ""
        if mail.header(OUR_HEADER):
            return Author.STEWARD
        if mail.machine and not self._carries_a_person(mail):
            return Author.MACHINE
        if not sender:
            return Author.UNREADABLE
        is_to_us = bool({settings.address, *settings.groups} & {*mail.to, *mail.cc})
        is_the_teams = settings.is_public and (in_sent or sender in settings.trusted)
        is_ours = sender == settings.address or (is_the_teams and not is_to_us)
        return Author.OURS if is_ours else Author.PERSON

    def _carries_a_person(self, mail: Mail) -> bool:
        settings = self._settings
        is_bulk = mail.machine and mail.machine.kind in (MachineKind.LIST, MachineKind.NOTIFICATION)
        is_passed_on = mail.list_address in settings.groups or is_among(
            mail.sender or "", settings.relays
        )
        return bool(is_bulk) and is_passed_on

    def _guess(self, mail: Mail, author: Author) -> str:
        if author is Author.OURS:
            return THANKS if is_bare_thanks(mail.words[:GUESSED_FROM]) else ""
        if author is not Author.PERSON:
            return ""
        return self._labels.guess(mail, self._roles.of(mail.sender or "", self._today))
