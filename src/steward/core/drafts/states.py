"""The states of a draft, and the events that it can receive."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import ClassVar

from steward.core.matters import State
from steward.core.replies import Origin

DRAFT = "draft"


@dataclass(frozen=True, slots=True)
class Asker:
    """The person whose request a mail carries. With a listing site, that is not the sender."""

    address: str
    name: str


@dataclass(frozen=True, slots=True)
class DraftMail:
    """A mail that would leave."""

    to: tuple[str, ...]
    subject: str
    text: str
    is_outward: bool
    """Whether it goes to somebody who is not on the team."""
    answers: str | None = None
    """The id of the mail that it answers."""
    files: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Urgent:
    """A page to the person on call that cannot wait, so the draft's notice is sent as that page."""

    to: tuple[str, ...]
    title: str
    pages: int = 0
    next_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Waiting(State):
    origin: Origin
    """The asker's latest mail."""
    name: str
    words: str
    since: datetime
    """When the first of their mails arrived."""
    made_at: datetime
    mail_ids: tuple[int, ...]
    """The mails in the draft, oldest first. A newer mail joins a draft that is waiting."""
    lanes: tuple[str, ...]
    mails: tuple[DraftMail, ...]
    changes_the_ledger: bool
    why: str
    """Why it waits, or why it was made again."""
    urgent: Urgent | None = None
    also_tell: tuple[str, ...] = ()
    """Whoever approved the draft that this one replaces."""

    @property
    def sender(self) -> str:
        return self.origin.sender

    @property
    def subject(self) -> str:
        return self.origin.subject

    @property
    def due_at(self) -> datetime | None:
        return self.urgent.next_at if self.urgent else None

    @property
    def reply(self) -> int | None:
        """The position in `mails` of the last mail to the asker, if there is one."""
        return max((at for at, one in enumerate(self.mails) if self.sender in one.to), default=None)


@dataclass(frozen=True, slots=True)
class Approve:
    by: str
    """An address, or empty for whoever is at the command line."""
    edits: Mapping[int, str] = field(default_factory=dict)
    """The person's own text for a mail, by that mail's place in the draft."""
    origin: Origin | None = None
    """The mail in which they said so, if they said it by mail."""


@dataclass(frozen=True, slots=True)
class Approving(State):
    """The draft is approved, but has not yet been checked against the current state."""

    draft: Waiting
    approval: Approve


class DraftEnding(StrEnum):
    APPROVED = "approved"
    EDITED = "edited"
    REJECTED = "rejected"
    OUTDATED = "outdated"


@dataclass(frozen=True, slots=True)
class Closed(State):
    """The draft is settled. It keeps no text, so erasing its mail erases all of the words."""

    is_open: ClassVar[bool] = False

    how: DraftEnding
    made_at: datetime
    mail_ids: tuple[int, ...]
    by: str = ""
    why: str = ""


@dataclass(frozen=True, slots=True)
class Reject:
    by: str
    was: str | None = None
    """The intent that the mail really had, if the person says."""
    origin: Origin | None = None


@dataclass(frozen=True, slots=True)
class CarriedOut:
    """The approved draft was still valid, and its mails have now been decided for real."""


@dataclass(frozen=True, slots=True)
class Outdated:
    why: str
    is_replaced: bool
    """A new draft takes its place."""
    is_decided_again: bool = False
    """Its mails go back to be decided afresh."""


@dataclass(frozen=True, slots=True)
class Unclear:
    """Somebody replied to the draft's notice in none of the forms that it takes."""

    origin: Origin
    why: str = ""
