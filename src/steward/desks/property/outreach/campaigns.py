"""The kinds of outreach, and what is remembered about the people whom it reaches."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from steward.core.records import Record
from steward.mail.compose import File


class Outreach(StrEnum):
    """The value is what the team calls it."""

    NOTICE = "notice"
    RENEWALS = "renewal offers"
    BALANCES = "balance reminders"
    LEADS = "lead follow-ups"
    TOURS = "tour reminders"


@dataclass(frozen=True, slots=True)
class Campaign:
    """What a member of the team is asked to agree to. Only a notice has more than its kind."""

    kind: Outreach
    by: str
    written_at: datetime
    text: str = ""
    to: tuple[str, ...] = ()
    building: str = ""
    files: tuple[File, ...] = ()

    @property
    def topic(self) -> str:
        is_a_notice = self.kind is Outreach.NOTICE
        return (
            f"{self.kind} {self.written_at.isoformat()} {self.text[:80]}"
            if is_a_notice
            else self.kind
        )


@dataclass(frozen=True, slots=True)
class Reached(Record):
    """One mail of outreach, so that nobody gets it twice."""

    email: str
    occasion: str

    @property
    def key(self) -> str:
        return f"{self.email} {self.occasion}"

    @property
    def group(self) -> str:
        return self.email


@dataclass(frozen=True, slots=True)
class OptOut(Record):
    """This person gets no outreach but notices."""

    email: str
    at: datetime

    @property
    def key(self) -> str:
        return self.email


class Reason(StrEnum):
    LEGAL = "a legal matter"
    DISPUTE = "a dispute about money"
    LEAVING = "word that they are leaving or no longer looking"


@dataclass(frozen=True, slots=True)
class Caution(Record):
    """Something that a person wrote, after which a reminder or an offer would be out of place."""

    email: str
    reason: Reason
    at: datetime

    @property
    def key(self) -> str:
        return f"{self.email} {self.reason.name}"

    @property
    def group(self) -> str:
        return self.email
