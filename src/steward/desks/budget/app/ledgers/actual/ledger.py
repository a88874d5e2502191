"""A budget in Actual, read from a downloaded copy and written in one request."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from babel.numbers import get_currency_precision

from steward.core.errors import Refused, TryLater
from steward.core.money import Money
from steward.desks.budget.app.ledgers.actual.categories import Categories
from steward.desks.budget.app.ledgers.actual.connection import Connection
from steward.desks.budget.app.ledgers.actual.local_copy import KNOWN_RELEASE, BudgetCopy, CellEdit
from steward.desks.budget.app.ledgers.actual.months import Months
from steward.desks.budget.app.ledgers.actual.register import ActualRegister
from steward.desks.budget.app.ledgers.base import BudgetChoice
from steward.desks.budget.app.ledgers.mirror import Sighting
from steward.desks.budget.app.ledgers.notebook import Notebook
from steward.desks.budget.changes import Change
from steward.desks.budget.envelopes import POOL, Budget, Envelope
from steward.desks.budget.ledger import Abilities, LedgerOutdated, NeedsMending
from steward.desks.budget.ledger_settings import ActualSettings
from steward.desks.budget.transactions import Filing

_LEARNED_FROM = timedelta(days=730)
_ASKED_ABOUT = timedelta(days=60)
"""Both count back from the day on which the budget is first read."""

_UNKNOWN_SCHEMA = (
    f"Actual is newer than release {KNOWN_RELEASE}, and lays out its budgets in a way that I do "
    "not know. To keep yours safe I have stopped writing to it. Upgrade Steward to go on."
)


@dataclass(frozen=True, slots=True)
class Signed:
    """Each move is signed as a device of its own, so the server's log shows whether it arrived."""

    device: str
    is_confirmed: bool = False


def plans(url: str, password_env: str) -> list[BudgetChoice]:
    settings = ActualSettings(kind="actual", url=url, plan="not-chosen", password_env=password_env)
    return Connection(settings).choices()


class Actual:
    abilities = Abilities(title=ActualSettings.title, flags=False)

    def __init__(self, settings: ActualSettings, notebook: Notebook) -> None:
        self._notebook = notebook
        self._connection = Connection(settings, notebook)
        self._last: tuple[str, BudgetCopy] | None = None

    def describe(self) -> str:
        _, copy = self._current()
        kind = "tracking" if Months(copy, Categories(copy)).is_tracking else "envelope"
        return f'the Actual {kind} budget "{self._connection.name()}"'

    def can_poll(self) -> bool:
        return True

    def read(self) -> Budget:
        return self._budget(self._current()[1], self._month())

    def write(self, key: str, change: Change, basis: Budget) -> None:
        signed = self._notebook.entry(key, Signed) or Signed(_new_device())
        if signed.is_confirmed:
            return
        _, copy = self._current()
        if signed.device not in copy.devices:
            edits = self._edits_for(change, basis, copy)
            self._notebook.enter(key, signed)
            self._send(edits, signed.device, copy)
            if edits and signed.device not in self._current()[1].devices:
                raise TryLater("Actual's server accepted a change, but does not show it.")
        self._notebook.enter(key, replace(signed, is_confirmed=True))

    def look(self, cursor: Any) -> Sighting:
        mark, copy = self._current()
        if not copy.is_known:  # Nobody is asked about what could not be filed.
            raise NeedsMending(_UNKNOWN_SCHEMA)
        if cursor and cursor["mark"] == mark:
            return Sighting()
        first = date.fromisoformat(cursor["first"]) if cursor else self._notebook.today()
        categories = Categories(copy)
        register = ActualRegister(copy, categories, self._notebook.currency)
        recent = register.since(first - _LEARNED_FROM)
        found = [
            replace(t, is_history=True) if t.date < first - _ASKED_ABOUT else t for t in recent
        ]
        cursor = {"mark": mark, "first": first.isoformat()}
        return Sighting(found, True, register.merged(), cursor, categories.names)

    def file(self, filings: Sequence[Filing]) -> None:
        _, copy = self._last or self._current()
        register = ActualRegister(copy, Categories(copy), self._notebook.currency)
        edits, refusals = [], []
        for filing in filings:
            try:
                edits += register.edits_for(filing)
            except Refused as refusal:
                refusals.append(refusal)
        if refusals and not edits:
            raise refusals[0]
        self._send(edits, _new_device(), copy)

    def _edits_for(self, change: Change, basis: Budget, copy: BudgetCopy) -> list[CellEdit]:
        if not copy.is_known:
            raise Refused(_UNKNOWN_SCHEMA)
        if change != Change(change.moves):
            raise Refused("In Actual I can only move budgeted money between categories.")
        categories, month = Categories(copy), self._month()
        months, before = Months(copy, categories), self._budget(copy, month)
        if not change.sees_the_same_in(basis, before):
            raise LedgerOutdated
        if months.is_tracking and POOL in change.paid:
            raise Refused("A tracking budget has no unassigned money. Name a category.")
        after, edits = change.made_on(before), []
        for name in filter(None, change.paid):
            if more := (after.balance(name) - before.balance(name)).minor:
                edits += months.budget_more(month, categories.envelopes[name], more)
        return edits

    def _send(self, edits: Sequence[CellEdit], device: str, copy: BudgetCopy) -> None:
        if edits:
            self._last = None  # Only a fresh copy may confirm them.
            self._connection.send(edits, device, copy.latest)

    def _current(self) -> tuple[str, BudgetCopy]:
        mark = self._connection.mark()
        if self._last is None or self._last[0] != mark:
            self._last = None
            copy = self._connection.download()
            self._check_currency(copy)
            self._last = mark, copy
        return self._last

    def _check_currency(self, copy: BudgetCopy) -> None:
        ours, theirs = self._notebook.currency, copy.preference("defaultCurrencyCode")
        if theirs and theirs != ours:
            raise NeedsMending(
                f"The budget in Actual is kept in {theirs}, but this desk's `currency` is {ours}. "
                "Correct that in steward.toml."
            )
        if get_currency_precision(ours) != 2:
            raise NeedsMending(f"In Actual I can only count in hundredths, and {ours} has none.")

    def _month(self) -> int:
        today = self._notebook.today()
        return today.year * 100 + today.month

    def _budget(self, copy: BudgetCopy, month: int) -> Budget:
        categories = Categories(copy)
        months = Months(copy, categories)
        standing = months.standing(month)
        money = self._money
        envelopes = (
            Envelope(
                name,
                money(standing.balances[id_]),
                money(standing.needs[id_]),
                money(0),
                is_a_target=bool(standing.needs[id_]),
            )
            for name, id_ in categories.envelopes.items()
        )
        return Budget(tuple(envelopes), money(months.free(month)), pool_name="To Budget")

    def _money(self, cents: int) -> Money:
        return Money(cents, self._notebook.currency)


def _new_device() -> str:
    return secrets.token_hex(8)
