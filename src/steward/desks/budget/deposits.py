"""When deposits come, and where their money goes."""

import calendar
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import lru_cache
from itertools import count

from steward.core.money import Money
from steward.desks.budget.changes import Change, Credit, Payday
from steward.desks.budget.envelopes import POOL, Budget, Place

LAST_DAY = 31


@lru_cache(maxsize=1024)
def day_in_month(day: int, start: date, months_later: int = 0) -> date:
    """The 31st of a short month is its last day."""
    year, month = divmod(start.year * 12 + start.month - 1 + months_later, 12)
    return date(year, month + 1, min(day, calendar.monthrange(year, month + 1)[1]))


@dataclass(frozen=True, slots=True)
class MonthlyPay:
    days: tuple[int, ...]

    @property
    def fewest_a_month(self) -> int:
        return len(set(self.days))

    def after(self, today: date) -> Iterator[date]:
        for months in count():
            paydays = (day_in_month(day, today, months) for day in sorted(set(self.days)))
            yield from (payday for payday in paydays if payday > today)


@dataclass(frozen=True, slots=True)
class WeeklyPay:
    one_payday: date
    weeks: int

    @property
    def fewest_a_month(self) -> int:
        return 4 // self.weeks

    def after(self, today: date) -> Iterator[date]:
        period = timedelta(weeks=self.weeks)
        first = (today - self.one_payday) // period + 1
        return (self.one_payday + period * n for n in count(first))


PaySchedule = MonthlyPay | WeeklyPay


def route(budget: Budget, amount: Money) -> Change:
    """Share out a deposit. One too small for the shares gives each the same part of its own."""
    shares = [envelope.share for envelope in budget.envelopes]
    if amount < budget.shared_out:
        shares = amount.allocate([share.minor for share in shares])
    parts: dict[Place, Money] = dict(zip(budget.names, shares, strict=True))
    parts[POOL] = (amount - budget.shared_out).at_least_zero()
    unfinished = []
    for reroute in budget.reroutes:
        taken = min(reroute.each, reroute.total, parts[reroute.source])
        parts[reroute.source] -= taken
        parts[reroute.target] += taken
        if taken < reroute.total:
            unfinished.append(replace(reroute, total=reroute.total - taken))
    return Change(
        credits=tuple(Credit(place, part) for place, part in parts.items() if part),
        stop=budget.reroutes,
        start=tuple(unfinished),
    )


def correction(budget: Budget, shared: Money, due: Money) -> Change:
    """From a deposit of one size to one of another. What was rerouted stays where it went."""
    plain, parts = replace(budget, reroutes=()), dict[Place, Money]()

    def routed(amount: Money) -> Change:
        """An undo can leave only a correction standing, and so less than nothing shared out."""
        return route(plain, amount) if amount.minor > 0 else Change(credits=(Credit(POOL, amount),))

    for credit in (routed(due) + routed(shared).reversed()).credits:
        parts[credit.place] = parts.get(credit.place, due.zero) + credit.amount
    return Change(credits=tuple(Credit(place, part) for place, part in parts.items() if part))


def recording(budget: Budget, amount: Money, usual: Money, today: date) -> Change:
    """Route a deposit and, unless it is too small to be pay, note that pay has come."""
    payday = Payday(budget.last_paid, today) if amount * 2 >= usual else None
    return replace(route(budget, amount), payday=payday)
