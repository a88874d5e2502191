"""Puts a budget desk together with its ledger and its records."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from steward.core.checks import Check
from steward.core.errors import BadInput
from steward.core.files.states import Holding
from steward.core.matters import Action
from steward.core.settings import Mode
from steward.desks.budget.app import imports, lists
from steward.desks.budget.app.books import Books
from steward.desks.budget.app.checkup import check_ledger
from steward.desks.budget.app.ledgers import open_ledger
from steward.desks.budget.app.ledgers.outside import OutsideLedger
from steward.desks.budget.app.restoring import withdraw_consent
from steward.desks.budget.desk import BudgetDesk
from steward.desks.budget.ledger import ENVELOPE_NAMES, RENAMED
from steward.desks.budget.settings import BudgetSettings
from steward.runtime.alerting.problems import HealthProblem, TroubleKind, sentence
from steward.runtime.records import DeskContext, FilePart, Load, Records
from steward.store import key_values
from steward.store.database import Connection
from steward.store.view import StoreView

if TYPE_CHECKING:
    from steward.tables import Hints


class BudgetRecords(Records):
    file_kinds = imports.KINDS
    outside_tables = ("ledger",)

    def __init__(self, context: DeskContext) -> None:
        settings: BudgetSettings = context.settings
        ledger = open_ledger(
            settings.ledger,
            database=context.database,
            desk=context.name,
            currency=settings.currency,
            now=context.now,
            today=context.today,
        )
        self.books = books = Books(context.name, settings, ledger, context.database, context.today)
        if isinstance(ledger, OutsideLedger):
            self.outside_ledger = ledger.abilities.title
        elif isinstance(context.original, BudgetRecords):
            # A replay must offer only what the real ledger could carry out.
            ledger.abilities = context.original.books.kept_in.abilities
        super().__init__(context, BudgetDesk(settings, ledger, context.model, context.llm))
        self.listers = {
            "envelopes": partial(lists.envelopes, books),
            "transactions": partial(lists.transactions, books),
            "rules": partial(lists.rules, books),
            "unassigned": partial(lists.unassigned, books),
            "reroutes": partial(lists.reroutes, books),
        }

    def read(self, file: Path, parts: Sequence[FilePart], today: date) -> Load:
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

    def checks(self, *, is_watched: bool) -> Iterable[Check]:
        return check_ledger(self.books)

    def problems(self, connection: Connection) -> Iterator[HealthProblem]:
        if outage := self.books.kept_in.outage():
            detail = sentence(outage.reason)
            yield HealthProblem(TroubleKind.LEDGER, detail, since=outage.since, is_announced=True)

    def after_restore(self, connection: Connection) -> tuple[list[str], list[Action]]:
        if not self.outside_ledger:
            return [], []
        view = StoreView(connection, self.context.name, Mode.LIVE, self.desk.kinds)
        return withdraw_consent(connection, view, self.context.now())


def books_of(desk: str, records: Records) -> Books:
    if not isinstance(records, BudgetRecords):
        raise BadInput(f"{desk} is not a budget desk. Name one that is.")
    return records.books
