"""What an owner asks to have changed about the household, before the ledger is consulted."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from steward.core.money import Money
from steward.desks.budget.requests import Doubt


class UpdateKind(StrEnum):
    """Each is also the name of an act in the reader's labels."""

    CASH = "cash"
    CREATE = "create"
    RENAME = "rename"
    BILL = "bill"
    PROTECT = "protect"
    UNPROTECT = "unprotect"
    QUIET = "quiet"
    WAKE = "wake"


_WITHOUT_AN_ENVELOPE = (UpdateKind.CREATE, UpdateKind.QUIET, UpdateKind.WAKE)


@dataclass(frozen=True, slots=True)
class Update:
    """A field is None where the mail does not give it."""

    kind: UpdateKind
    envelope: str | None = None
    doubt: Doubt | None = None
    """The words for its envelope, where they fit several or none."""
    name: str | None = None
    """The new name of an envelope."""
    amount: Money | None = None
    """What was spent in cash, or what an envelope takes each month."""
    rise: Money | None = None
    """In place of an amount. It is negative for a fall."""
    share: Money | None = None
    """Only Steward's own proposals name the share of each deposit."""
    due_day: int | None = None
    day: date | None = None
    """When cash was spent, or the first day after a quiet time."""
    unclear_day: str | None = None
    """Words that should have given one of those two."""
    payee: str | None = None
    memo: str | None = None

    @property
    def lacks_an_envelope(self) -> bool:
        return self.envelope is None and self.kind not in _WITHOUT_AN_ENVELOPE

    @property
    def lacks_an_amount(self) -> bool:
        if self.kind is UpdateKind.BILL:
            return all(one is None for one in (self.amount, self.rise, self.share, self.due_day))
        return self.kind is UpdateKind.CASH and not self.amount

    @property
    def lacks_a_name(self) -> bool:
        return self.kind in (UpdateKind.CREATE, UpdateKind.RENAME) and not self.name

    @property
    def is_whole(self) -> bool:
        lacks_a_day = self.kind is UpdateKind.QUIET and self.day is None
        lacks = (self.lacks_an_envelope, self.lacks_an_amount, self.lacks_a_name, lacks_a_day)
        return not any(lacks)
