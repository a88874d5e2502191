"""Which envelopes are over, short for a bill, or on course to be over by the end of the month."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from steward.core.money import Money
from steward.desks.budget.deposits import LAST_DAY, day_in_month
from steward.desks.budget.engine.forecast import Forecast, Problem, ProblemKind

_PLAN_IS_TRUSTED_UNTIL = 7
_PACE_IS_TRUSTED_FROM = 21
_FEWEST_PURCHASES = 3
_SMALLEST_GAP = 10


@dataclass(frozen=True, slots=True)
class Excess:
    envelope: str
    gap: Money
    spent: Money | None = None
    """So far this month, where the pace is what tells of the gap."""
    problem: Problem | None = None
    """Where the gap is a fact: the envelope is over already, or short for a bill."""

    @property
    def is_a_bill(self) -> bool:
        return self.problem is not None and self.problem.trouble is ProblemKind.BILL_DUE


def still_to_spend(name: str, purchases: Sequence[Money], outlook: Forecast) -> Money | None:
    """What the rest of the month will cost, or None where there is no pace to speak of.

    The plan is to spend what the envelope has. Through the middle of the month, trust moves from
    that to the pace so far.
    """
    envelope, today = outlook.budget[name], outlook.today
    is_for_the_month = envelope.is_a_target and envelope.due_day == LAST_DAY
    if (envelope.due_day and not is_for_the_month) or len(purchases) < _FEWEST_PURCHASES:
        return None  # A bill, or one large purchase, says nothing of tomorrow.
    # The largest purchase is left out, so that one big shop is not expected every week.
    usual = Money.total(sorted(purchases)[:-1], envelope.balance.currency).at_least_zero()
    days_left = day_in_month(LAST_DAY, today).day - today.day
    by_pace = (usual * days_left).divided_down(today.day)
    by_plan = _funds(name, outlook).at_least_zero()
    span = _PACE_IS_TRUSTED_FROM - _PLAN_IS_TRUSTED_UNTIL
    trust = min(max(today.day - _PLAN_IS_TRUSTED_UNTIL, 0), span)
    return (by_pace * trust + by_plan * (span - trust)).divided_down(span)


def excesses(
    purchases: Mapping[str, Sequence[Money]], outlook: Forecast, partly_paid: Collection[str]
) -> list[Excess]:
    """Facts before forecasts, and the larger before the smaller.

    A bill that is `partly_paid` may simply have come in lower than its need, so it raises no alarm.
    """
    found, hoped = [], outlook.with_pay_that_is_due()
    for envelope in outlook.budget.envelopes:
        name, unit = envelope.name, Money.of(1, envelope.balance.currency)
        severe = [p for p in outlook.problems_of(name) if p.is_severe and p.gap >= unit]
        if name in partly_paid or not hoped.problems_of(name):
            severe = [problem for problem in severe if problem.trouble is ProblemKind.OVERSPENT]
        if severe:
            worst = max(severe, key=lambda problem: problem.gap)  # Its cure cures both.
            found.append(Excess(name, worst.gap, problem=worst))
        elif coming := still_to_spend(name, purchases.get(name, ()), hoped):
            spent, gap = Money.total(purchases[name], unit.currency), coming - _funds(name, hoped)
            if gap >= max(unit * _SMALLEST_GAP, spent.divided_down(10)):
                found.append(Excess(name, unit * -(-gap.minor // unit.minor), spent))
    return sorted(found, key=lambda excess: (excess.problem is None, -excess.gap.minor))


def _funds(name: str, outlook: Forecast) -> Money:
    """Its balance, with the deposits that are still to come this month."""
    deposits = outlook.deposits_until(day_in_month(LAST_DAY, outlook.today))
    return outlook.after_deposits(deposits)[name].balance
