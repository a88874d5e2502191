"""What the desk asks of a ledger, and the calls by which a matter asks it."""

from dataclasses import dataclass
from typing import Protocol

from steward.core.matters import Call
from steward.desks.budget.changes import Change
from steward.desks.budget.envelopes import Budget

ENVELOPE_NAMES = "envelope-names"
"""Where the names are cached, so that reading a mail never has to call the ledger."""


@dataclass(frozen=True, slots=True)
class Abilities:
    """Only what a ledger can carry out is offered on it."""

    routes_deposits: bool = False
    records_outside_moves: bool = False
    moves_real_money: bool = False


class Outdated(Exception):
    """The ledger is no longer as it was read, so nothing was written."""


class Ledger(Protocol):
    @property
    def abilities(self) -> Abilities: ...

    def read(self) -> Budget: ...

    def write(self, key: str, change: Change, basis: Budget) -> None:
        """Make a change, wholly and once, however often it is called with this key.

        Raises `Outdated` if what the change touches differs from `basis`.
        """


@dataclass(frozen=True, slots=True)
class ReadBudget(Call):
    pass


@dataclass(frozen=True, slots=True)
class WriteChange(Call):
    """Answered by `Written`, or by a fresh `BudgetRead` if the basis was outdated."""

    change: Change
    basis: Budget


@dataclass(frozen=True, slots=True)
class BudgetRead:
    budget: Budget


@dataclass(frozen=True, slots=True)
class Written:
    budget: Budget
    """As read back after the write."""


def perform(call: Call, ledger: Ledger, key: str, *, pretend: bool) -> BudgetRead | Written:
    match call:
        case WriteChange(change, basis) if pretend:
            return Written(change.made_on(basis))
        case WriteChange(change, basis):
            try:
                ledger.write(key, change, basis)
            except Outdated:
                return BudgetRead(ledger.read())
            return Written(ledger.read())
        case ReadBudget():
            return BudgetRead(ledger.read())
    raise TypeError(f"A ledger cannot {type(call).__name__}.")
