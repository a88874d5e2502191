"""A plan, and the checks that it passes when it is made and again when it is approved."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from steward.core.money import Money
from steward.desks.budget.changes import Change
from steward.desks.budget.engine.forecast import Forecast
from steward.desks.budget.envelopes import UNASSIGNED, Budget, Protection


class PlanMethod(StrEnum):
    TRANSFER = "transfer"
    REROUTE = "reroute"
    SHARE = "share"
    RECORD = "record"
    DEPOSIT = "deposit"
    REVERSAL = "reversal"


@dataclass(frozen=True, slots=True)
class Plan:
    way: PlanMethod
    change: Change
    covers: Money
    paydays: tuple[date, ...] = ()
    """The deposits that it counts on."""
    takes_from: frozenset[Protection] = frozenset()
    """The kinds of protected money that it touches."""
    pool_name: str = UNASSIGNED
    below_target: tuple[str, ...] = ()
    """The named donors that it was shown to leave below their targets."""


def protections_touched(change: Change, budget: Budget) -> frozenset[Protection]:
    return frozenset(budget.protection(place) for place in change.givers) - {Protection.NONE}


def harm(change: Change, outlook: Forecast) -> str | None:
    """Why the change may not be made on this budget, or None if every donor can afford it."""
    if not change.fits(outlook.recorded):
        return "the envelopes are no longer as they were"
    after = outlook.after(change)
    for move in change.moves:
        if move.already_made:
            continue
        if move.source is None:
            if after.budget.pool.minor < 0:
                return "there is no longer that much unassigned money"
        elif after.budget[move.source].balance < after.budget[move.source].needs:
            return f"{move.source} can no longer spare {move.amount}"
    made = {move.source for move in change.moves if move.already_made}
    for name in change.givers:
        if name is not None and name not in made and after.margin(name).minor < 0:
            return f"{name} can no longer spare part of its deposits"
    if change.shares and after.budget.shared_out > after.deposit:
        return "the shares would come to more than the deposit"
    return None


def overpromises(plan: Plan, outlook: Forecast) -> bool:
    """Whether its deposits can no longer bring all that it, and earlier reroutes, count on."""

    def unpaid(scene: Forecast) -> int:
        return sum(left.total.minor for left in scene.after_deposits(len(plan.paydays)).reroutes)

    return bool(plan.paydays) and unpaid(outlook.after(plan.change)) > unpaid(outlook)
