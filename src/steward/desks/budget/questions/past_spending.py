"""Answers from the transactions. Each says what it counted, and for which days."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from steward.core.money import Money
from steward.core.records import RecordReader
from steward.core.safe_quoting import without_shouting
from steward.core.wording import counted
from steward.desks.budget import phrases
from steward.desks.budget.engine.forecast import Forecast
from steward.desks.budget.questions.history import History, HistoryEntry, HistorySelection
from steward.desks.budget.questions.question import BudgetQuestion, Figure, QuestionSubject
from steward.desks.budget.suggest import payee_name
from steward.language.names import keys_of
from steward.language.periods import Period, months_from
from steward.mail.document import Block, bullets, paragraph

_INCOME = frozenset(
    {"pay", "paycheck", "paychecks", "paycheque", "salary", "wages", "income", "deposit", "check"}
)
_DAYS_IN_A_MONTH = 365.25 / 12
_MOST_LISTED = 30
_MONTHS_IN_AN_AVERAGE = 6


def answer(question: BudgetQuestion, outlook: Forecast, store: RecordReader) -> list[Block]:
    today, figure = outlook.today, question.figure
    periods = question.periods or (_usual_period(figure, today),)
    looks_further_back = figure in (Figure.LAST, Figure.PAID, Figure.EARNED, Figure.AVERAGE)
    since = None if looks_further_back else min(period.first for period in periods)
    history = History(store, outlook.budget.names, since if since != date.min else None)
    found = {subject: history.about(subject) for subject in question.subjects}
    selections = [one for own in found.values() for one in own]
    if figure is Figure.EARNED:
        payers = {
            entry.transaction.id for one in selections if not one.envelope for entry in one.entries
        }
        income = history.income()
        own = [entry for entry in income.entries if not payers or entry.transaction.id in payers]
        found = {one: [] for one, known in found.items() if not known and _may_be_a_payer(one)}
        selections = [] if found else [replace(income, entries=own)]
    elif not question.subjects:
        if figure in (Figure.PAID, Figure.WHY):
            return [paragraph("Which envelope or payee do you mean?")]
        selections = [history.spending()]
    blocks = [
        block
        for selection in selections
        for period in periods
        for block in _ANSWERS[figure](_Asked(selection, period, outlook))
    ]
    if figure is Figure.SPENDING and len(selections) > 1 and len(periods) == 1:
        blocks += _together(selections, periods[0], outlook)
    elif figure is Figure.SPENDING and len(selections) == 1 and len(periods) > 1:
        blocks += _over_periods([_Asked(selections[0], period, outlook) for period in periods])
    for subject in (subject for subject, own in found.items() if not own):
        typed = without_shouting(subject.typed)
        blocks.append(
            paragraph(f'I know no envelope or payee called "{typed}". Which do you mean?')
        )
    return blocks


@dataclass(frozen=True, slots=True)
class _Asked:
    selection: HistorySelection
    period: Period
    outlook: Forecast

    @property
    def entries(self) -> list[HistoryEntry]:
        return self.selection.within(self.period)

    @property
    def total(self) -> Money:
        return Money.total(
            (entry.amount for entry in self.entries), self.outlook.budget.pool.currency
        )

    @property
    def when(self) -> str:
        """To open a sentence with."""
        first, last, today = self.period.first, self.period.last, self.outlook.today
        month = months_from(first) if first != date.min else None
        if month is None:
            return "In all my records"
        if first == month.first and last == min(month.last, today):
            year = f" {first.year}" * (first.year != today.year)
            return f"So far in {first:%B}" if month.holds(today) else f"In {first:%B}{year}"
        if first == last:
            return f"On {self.day(first)}"
        return f"From {self.day(first)} to {self.day(last)}"

    def day(self, day: date) -> str:
        return phrases.day(day) + f", {day.year}" * (day.year != self.outlook.today.year)

    def named(self, entry: HistoryEntry) -> str:
        whole = entry.transaction.amount
        part = f" of {abs(whole)}" * (abs(entry.amount) != abs(whole))
        word = "from" if whole.minor > 0 else "at"
        payee = payee_name(entry.transaction.payee)
        return f"{abs(entry.amount)}{part} {word} {payee} on {self.day(entry.day)}"

    def listing(self, entries: Sequence[HistoryEntry]) -> Iterator[Block]:
        if entries:
            yield bullets(*map(self.named, entries), most=_MOST_LISTED)


def _may_be_a_payer(subject: QuestionSubject) -> bool:
    """As against "my paycheck", which is any income."""
    return not _INCOME.intersection(keys_of(subject.typed))


def _usual_period(figure: Figure, today: date) -> Period:
    if figure is Figure.LAST:
        return Period(date.min, today)
    if figure is Figure.AVERAGE:
        return months_from(today, -_MONTHS_IN_AN_AVERAGE, _MONTHS_IN_AN_AVERAGE)
    return Period(today.replace(day=1), today)


def _spent(asked: _Asked) -> str:
    count = f", in {counted(len(asked.entries), 'transaction')}" * bool(asked.entries)
    return f"{asked.when}, {asked.total} was spent{asked.selection.where}{count}"


def _spending(asked: _Asked) -> Iterator[Block]:
    envelope, outlook = asked.selection.envelope, asked.outlook
    is_of_now = envelope is not None and asked.period.holds(outlook.today)
    standing = f" {phrases.standing(envelope, outlook)}" if envelope and is_of_now else ""
    if asked.selection.where or not asked.entries:
        yield paragraph(f"{_spent(asked)}.{standing}")
        return
    spent: dict[str, Money] = {}
    for line in (line for entry in asked.entries for line in entry.transaction.in_the_balances):
        if line.category in outlook.budget:
            spent[line.category] = spent.get(line.category, line.amount.zero) - line.amount
    yield paragraph(f"{_spent(asked)}:")
    yield bullets(
        *(f"{name}: {spent[name]}" for name in sorted(spent, key=lambda n: -spent[n].minor))
    )


def _together(
    selections: Sequence[HistorySelection], period: Period, outlook: Forecast
) -> Iterator[Block]:
    """An envelope and a payee overlap, so what they have in common is told in place of a sum."""
    envelopes = [one for one in selections if one.envelope]
    payees = [one for one in selections if not one.envelope]
    if not (envelopes and payees):
        every = HistorySelection("", [entry for one in selections for entry in one.entries])
        yield paragraph(f"Together that is {_Asked(every, period, outlook).total}.")
    elif len(selections) == 2:
        ids = {entry.transaction.id for entry in payees[0].entries}
        both = HistorySelection("", [e for e in envelopes[0].entries if e.transaction.id in ids])
        total = _Asked(both, period, outlook).total
        yield paragraph(f"Of that, {total} was both{payees[0].where} and{envelopes[0].where}.")


def _over_periods(each: Sequence[_Asked]) -> Iterator[Block]:
    """People name several periods to add them up or to compare them, so both are told."""
    each = sorted(each, key=lambda one: one.period.first)
    if any(one.period.last >= later.period.first for one, later in pairwise(each)):
        return
    totals = [one.total for one in each]
    together = f"Together that is {Money.total(totals, totals[0].currency)}."
    difference = f" The difference is {abs(totals[0] - totals[1])}." * (len(each) == 2)
    yield paragraph(together + difference)


def _charges(asked: _Asked) -> Iterator[Block]:
    yield paragraph(f"{_spent(asked)}{':' if asked.entries else '.'}")
    yield from asked.listing(asked.entries[::-1])


def _last(asked: _Asked) -> Iterator[Block]:
    if purchases := [entry for entry in asked.entries if entry.amount.minor > 0]:
        where = asked.selection.where * bool(asked.selection.envelope)
        yield paragraph(f"The latest spending{where} was {asked.named(purchases[-1])}.")
    else:
        yield paragraph(f"{asked.when}, nothing was spent{asked.selection.where}.")


def _largest(asked: _Asked) -> Iterator[Block]:
    yield from _spending(asked)
    if largest := sorted(asked.entries, key=lambda entry: -entry.amount.minor)[:5]:
        yield paragraph("The largest:")
        yield from asked.listing(largest)


def _average(asked: _Asked) -> Iterator[Block]:
    """A month before the first transaction would count as one with no spending."""
    if not asked.entries:
        yield paragraph(f"{_spent(asked)}.")
        return
    first = max(asked.period.first, asked.selection.entries[0].day.replace(day=1))
    asked = replace(asked, period=Period(first, asked.period.last))
    months = max(round(((asked.period.last - first).days + 1) / _DAYS_IN_A_MONTH), 1)
    each = asked.total.allocate([1] * months)[months // 2]
    yield paragraph(f"{_spent(asked)}. Over {counted(months, 'month')}, that is {each} a month.")


def _paid(asked: _Asked) -> Iterator[Block]:
    where, envelope = asked.selection.where, asked.selection.envelope
    if paid := [entry for entry in asked.entries if entry.amount.minor > 0]:
        yield paragraph(f"{asked.when}, this was paid{where}:")
        yield from asked.listing(paid)
        yield from [paragraph(phrases.standing(envelope, asked.outlook))] if envelope else ()
        return
    before = [
        e for e in asked.selection.entries if e.amount.minor > 0 and e.day < asked.period.first
    ]
    last = f" The last one was {asked.named(before[-1])}." if before else ""
    standing = f" {phrases.standing(envelope, asked.outlook)}" if envelope else ""
    yield paragraph(f"{asked.when}, I see no payment{where}.{last}{standing}")


def _earned(asked: _Asked) -> Iterator[Block]:
    if asked.entries:
        yield paragraph(f"{asked.when}, {asked.total} came in:")
        yield from asked.listing(asked.entries[::-1])
    else:
        before = [entry for entry in asked.selection.entries if entry.day < asked.period.first]
        last = f" The last was {asked.named(before[-1])}." if before else ""
        yield paragraph(f"{asked.when}, I see no pay or other income.{last}")
    if last_paid := asked.outlook.budget.last_paid:
        yield paragraph(f"The last deposit was shared out on {asked.day(last_paid)}.")


def _why(asked: _Asked) -> Iterator[Block]:
    envelope = asked.selection.envelope
    standing = f"{phrases.standing(envelope, asked.outlook)} " if envelope else ""
    yield paragraph(f"{standing}{_spent(asked)}{', the largest first:' if asked.entries else '.'}")
    yield from asked.listing(sorted(asked.entries, key=lambda entry: -entry.amount.minor))


_ANSWERS: dict[Figure, Callable[[_Asked], Iterator[Block]]] = {
    Figure.SPENDING: _spending,
    Figure.CHARGES: _charges,
    Figure.LAST: _last,
    Figure.LARGEST: _largest,
    Figure.AVERAGE: _average,
    Figure.PAID: _paid,
    Figure.EARNED: _earned,
    Figure.WHY: _why,
}
