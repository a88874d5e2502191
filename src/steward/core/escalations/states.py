"""The states of an escalation, and the events that it can receive."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import ClassVar

from steward.core.joint_answers import Slot
from steward.core.matters import State
from steward.core.replies import Origin
from steward.core.translations import Language
from steward.language.consent import Verdict
from steward.mail.compose import File
from steward.mail.document import Block

ESCALATION = "escalation"


@dataclass(frozen=True, slots=True)
class OwnerMessage:
    """An owner's words for the asker."""

    origin: Origin
    text: str
    files: tuple[File, ...] = ()
    written_at: datetime | None = None
    is_indirect: bool = False
    """Whether it speaks about the asker, and not to them."""
    is_put_off: bool = False
    """Whether it only promises that the real answer will come later."""
    gist: str = ""
    """The text without its greeting and its thanks."""


@dataclass(frozen=True, slots=True)
class Referral:
    origin: Origin
    """The asker's mail. The answer goes to its sender, in its thread."""
    name: str
    standing: str
    """A sentence that says who the asker is, and whether that is verified."""
    title: str
    question: str
    why: str
    """A sentence that says why a person has to answer."""
    at: datetime
    """When the mail arrived."""
    facts: tuple[str, ...] = ()
    about: tuple[str, ...] = ()
    """The desk's own tags for what the question concerns, such as a work order's id."""
    general: str | None = None
    """The question as anyone might ask it, if its answer could become a policy."""
    files: tuple[File, ...] = ()
    """Attachments, which are sent with the first mail to the owner and then dropped."""
    until: datetime | None = None
    """The time after which an answer is of no use, so that the escalation closes."""
    written_at: datetime | None = None
    draft: str = ""
    """Somebody else's words for the asker, which go to them once the owner agrees."""
    answers: tuple[OwnerMessage, ...] = ()
    """What the asker has been sent in answer so far."""
    language: Language = field(default_factory=Language)
    """The language of the asker."""

    @property
    def who(self) -> str:
        address = self.origin.sender
        return address if self.name == address else f"{self.name} ({address})"


@dataclass(frozen=True, slots=True)
class Promise:
    """What the asker is told once the question has been delivered to the owner."""

    slot: Slot
    blocks: tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class Open(State):
    referral: Referral
    reminders: int = 0
    promises: tuple[Promise, ...] = ()
    doubtful: OwnerMessage | None = None
    """Words that the owner has been asked to confirm before they are sent."""

    @property
    def due_at(self) -> datetime | None:
        return self.referral.until


@dataclass(frozen=True, slots=True)
class Relaying(State):
    referral: Referral
    message: OwnerMessage


@dataclass(frozen=True, slots=True)
class Closed(State):
    is_open: ClassVar[bool] = False

    referral: Referral
    how: str
    doubtful: OwnerMessage | None = None


class OwnerReplyKind(Enum):
    ANSWER = auto()
    NOTE = auto()
    """The owner will deal with it themselves."""
    NOTHING = auto()
    DOUBTFUL = auto()


@dataclass(frozen=True, slots=True)
class OwnerWrote:
    """A verified member of the team has replied. The fields are the desk's reading of it."""

    message: OwnerMessage
    """Only the words that would go to the asker."""
    meaning: OwnerReplyKind
    kept_back: tuple[str, ...] = ()
    may_teach: bool = True
    verdict: Verdict | None = None
    """What it says as an answer to "Shall I send this?", if it could be one."""
    says_send: bool = False
    """Whether it holds the word SEND, which cannot be meant as an answer for the asker."""


@dataclass(frozen=True, slots=True)
class AskerAdded:
    referral: Referral
    promise: Promise | None = None


@dataclass(frozen=True, slots=True)
class Reminded:
    """It was listed in a daily reminder."""


@dataclass(frozen=True, slots=True)
class Settled:
    """The question was dealt with in some other way."""

    how: str
