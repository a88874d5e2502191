"""One transaction as a file gives it."""

import datetime
from dataclasses import dataclass

from steward.core.money import Money


@dataclass(frozen=True, slots=True)
class TransactionRow:
    date: datetime.date
    payee: str
    amount: Money
    category: str | None = None
    memo: str = ""
    account: str = ""
    source_id: str | None = None
    pending: bool = False
    reconciled: bool = False
    deleted: bool = False
    group: str = ""
    """The category's group in a budget app."""
    parts: tuple[tuple[str, Money], ...] = ()
    """The categories and amounts of a split."""

    @property
    def filed(self) -> tuple[tuple[str, Money], ...]:
        return ((self.category, self.amount),) if self.category else self.parts
