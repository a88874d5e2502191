"""Puts a budget desk together with its ledger, and loads and lists its records."""

import uuid
from collections.abc import Callable, Iterator
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from steward.adapters.ledgers.builtin import BuiltInLedger
from steward.core.errors import BadInput
from steward.core.money import Money
from steward.core.settings import Mode
from steward.desks.budget import phrases
from steward.desks.budget.changes import Change
from steward.desks.budget.deposits import route
from steward.desks.budget.desk import BudgetDesk
from steward.desks.budget.envelopes import Budget
from steward.desks.budget.gate.amounts import find_amounts
from steward.desks.budget.ledger import ENVELOPE_NAMES
from steward.desks.budget.settings import BudgetSettings
from steward.runtime.records import Importer, Lister, Record
from steward.runtime.settings import suggestion, validated
from steward.store import memory
from steward.store.database import Database

if TYPE_CHECKING:
    from steward.tables import Hints


def open_budget_desk(
    name: str, table: dict[str, Any], file: Path, database: Database, now: Callable[[], datetime]
) -> tuple[BudgetDesk, "BudgetRecords"]:
    settings: BudgetSettings = validated(BudgetSettings, table, file, "desks", name)
    ledger = BuiltInLedger(database, name, settings.currency, now)
    return BudgetDesk(settings, ledger), BudgetRecords(name, settings, ledger, database)


class BudgetRecords:
    def __init__(
        self, desk: str, settings: BudgetSettings, ledger: BuiltInLedger, database: Database
    ) -> None:
        self._desk = desk
        self._settings = settings
        self._ledger = ledger
        self._database = database
        self.importers: dict[str, Importer] = {"envelopes": self._import_envelopes}
        self.listers: dict[str, Lister] = {
            "envelopes": self._envelopes,
            "unassigned": self._unassigned,
            "reroutes": self._reroutes,
        }

    def check(self) -> None:
        budget = self._ledger.read()
        known = {name.casefold() for name in budget.names}
        for phase_name, phase in self._settings.phases.items():
            for name in (*phase.needs, *phase.per_deposit):
                if known and name.casefold() not in known:
                    hint = suggestion(name, budget.names) or "Import it, or remove it there."
                    place = f"desks.{self._desk}.phases.{phase_name}"
                    raise BadInput(f"steward.toml: {place} names no envelope with {name!r}. {hint}")

    def deposit(self, typed: str | None) -> tuple[Change, Budget]:
        """Share out a deposit. Returns the balances read back or, in shadow, as they would be."""
        phase = self._settings.phase_named(self._settings.phase)
        amount = self._settings.usual_deposit(phase) if typed is None else self._amount(typed)
        if not amount:
            raise BadInput(f"Give the amount, or set desks.{self._desk}.deposit in steward.toml.")
        with self._database.transaction():
            budget = self._ledger.read()
            change = route(budget.under(phase), amount)
            if self._settings.mode is Mode.SHADOW:
                return change, change.made_on(budget)
            self._ledger.write(str(uuid.uuid4()), change, budget)
            return change, self._ledger.read()

    def _amount(self, typed: str) -> Money:
        found = find_amounts(typed.strip(), self._settings.currency, expected=True)
        if len(found) != 1 or found[0].money is None or found[0].typed != typed.strip().lower():
            cure = f"Write a positive amount in {self._settings.currency}, like 2000.00."
            raise BadInput(f"{typed!r} is not an amount. {cure}")
        return found[0].money

    def _import_envelopes(self, file: Path, as_of: date, hints: "Hints") -> str:
        from steward.desks.budget.files import read_envelopes

        rows = read_envelopes(file, self._settings.currency, hints)
        with self._database.transaction() as connection:
            new = self._ledger.load(rows)
            memory.remember(connection, self._desk, ENVELOPE_NAMES, self._ledger.read().names)
        return f"Envelopes: {new} added, {len(rows) - new} updated."

    def _envelopes(self) -> Iterator[Record]:
        for envelope in self._ledger.read().envelopes:
            yield {
                "name": envelope.name,
                "balance": envelope.balance,
                "needs": envelope.needs,
                "due_day": envelope.due_day,
                "per_deposit": envelope.share,
                "protection": envelope.protection,
            }

    def _unassigned(self) -> Iterator[Record]:
        yield {"balance": self._ledger.read().pool}

    def _reroutes(self) -> Iterator[Record]:
        for reroute in self._ledger.read().reroutes:
            yield {
                "from": phrases.place(reroute.source),
                "to": reroute.target,
                "per_deposit": reroute.each,
                "remaining": reroute.total,
            }
