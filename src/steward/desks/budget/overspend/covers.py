"""Ways to cover several envelopes at once, such that any choice among them can be had together."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from steward.core.money import Money
from steward.desks.budget.changes import Change
from steward.desks.budget.deposits import day_in_month
from steward.desks.budget.engine.options import Need, options
from steward.desks.budget.engine.outlook import Outlook
from steward.desks.budget.engine.plans import Plan, Way
from steward.desks.budget.envelopes import Protection
from steward.desks.budget.fix.proposals import ways_on
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.overspend.pace import Excess


def covers(
    excesses: Sequence[Excess],
    outlook: Outlook,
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
    for way in (Way.TRANSFER, Way.TRANSFER, Way.REROUTE):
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


def _keeping(expected: Mapping[str, Money], outlook: Outlook) -> Outlook:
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
