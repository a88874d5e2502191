"""What the transactions tell that the balances do not: what was spent, and which bills are paid."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta

from steward.core.matters import Moment, View
from steward.core.money import Money
from steward.core.records import RecordReader
from steward.desks.budget.engine import spending_patterns
from steward.desks.budget.engine.forecast import Forecast
from steward.desks.budget.envelopes import Budget
from steward.desks.budget.renames import as_now_named, renames_in
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.transactions import CategoryLine
from steward.desks.budget.triage.charges import UNFILED, Charge, charges_at

_AHEAD = timedelta(days=14)
"""A payment before that is as likely the last bill, paid late."""


def purchases(store: RecordReader, first: date, last: date) -> dict[str, list[Money]]:
    """By category. A refund is negative."""
    found: dict[str, list[Money]] = {}
    for _, line in _lines(store, first, last):
        found.setdefault(line.category, []).append(-line.amount)
    return found


def purchases_this_month(outlook: Forecast, store: RecordReader) -> dict[str, list[Money]]:
    found = purchases(store, outlook.today.replace(day=1), outlook.today)
    return {name: amounts for name, amounts in found.items() if name in outlook.budget}


def not_counted_yet(store: RecordReader) -> list[Money]:
    """Spending that is in no envelope's balance, because it is not filed."""
    unfiled = (charge.transaction for charge in charges_at(store, *UNFILED))
    return [-t.amount for t in unfiled if t.amount.minor < 0 and not t.in_the_balances]


def paid_toward(names: Iterable[str], outlook: Forecast, store: RecordReader) -> dict[str, Money]:
    """Returns what has been paid of each envelope's next bill."""
    firsts = {name: outlook.deadline(name) - _AHEAD for name in names}
    paid = dict.fromkeys(firsts, outlook.budget.pool.zero)
    if firsts:
        for day, line in _lines(store, min(firsts.values()), outlook.today):
            if line.category in firsts and day >= firsts[line.category]:
                paid[line.category] -= line.amount
    return paid


def _lines(store: RecordReader, first: date, last: date) -> Iterator[tuple[date, CategoryLine]]:
    for charge in store.records(Charge, since=first):
        if charge.day <= last and not charge.transaction.deleted:
            yield from ((charge.day, line) for line in charge.transaction.in_the_balances)


def outlook_on(
    budget: Budget, settings: BudgetSettings, moment: Moment, phase: str | None = None
) -> Forecast:
    """It knows which bills are paid. A target is none: its ledger has counted the payment."""
    outlook, store = Forecast.of(budget, settings, moment.today, phase), moment.view
    bills = [e for e in outlook.budget.envelopes if e.due_day and e.needs and not e.is_a_target]
    spent = paid_toward([e.name for e in bills], outlook, store)
    # A need is often a bill rounded up.
    paid = (e.name for e in bills if spent[e.name].minor * 10 >= e.needs.minor * 9)
    return replace(outlook, paid={name: outlook.deadline(name) for name in paid})


def with_habits(outlook: Forecast, view: View) -> Forecast:
    """It knows how each envelope is used, which decides who is asked to give."""
    found = purchases_by_envelope(view, view, outlook.today - spending_patterns.LOOKING_BACK)
    return replace(outlook, habits=spending_patterns.learn(outlook.budget.envelopes, found))


def purchases_by_envelope(
    records: RecordReader, view: View, first: date
) -> dict[str, list[spending_patterns.Purchase]]:
    """From that day on, under today's names."""
    found: dict[str, list[spending_patterns.Purchase]] = {}
    renames = renames_in(view)
    for charge in records.records(Charge, since=first):
        if charge.transaction.takes_a_category and charge.transaction.amount.minor < 0:
            merchant = charge.group
            for line in as_now_named(charge.transaction.in_the_balances, renames):
                purchase = spending_patterns.Purchase(charge.day, merchant, abs(line.amount))
                found.setdefault(line.category, []).append(purchase)
    return found
