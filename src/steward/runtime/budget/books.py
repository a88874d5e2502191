"""All that the commands need to work on a budget desk's records."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from steward.adapters.ledgers.builtin import BuiltInLedger
from steward.adapters.ledgers.outside import OutsideLedger
from steward.core.errors import BadInput
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.transactions import categories_among
from steward.store.database import Database


@dataclass(frozen=True, slots=True)
class Books:
    desk: str
    settings: BudgetSettings
    kept_in: BuiltInLedger | OutsideLedger
    database: Database
    now: Callable[[], datetime]

    @property
    def ledger(self) -> BuiltInLedger:
        """For what only the built-in ledger takes: files, deposits and edits by command."""
        if isinstance(self.kept_in, BuiltInLedger):
            return self.kept_in
        title = self.kept_in.abilities.title
        raise BadInput(
            f"{self.desk} reads its budget from {title}, so make that change in {title}. Needs, "
            f"due days and protection can be set under [desks.{self.desk}.envelopes]."
        )

    def categories(self) -> dict[str, str]:
        """By their case-folded names."""
        return {name.casefold(): name for name in categories_among(self.ledger.read().names)}
