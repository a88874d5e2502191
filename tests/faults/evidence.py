"""What a run leaves to be judged. None of it is read from Steward's database."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal

TAKEN, BUSY, REFUSED, UNANSWERED, LOST = "taken", "busy", "refused", "unanswered", "lost"


@dataclass
class Letter:
    """A person's mail, which Dovecot has taken."""

    desk: str
    message_id: str
    sender: str
    most_answers: int = 1


@dataclass
class Handing:
    """One time that the SMTP server got the whole body of a mail."""

    desk: str
    message_id: str
    answers: str | None
    to: tuple[str, ...]
    subject: str
    text: str
    fate: str
    life: int
    """Which start of the service it came from."""
    at: float
    was_slow: bool
    """The server took so long that the service may have stopped waiting."""
    books: dict | None
    """What the desk's outside ledger held at that moment."""

    @property
    def was_delivered(self):
        return self.fate in (TAKEN, UNANSWERED)

    @property
    def is_a_draft(self):
        """It is a draft's notice, which quotes mails that have not been sent."""
        return "(draft " in self.subject

    @property
    def is_final(self):
        """Steward need not try again."""
        return self.was_delivered or self.fate == REFUSED


@dataclass
class Move:
    """One that was approved."""

    desk: str
    source: str
    target: str
    amount: Decimal
    was_refused: bool = False
    """The ledger took the money from its source, and would not give it to its target."""


@dataclass
class Evidence:
    letters: list[Letter] = field(default_factory=list)
    handings: list[Handing] = field(default_factory=list)
    killed_at: dict[int, float] = field(default_factory=dict)
    """By the life that the kill ended."""
    struck: Counter = field(default_factory=Counter)
    """By the fault and the moment."""
    mishaps: list[str] = field(default_factory=list)
    """A wait that ran out, or a service that ended by itself."""

    # What people asked for.
    moves: list[Move] = field(default_factory=list)
    rules: dict[str, str] = field(default_factory=dict)
    filings: dict[str, str] = field(default_factory=dict)
    repairs: dict[str, str] = field(default_factory=dict)
    """The unit, by its tenant."""
    rejections: list[str] = field(default_factory=list)
    """The tenants whose draft was rejected."""
    tours: dict[str, datetime] = field(default_factory=dict)

    # How it ended.
    listed: dict[tuple[str, str], list[dict]] = field(default_factory=dict)
    """What `steward list` shows, by desk and kind."""
    books: dict[str, dict] = field(default_factory=dict)
    copies: list[str] = field(default_factory=list)
    """The Message-ID of each mail in a Sent folder."""
    log: list[str] = field(default_factory=list)
