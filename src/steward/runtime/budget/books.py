"""All that the commands need to work on a budget desk's records."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from steward.adapters.ledgers.builtin import BuiltInLedger
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.transactions import categories_among
from steward.store.database import Database


@dataclass(frozen=True, slots=True)
class Books:
    desk: str
    settings: BudgetSettings
    ledger: BuiltInLedger
    database: Database
    now: Callable[[], datetime]

    def categories(self) -> dict[str, str]:
        """By their case-folded names."""
        return {name.casefold(): name for name in categories_among(self.ledger.read().names)}
