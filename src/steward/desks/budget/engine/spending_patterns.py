"""How each envelope is used, as its spending shows it. Its name plays no part."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import IntEnum
from itertools import pairwise

from steward.core.money import Money
from steward.desks.budget.envelopes import Envelope

LOOKING_BACK = timedelta(days=183)
_EVERYDAY_WEEKS = 3
_A_MONTH = range(26, 36)


class EnvelopeUse(IntEnum):
    """In the order in which a person would take from them."""

    EVERYDAY = 1
    NOW_AND_THEN = 2
    SAVINGS = 3
    BILL = 4
    """It has no need set, so money that is owed looks spare."""


@dataclass(frozen=True, slots=True)
class Purchase:
    day: date
    merchant: str
    amount: Money


@dataclass(frozen=True, slots=True)
class Habit:
    use: EnvelopeUse
    a_day: Money | None = None
    """What everyday spending usually comes to."""


Habits = Mapping[str, Habit]


def learn(envelopes: Iterable[Envelope], purchases: Mapping[str, Sequence[Purchase]]) -> Habits:
    """With no purchases at all, every envelope looks like savings, and so none is preferred."""
    days = [one.day for own in purchases.values() for one in own]
    span = (max(days) - min(days)).days + 1 if days else 1
    return {e.name: _habit(e, purchases.get(e.name, ()), span) for e in envelopes}


def bills_among(purchases: Sequence[Purchase]) -> list[list[Purchase]]:
    """The payments to each merchant that is paid once a month, oldest first."""
    by_merchant: dict[str, list[Purchase]] = {}
    for one in sorted(purchases, key=lambda one: one.day):
        by_merchant.setdefault(one.merchant, []).append(one)
    return [own for own in by_merchant.values() if _is_monthly(own)]


def _habit(envelope: Envelope, purchases: Sequence[Purchase], span: int) -> Habit:
    if not purchases:
        return Habit(EnvelopeUse.SAVINGS)
    currency = envelope.balance.currency
    spent = Money.total((one.amount for one in purchases), currency)
    bills = (one.amount for own in bills_among(purchases) for one in own)
    if Money.total(bills, currency) * 4 >= spent * 3:
        return Habit(EnvelopeUse.NOW_AND_THEN if envelope.needs else EnvelopeUse.BILL)
    # Weeks are counted, and not purchases, so that one holiday does not look like a habit.
    weeks = len({one.day.isocalendar()[:2] for one in purchases})
    if weeks >= _EVERYDAY_WEEKS and weeks * 31 >= span:
        return Habit(EnvelopeUse.EVERYDAY, spent.divided_up(span))
    lasts_years = envelope.balance * span > spent * 730
    return Habit(
        EnvelopeUse.SAVINGS
        if lasts_years and span > _A_MONTH.stop * 3
        else EnvelopeUse.NOW_AND_THEN
    )


def _is_monthly(payments: Sequence[Purchase]) -> bool:
    """Two payments a month apart may be chance, unless their amounts agree as well."""
    pairs = list(pairwise(payments))
    if len(pairs) == 1 and abs(payments[0].amount - payments[1].amount) * 10 > payments[0].amount:
        return False
    return bool(pairs) and all(
        (later.day - earlier.day).days in _A_MONTH for earlier, later in pairs
    )
