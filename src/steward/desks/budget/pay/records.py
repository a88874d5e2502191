"""What the desk keeps of pay: what the bank shows, and what was shared out."""

from dataclasses import dataclass
from datetime import date

from steward.core.money import Money
from steward.core.records import Record
from steward.desks.budget.transactions import INCOME, Transaction


@dataclass(frozen=True, slots=True)
class Pay:
    """A paycheck as it stands at one moment."""

    id: str
    day: date
    payer: str
    worth: Money
    shared: Money

    @property
    def left(self) -> Money:
        """Negative if more was shared out than came."""
        return self.worth - self.shared


@dataclass(frozen=True, slots=True)
class Paycheck(Record):
    """A transaction that was taken for pay."""

    transaction: Transaction
    seen_on: date
    offered: Pay | None = None
    """As it stood when it was last offered. It is offered again only if it changes."""

    @property
    def key(self) -> str:
        return self.transaction.id

    @property
    def day(self) -> date:
        return self.transaction.date

    @property
    def worth(self) -> Money:
        return income_in(self.transaction)


@dataclass(frozen=True, slots=True)
class Deposit(Record):
    """Money that was shared out, by mail or by command."""

    id: str
    """The token of its fix, or the key of the command's write."""
    amount: Money
    on: date
    paycheck: str | None = None
    """The transaction that it was made for, if that was known at the time."""
    is_pay: bool = False
    is_assumed: bool = False
    """Nobody named an amount, so it is the usual one."""
    is_by_command: bool = False
    is_undone: bool = False

    @property
    def key(self) -> str:
        return self.id

    @property
    def day(self) -> date:
        return self.on


def income_in(transaction: Transaction) -> Money:
    """The part of it that is in no envelope. What is filed under one has funded that already."""
    amount = transaction.amount
    if not transaction.takes_a_category:
        return amount.zero
    elsewhere = (line.amount for line in transaction.lines if line.category != INCOME)
    return (amount - Money.total(elsewhere, amount.currency)).at_least_zero()
