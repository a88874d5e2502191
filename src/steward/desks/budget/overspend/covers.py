"""Ways to cover several envelopes at once, such that any choice among them can be had together."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce

from steward.core.money import Money
from steward.desks.budget.changes import Change
from steward.desks.budget.deposits import day_in_month
from steward.desks.budget.engine.forecast import Forecast, ProblemKind
from steward.desks.budget.engine.options import Need, options
from steward.desks.budget.engine.plans import Plan, PlanMethod
from steward.desks.budget.envelopes import Protection
from steward.desks.budget.fix.covering import fit_one_plan
from steward.desks.budget.fix.proposals import ways_on
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.overspend.pace import Excess, still_to_spend


def covers(
    excesses: Sequence[Excess],
    outlook: Forecast,
    expected: Mapping[str, Money],
    promised: Sequence[Change],
    name: str,
    abilities: Abilities,
) -> dict[str, list[Plan]]:
    """By envelope, the best first.

    Each plan is made on what the plans before it, and those `promised` in open offers, have left.
    Everyone gets a first choice before anyone gets a second. A donor keeps what it is `expected`
    to spend itself, and protected money is never volunteered.
    """
    left = _keeping(expected, outlook)
    receivers = {excess.envelope for excess in excesses}
    for change in promised:
        if change.fits(left.recorded):
            left = left.after(change)
            receivers |= {place for place in change.places if place not in change.givers and place}
    protected = {e.name for e in outlook.budget.envelopes if e.protection is not Protection.NONE}
    month_end = day_in_month(31, outlook.today)
    found: dict[str, list[Plan]] = {excess.envelope: [] for excess in excesses}
    for way in (PlanMethod.TRANSFER, PlanMethod.TRANSFER, PlanMethod.REROUTE):
        for number, excess in enumerate(excesses):
            plans = found[excess.envelope]
            used = {giver for plan in plans if plan.way is way for giver in plan.change.givers}
            need = Need(
                excess.envelope,
                excess.gap,
                outlook.today,
                spared=(*receivers, *protected, *used),
                smallest_move=abilities.smallest_move,
                largest_move=abilities.largest_move,
            )
            for plan in options(need, left, f"{name}-{number}", {way} & ways_on(abilities)):
                is_too_late = plan.paydays and (
                    excess.is_a_bill or (not excess.problem and plan.paydays[-1] > month_end)
                )
                if not is_too_late and (not plans or plan.covers == excess.gap):
                    plans.append(plan)
                    left = left.after(plan.change)
    return found


def expected_of_donors(
    purchases: Mapping[str, Sequence[Money]], outlook: Forecast
) -> dict[str, Money]:
    """What each envelope with a pace keeps for itself.

    Early in a month the pace expects all of it to be spent, which would leave only savings to give.
    So an everyday envelope keeps no more than it usually spends, less a tenth that it can trim.
    """
    expected = {}
    for name, amounts in purchases.items():
        if (coming := still_to_spend(name, amounts, outlook)) is not None:
            usual = outlook.usual_spending(name)
            expected[name] = coming if usual is None else min(coming, (usual * 9).divided_up(10))
    return expected


def together(
    excesses: Sequence[Excess], plans: Mapping[str, list[Plan]], abilities: Abilities
) -> list[tuple[list[Excess], list[Plan]]]:
    """What each mail is about, and its options. The overspent that a transfer helps share one."""
    transfers = {
        excess.envelope: own
        for excess in excesses
        if excess.problem and excess.problem.trouble is ProblemKind.OVERSPENT
        if (own := [plan for plan in plans[excess.envelope] if plan.way is PlanMethod.TRANSFER])
    }
    joined = [excess for excess in excesses if excess.envelope in transfers]
    if not fit_one_plan({excess.envelope: excess.gap for excess in joined}, abilities):
        joined = []
    choices = [reduce(_both, each) for each in zip(*transfers.values(), strict=False)]
    alone = [([excess], plans[excess.envelope]) for excess in excesses if excess not in joined]
    return [(joined, choices), *alone] if joined else alone


def _both(one: Plan, other: Plan) -> Plan:
    return replace(one, change=one.change + other.change, covers=one.covers + other.covers)


def _keeping(expected: Mapping[str, Money], outlook: Forecast) -> Forecast:
    budget = outlook.budget
    envelopes = tuple(
        replace(e, needs=max(e.needs, expected.get(e.name, e.needs))) for e in budget.envelopes
    )
    return replace(
        outlook,
        recorded=replace(budget, envelopes=envelopes),
        usual_deposit=outlook.deposit,
        phase=None,
    )
