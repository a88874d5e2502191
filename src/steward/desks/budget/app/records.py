"""Puts a budget desk together with its ledger and its records."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from steward.core.errors import BadInput
from steward.core.files.states import Holding
from steward.desks.budget.app import imports, lists
from steward.desks.budget.app.books import Books
from steward.desks.budget.app.ledgers import open_ledger
from steward.desks.budget.app.ledgers.outside import OutsideLedger
from steward.desks.budget.desk import BudgetDesk
from steward.desks.budget.ledger import ENVELOPE_NAMES, RENAMED
from steward.desks.budget.ledger_settings import LedgerSettings
from steward.desks.budget.settings import BudgetSettings
from steward.models.asking import Picker
from steward.models.labels import Model
from steward.runtime.records import Lister, Load, Part, Records, importers_of
from steward.runtime.settings import validated
from steward.store import key_values
from steward.store.database import Database

if TYPE_CHECKING:
    from steward.tables import Hints


class BudgetRecords:
    def __init__(self, books: Books) -> None:
        self.books = books
        self.importers = importers_of(self.read, imports.KINDS, books.database, books.desk)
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

    def read(self, file: Path, parts: Sequence[Part], today: date) -> Load:
        return imports.read(self.books, file, parts, today)

    def recognise(
        self, file: Path, hints: "Hints", today: date, *, is_report: bool
    ) -> Holding | None:
        from steward.desks.budget.files.detection import recognise

        with self.books.database.reading() as connection:
            names = key_values.recall(connection, self.books.desk, ENVELOPE_NAMES) or []
        return recognise(file, hints, names, is_report=is_report)

    def check(self) -> None:
        if isinstance(self.books.kept_in, OutsideLedger):
            # A command ends too soon for a poll in the background, and mail needs the names.
            self.books.kept_in.poll()
            return
        names = self.books.ledger.read().names
        for complaint in self.books.stray_names(names):
            raise BadInput(complaint)
        with self.books.database.reading() as connection:
            cached = key_values.recall(connection, self.books.desk, ENVELOPE_NAMES)
        if cached not in (None, names):  # They are those of a ledger that the desk has left.
            with self.books.database.transaction() as connection:
                key_values.remember(connection, self.books.desk, ENVELOPE_NAMES, names)
                key_values.remember(connection, self.books.desk, RENAMED, {})


def books_of(desk: str, records: Records) -> Books:
    if not isinstance(records, BudgetRecords):
        raise BadInput(f"{desk} is not a budget desk. Name one that is.")
    return records.books


def open_budget_desk(
    name: str,
    table: dict[str, Any],
    file: Path,
    database: Database,
    now: Callable[[], datetime],
    today: Callable[[], date],
    model: Model,
    llm: Picker | None,
) -> tuple[BudgetDesk, BudgetRecords]:
    table = dict(table)
    ledger_table = table.pop("ledger", {"kind": "builtin"})
    settings: BudgetSettings = validated(BudgetSettings, table, file, "desks", name)
    ledger = open_ledger(
        validated(LedgerSettings, ledger_table, file, "desks", name, "ledger"),
        database=database,
        desk=name,
        currency=settings.currency,
        now=now,
        today=today,
    )
    return BudgetDesk(settings, ledger, model, llm), BudgetRecords(
        Books(name, settings, ledger, database, today)
    )
