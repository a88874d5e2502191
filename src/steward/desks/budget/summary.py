"""The one mail that sums up a month, on the morning after it ends."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from steward.core.grounds import LookedUp
from steward.core.matters import Moment
from steward.core.money import Money
from steward.core.records import Record, RecordChanges
from steward.core.replies import Send, reply
from steward.core.wording import counted
from steward.desks.budget import phrases
from steward.desks.budget.renames import Renames, as_now_named, renames_in
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.transactions import INCOME, Transaction
from steward.desks.budget.triage.charges import Charge
from steward.mail.document import Block, bullets, heading, note, paragraph

_FIRST_WEEK = 7
"""A summary is stale after it, and a month whose records begin after it is only partly known."""


@dataclass(frozen=True, slots=True)
class Summarised(Record):
    month: str

    @property
    def key(self) -> str:
        return self.month


@dataclass(frozen=True, slots=True)
class _Month:
    first: date
    transactions: Sequence[Transaction]
    spent: dict[str, Money]
    """By envelope, less its refunds."""
    income: Money
    unfiled: Sequence[Money]
    """What is in no envelope yet. Spending is negative."""

    @property
    def unfiled_spending(self) -> Money:
        spending = (-amount for amount in self.unfiled if amount.minor < 0)
        return Money.total(spending, self.income.currency)

    @property
    def total(self) -> Money:
        return sum(self.spent.values(), self.unfiled_spending)

    @property
    def begins(self) -> date:
        return min(transaction.date for transaction in self.transactions)


def month_summary(draft: RecordChanges, moment: Moment, settings: BudgetSettings) -> list[Send]:
    """For the daily round. There is none of a month in which the desk saw no transaction."""
    first = _month_before(moment.today)
    routine, key = moment.view.matter(moment.matter_id), f"{first:%Y-%m}"
    began = moment.day_of(routine.opened_at) if routine and routine.opened_at else date.min
    is_due = moment.today.day <= _FIRST_WEEK and began < moment.today.replace(day=1)
    if not (settings.monthly_summary and is_due) or draft.record(Summarised, key):
        return []
    known = [charge.transaction for charge in draft.records(Charge, since=_month_before(first))]
    month, before = (
        _month(day, known, renames_in(moment.view), settings.currency)
        for day in (first, _month_before(first))
    )
    if all(transaction.is_history for transaction in month.transactions):
        return []
    draft.put(Summarised(key))
    is_comparable = bool(before.transactions) and before.begins.day <= _FIRST_WEEK
    blocks = _blocks(month, before if is_comparable else None)
    return [Send(settings.operators, reply(LookedUp(Charge), f"Your {first:%B} in sum", *blocks))]


def _month_before(day: date) -> date:
    return (day.replace(day=1) - timedelta(days=1)).replace(day=1)


def _month(first: date, known: Sequence[Transaction], renames: Renames, currency: str) -> _Month:
    own = [t for t in known if t.takes_a_category and t.date.replace(day=1) == first]
    income = zero = Money(0, currency)
    spent: dict[str, Money] = {}
    for transaction in own:
        for line in as_now_named(transaction.in_the_balances, renames):
            if line.category.casefold() == INCOME.casefold():
                income += line.amount
            else:
                spent[line.category] = spent.get(line.category, zero) - line.amount
    return _Month(first, own, spent, income, [t.amount for t in own if not t.in_the_balances])


def _blocks(month: _Month, before: _Month | None) -> Iterator[Block]:
    def beside(amount: Money | None) -> str:
        return f" ({before.first:%B}: {amount})" if before and amount is not None else ""

    earlier = beside(before.total if before else None)
    lead = [f"In {month.first:%B} you spent {month.total}{earlier}."]
    if month.income:
        lead.append(f"{month.income} was filed as income.")
    if month.begins.day > _FIRST_WEEK:
        lead.append(f"The first transaction that I have of it is from {phrases.day(month.begins)}.")
    yield paragraph(" ".join(lead))
    lines = [
        f"{name}: {amount}{beside(before.spent.get(name) if before else None)}"
        for name, amount in sorted(month.spent.items(), key=lambda one: (-one[1].minor, one[0]))
        if amount
    ]
    if month.unfiled_spending:
        lines.append(f"Not filed: {month.unfiled_spending}")
    if lines:
        yield heading("Where it went")
        yield bullets(*lines)
    if month.unfiled:
        waiting = counted(len(month.unfiled), "transaction")
        yield paragraph(f'That leaves {waiting} to file. Write "unfiled" for the list.')
    yield note("To stop these summaries, set `monthly_summary = false` in steward.toml.")
