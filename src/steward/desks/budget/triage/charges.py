"""What the desk knows of each transaction, beyond what the ledger does."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from steward.core.records import Record, RecordReader
from steward.desks.budget.receipts.receipt import Receipt
from steward.desks.budget.suggest import Certainty
from steward.desks.budget.transaction_types import merchant
from steward.desks.budget.transactions import Lines, Transaction, richer_memo


class ChargeStage(StrEnum):
    IGNORED = "ignored"
    """It takes no category: pending, deleted, or a transfer."""
    WAITING = "waiting"
    """For a receipt to say what it was."""
    NEW = "new"
    BACKLOG = "backlog"
    """Counted in a summary, and shown when an owner asks for more."""
    ASKED = "asked"
    AUTOMATIC = "automatic"
    """A rule is filing it."""
    TO_REPORT = "to report"
    """A rule has filed it, and the next digest will say so."""
    LAPSED = "lapsed"
    """Unanswered for too long, and the next mail will say so."""
    HANDED_BACK = "handed back"
    SETTLED = "settled"


UNFILED = (
    ChargeStage.WAITING,
    ChargeStage.NEW,
    ChargeStage.BACKLOG,
    ChargeStage.ASKED,
    ChargeStage.LAPSED,
    ChargeStage.HANDED_BACK,
)


@dataclass(frozen=True, slots=True)
class CategoryProposal:
    lines: Lines
    alternatives: tuple[str, ...]
    reason: str
    is_an_owners: bool = False
    """It was read out of an owner's reply, too doubtfully to be filed."""
    certainty: Certainty = Certainty.SURE


@dataclass(frozen=True, slots=True)
class Charge(Record):
    transaction: Transaction
    """As last read."""
    stage: ChargeStage
    since: datetime
    proposal: CategoryProposal | None = None
    sheet: int | None = None
    """The matter whose mail last showed it."""
    filed_by: str | None = None
    """The owner whose mail filed it."""
    rule: str | None = None
    """The key of the rule that filed it."""
    is_confirmed: bool = False
    """An owner accepted the category that was proposed."""
    is_edited: bool = False
    """A person set its category in the ledger, and no mail has overruled that."""
    writing: Lines | None = None
    """A write under way, so that it is not taken for a person's edit."""
    rule_not_used: str | None = None
    receipt: Receipt | None = None
    noted_as: str | None = None
    """The category that an owner named when forwarding the receipt."""

    @property
    def key(self) -> str:
        return self.transaction.id

    @property
    def group(self) -> str:
        return merchant(self.transaction.payee)

    @property
    def status(self) -> str:
        return self.stage

    @property
    def day(self) -> date:
        return self.transaction.date

    @property
    def memo(self) -> str:
        return richer_memo(self.transaction.memo, self.receipt.memo if self.receipt else "")


def charges_at(store: RecordReader, *stages: ChargeStage) -> list[Charge]:
    return in_order(charge for stage in stages for charge in store.records(Charge, status=stage))


def in_order(charges: Iterable[Charge]) -> list[Charge]:
    return sorted(charges, key=lambda c: (c.transaction.date, len(c.key), c.key))
