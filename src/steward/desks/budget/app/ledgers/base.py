"""What an adapter for a ledger that is kept elsewhere has to do. `OutsideLedger` does the rest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from steward.desks.budget.app.ledgers.mirror import Sighting
from steward.desks.budget.changes import Change
from steward.desks.budget.envelopes import Budget
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.transactions import Filing


@dataclass(frozen=True, slots=True)
class BudgetChoice:
    """One of the budgets in an account."""

    id: str
    name: str
    currency: str | None = None
    is_encrypted: bool = False


def free_to_give(this_month: int, later_months: Iterable[int]) -> int:
    """The least that is unassigned in this month and in the later ones that have assignments.

    What a later month lacks takes away no more than there is, for it is no debt of this month.
    """
    return min([this_month, *(max(later, 0) for later in later_months)])


class Remote(Protocol):
    """Its methods are called one at a time, across processes too, and never inside a commit.

    Any of them may raise `TryLater` for an outage, or `NeedsMending`, in one sentence for owners.
    """

    @property
    def abilities(self) -> Abilities:
        """Known without calling out."""

    def describe(self) -> str:
        """For `doctor`: connect, and say in a line what was found."""

    def read(self) -> Budget: ...

    def write(self, key: str, change: Change, basis: Budget) -> None:
        """As `Ledger.write`."""

    def look(self, cursor: Any) -> Sighting:
        """The transactions, or those changed since an earlier sighting's cursor."""

    def file(self, filings: Sequence[Filing]) -> None:
        """Each basis agrees with a look taken just now. What took is read back afterwards."""

    def can_poll(self) -> bool:
        """False while what is left of a request limit is kept for people's own requests."""
