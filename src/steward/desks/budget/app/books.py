"""All that the commands need to work on a budget desk's records."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from steward.core.errors import BadInput
from steward.desks.budget.app.ledgers.builtin import BuiltInLedger
from steward.desks.budget.app.ledgers.outside import OutsideLedger
from steward.desks.budget.ledger import RENAMED
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.transactions import categories_among
from steward.runtime.settings import suggestion
from steward.store import key_values
from steward.store.database import Database


@dataclass(frozen=True, slots=True)
class Books:
    desk: str
    settings: BudgetSettings
    kept_in: BuiltInLedger | OutsideLedger
    database: Database
    today: Callable[[], date]

    @property
    def ledger(self) -> BuiltInLedger:
        """For what only the built-in ledger takes: files, and changes by command."""
        if isinstance(self.kept_in, BuiltInLedger):
            return self.kept_in
        title = self.kept_in.abilities.title
        raise BadInput(f"{self.desk} keeps its budget in {title}. Make that change there.")

    def stray_names(self, names: Sequence[str]) -> Iterator[str]:
        for table, name in self.settings.strays(names):
            hint = suggestion(name, names) or "Add that envelope, or remove it there."
            yield f"steward.toml: desks.{self.desk}.{table} names no envelope with {name!r}. {hint}"

    def categories(self) -> dict[str, str]:
        """By their case-folded names, and by those that they had before they were renamed."""
        names = categories_among(self.ledger.read().names)
        former = {was: name for was, name in self.former_names().items() if name in names}
        return former | {name.casefold(): name for name in names}

    def former_names(self) -> dict[str, str]:
        """Today's name of an envelope, by each of its former ones, case-folded."""
        with self.database.reading() as connection:
            renames = key_values.recall(connection, self.desk, RENAMED) or {}
        return {was.casefold(): name for was, name in renames.items()}
