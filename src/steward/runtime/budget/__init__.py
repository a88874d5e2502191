"""Puts a budget desk together with its ledger and its records."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from steward.adapters.ledgers import open_ledger
from steward.adapters.ledgers.outside import OutsideLedger
from steward.adapters.ledgers.settings import LedgerSettings
from steward.core.errors import BadInput
from steward.desks.budget.desk import BudgetDesk
from steward.desks.budget.settings import BudgetSettings
from steward.runtime.budget import imports, lists
from steward.runtime.budget.books import Books
from steward.runtime.records import Importer, Lister
from steward.runtime.settings import suggestion, validated
from steward.store.database import Database


class BudgetRecords:
    def __init__(self, books: Books) -> None:
        self.books = books
        self.importers: dict[str, Importer] = {
            "envelopes": partial(imports.import_envelopes, books),
            "history": partial(imports.import_history, books),
            "transactions": partial(imports.import_transactions, books),
        }
        self.listers: dict[str, Lister] = {
            "envelopes": partial(lists.envelopes, books),
            "transactions": partial(lists.transactions, books),
            "rules": partial(lists.rules, books),
            "unassigned": partial(lists.unassigned, books),
            "reroutes": partial(lists.reroutes, books),
        }

    @property
    def is_outside(self) -> bool:
        return isinstance(self.books.kept_in, OutsideLedger)

    def check(self) -> None:
        if isinstance(self.books.kept_in, OutsideLedger):
            self.books.kept_in.poll()  # Mail cannot be read without the envelopes' names.
            return
        budget = self.books.ledger.read()
        known = {name.casefold() for name in budget.names}
        for phase_name, phase in self.books.settings.phases.items():
            for name in (*phase.needs, *phase.per_deposit):
                if known and name.casefold() not in known:
                    hint = suggestion(name, budget.names) or "Import it, or remove it there."
                    place = f"desks.{self.books.desk}.phases.{phase_name}"
                    raise BadInput(f"steward.toml: {place} names no envelope with {name!r}. {hint}")


def open_budget_desk(
    name: str, table: dict[str, Any], file: Path, database: Database, now: Callable[[], datetime]
) -> tuple[BudgetDesk, BudgetRecords]:
    table = dict(table)
    ledger_table = table.pop("ledger", {"kind": "builtin"})
    settings: BudgetSettings = validated(BudgetSettings, table, file, "desks", name)
    ledger = open_ledger(
        validated(LedgerSettings, ledger_table, file, "desks", name, "ledger"),
        home=file.parent,
        database=database,
        desk=name,
        currency=settings.currency,
        now=now,
    )
    return BudgetDesk(settings, ledger), BudgetRecords(Books(name, settings, ledger, database, now))
