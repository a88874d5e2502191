"""What the desk asks of a ledger, and the calls by which a matter asks it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, Protocol

from steward.core.errors import TryLater
from steward.core.matters import Call, View
from steward.core.money import Money
from steward.desks.budget.changes import Change, Credit, Move
from steward.desks.budget.edits import Edits
from steward.desks.budget.envelopes import Budget
from steward.desks.budget.transactions import Filing, Transaction

ENVELOPE_NAMES = "envelope-names"
"""Where the names are cached, so that reading a mail never has to call the ledger."""
RENAMED = "renamed-categories"
"""Where a category's name is cached under each of its former ones."""


def envelope_names(view: View) -> list[str]:
    return view.cached(ENVELOPE_NAMES) or []


@dataclass(frozen=True, slots=True)
class Abilities:
    """Only what a ledger can carry out is offered on it."""

    title: str | None = None
    """What its owners call it, if it is kept outside Steward."""
    routes_deposits: bool = False
    records_outside_moves: bool = False
    moves_real_money: bool = False
    why_no_moves: str | None = None
    """If it makes none: a sentence that says why, and what would allow them."""
    smallest_move: Money | None = None
    largest_move: Money | None = None
    files_transactions: bool = True
    changes_splits: bool = True
    flags: bool = True
    takes_all_edits: bool = False
    """If not, it takes only those to an envelope's need, due day and protection."""


class NeedsMending(TryLater):
    """It will not pass by itself, as with a revoked token, so the owners are told at once."""


@dataclass(frozen=True, slots=True)
class Outage:
    since: datetime
    reason: str


class LedgerOutdated(Exception):
    """The ledger is no longer as it was read, so nothing was written."""


class Underway(Exception):
    """Real money has yet to arrive. Writing again with the same key tells when it has."""

    def __init__(self, *, awaits_approval: bool = False) -> None:
        self.awaits_approval = awaits_approval


class PartlyWritten(Exception):
    """Just these moves were made, and no more will be. The reason is in whole sentences.

    If `in_doubt`, one more may have been made, and a person's edit has hidden whether it was.
    """

    def __init__(self, made: Sequence[Move], reason: str, *, in_doubt: bool = False) -> None:
        super().__init__(reason)
        self.made, self.reason, self.in_doubt = tuple(made), reason, in_doubt


class Ledger(Protocol):
    @property
    def abilities(self) -> Abilities: ...

    def read(self) -> Budget: ...

    def write(self, key: str, change: Change, basis: Budget) -> None:
        """Make a change, wholly and once, however often it is called with this key.

        Raises `LedgerOutdated` if what the change touches differs from `basis`, and `Underway` or
        `PartlyWritten` on a ledger that cannot make all of it at once.
        """

    def write_edits(self, key: str, edits: Edits) -> None:
        """Wholly, and once for this key. Raises `LedgerOutdated` if something is in their way."""

    def changes(self, cursor: str | None) -> tuple[Sequence[Transaction], str | None]:
        """The transactions that are new or changed since the cursor, and the next cursor."""

    def transactions(self, ids: Sequence[str]) -> Mapping[str, Transaction]:
        """By the id asked for. One that was merged gives the one that it was merged into."""

    def file(self, key: str, filings: Sequence[Filing]) -> None:
        """Once for this key. A transaction that differs from its filing's basis is left alone."""

    def outage(self) -> Outage | None:
        """What has kept it from working, once that is worth telling. It calls nothing."""


@dataclass(frozen=True, slots=True)
class ReadBudget(Call):
    pass


@dataclass(frozen=True, slots=True)
class WriteChange(Call):
    """Answered by `Written`, or by a fresh `BudgetRead` if the basis was outdated."""

    is_a_write: ClassVar[bool] = True

    change: Change
    basis: Budget
    key: str | None = None
    """Of an earlier call, which this one only follows up."""


@dataclass(frozen=True, slots=True)
class WriteEdits(Call):
    """Answered as `WriteChange` is."""

    is_a_write: ClassVar[bool] = True

    edits: Edits
    basis: Budget


@dataclass(frozen=True, slots=True)
class BudgetRead:
    budget: Budget


@dataclass(frozen=True, slots=True)
class Written:
    budget: Budget
    """As read back after the write."""


@dataclass(frozen=True, slots=True)
class NotSettled:
    key: str
    awaits_approval: bool


@dataclass(frozen=True, slots=True)
class WriteStopped:
    made: tuple[Move, ...]
    reason: str
    budget: Budget
    in_doubt: bool


@dataclass(frozen=True, slots=True)
class ReadTransactions(Call):
    ids: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class FileTransactions(Call):
    """Answered by the transactions as read back, which alone tell whether it took."""

    is_a_write: ClassVar[bool] = True

    filings: tuple[Filing, ...]
    reads_balances: bool = False


@dataclass(frozen=True, slots=True)
class TransactionsRead:
    transactions: Mapping[str, Transaction]
    budget: Budget | None = None


@dataclass(frozen=True, slots=True)
class LedgerChanged:
    transactions: Sequence[Transaction]


CALLS = (ReadBudget, WriteChange, WriteEdits, ReadTransactions, FileTransactions)


def perform(call: Call, ledger: Ledger, key: str, *, pretend: bool) -> object:
    match call:
        case ReadBudget():
            return BudgetRead(ledger.read())
        case WriteChange(change, basis) if pretend:
            return Written(change.made_on(basis))
        case WriteChange(change, basis, earlier):
            try:
                ledger.write(earlier or key, change, basis)
            except LedgerOutdated:
                return BudgetRead(ledger.read())
            except Underway as underway:
                return NotSettled(earlier or key, underway.awaits_approval)
            except PartlyWritten as stopped:
                return WriteStopped(stopped.made, stopped.reason, ledger.read(), stopped.in_doubt)
            return Written(ledger.read())
        case WriteEdits(edits, basis) if pretend:
            return Written(edits.made_on(basis))
        case WriteEdits(edits):
            try:
                ledger.write_edits(key, edits)
            except LedgerOutdated:
                return BudgetRead(ledger.read())
            return Written(ledger.read())
        case ReadTransactions(ids):
            return TransactionsRead(ledger.transactions(ids))
        case FileTransactions(filings, reads_balances) if pretend:
            budget = (
                _change_by(filings, now := ledger.read()).made_on(now) if reads_balances else None
            )
            return TransactionsRead({filing.basis.id: filing.result for filing in filings}, budget)
        case FileTransactions(filings, reads_balances):
            ledger.file(key, filings)
            read_back = ledger.transactions([filing.basis.id for filing in filings])
            return TransactionsRead(read_back, ledger.read() if reads_balances else None)
    raise TypeError(f"A ledger cannot {type(call).__name__}.")


def _change_by(filings: Sequence[Filing], budget: Budget) -> Change:
    """What the filings would do to the balances."""
    counted = [filing for filing in filings if not filing.basis.is_history]
    credits = [Credit(one.category, one.amount) for filing in counted for one in filing.lines]
    credits += [
        Credit(one.category, -one.amount) for f in counted for one in f.basis.in_the_balances
    ]
    return Change(credits=tuple(credit for credit in credits if credit.place in budget))
