"""Which envelopes are over, or on course to be by the end of the month."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from steward.core.money import Money
from steward.desks.budget.deposits import day_in_month
from steward.desks.budget.engine.outlook import Outlook

_PLAN_IS_TRUSTED_UNTIL = 7
_PACE_IS_TRUSTED_FROM = 21
_FEWEST_PURCHASES = 3
_SMALLEST_GAP = 10


@dataclass(frozen=True, slots=True)
class Excess:
    envelope: str
    gap: Money
    spent: Money | None = None
    """So far this month. None if the envelope is over already."""

    @property
    def is_over(self) -> bool:
        return self.spent is None


def still_to_spend(name: str, purchases: Sequence[Money], outlook: Outlook) -> Money | None:
    """What the rest of the month will cost, or None where there is no pace to speak of.

    The plan is to spend what the envelope has. Through the middle of the month, trust moves from
    that to the pace so far.
    """
    envelope, today = outlook.budget[name], outlook.today
    if envelope.due_day is not None or len(purchases) < _FEWEST_PURCHASES:
        return None  # A bill, or one large purchase, says nothing of tomorrow.
    # The largest purchase is left out, so that one big shop is not expected every week.
    usual = Money.total(sorted(purchases)[:-1], envelope.balance.currency).at_least_zero()
    days_left = day_in_month(31, today).day - today.day
    by_pace = (usual * days_left).divided_down(today.day)
    by_plan = _funds(name, outlook).at_least_zero()
    span = _PACE_IS_TRUSTED_FROM - _PLAN_IS_TRUSTED_UNTIL
    trust = min(max(today.day - _PLAN_IS_TRUSTED_UNTIL, 0), span)
    return (by_pace * trust + by_plan * (span - trust)).divided_down(span)


def excesses(purchases: Mapping[str, Sequence[Money]], outlook: Outlook) -> list[Excess]:
    """Those that are over first, and the larger before the smaller."""
    found = []
    for envelope in outlook.budget.envelopes:
        name, currency = envelope.name, envelope.balance.currency
        if envelope.balance <= -Money.of(1, currency):
            found.append(Excess(name, -envelope.balance))
        elif coming := still_to_spend(name, purchases.get(name, ()), outlook):
            spent = Money.total(purchases[name], currency)
            gap, unit = coming - _funds(name, outlook), Money.of(1, currency)
            if gap >= max(unit * _SMALLEST_GAP, spent.divided_down(10)):
                found.append(Excess(name, unit * -(-gap.minor // unit.minor), spent))
    return sorted(found, key=lambda excess: (not excess.is_over, -excess.gap.minor))


def _funds(name: str, outlook: Outlook) -> Money:
    """Its balance, with the deposits that are still to come this month."""
    deposits = outlook.deposits_until(day_in_month(31, outlook.today))
    return outlook.after_deposits(deposits)[name].balance
