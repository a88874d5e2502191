"""A plan's exact steps, before and after they are taken."""

from steward.core.money import Money
from steward.core.wording import listed
from steward.desks.budget import phrases
from steward.desks.budget.changes import Change
from steward.desks.budget.engine.forecast import Forecast
from steward.desks.budget.engine.plans import Plan, PlanMethod
from steward.desks.budget.envelopes import Budget, Place, Reroute


def title(plan: Plan) -> str:
    deposits = "deposit" if len(plan.paydays) == 1 else f"{len(plan.paydays)} deposits"
    name = {
        PlanMethod.TRANSFER: "Transfer now",
        PlanMethod.REROUTE: f"Reroute the next {deposits}",
        PlanMethod.SHARE: "Change the standing deposit share",
        PlanMethod.RECORD: "Record the move",
        PlanMethod.DEPOSIT: "Record the deposit"
        if plan.covers.minor > 0
        else "Correct the deposit",
        PlanMethod.REVERSAL: "Undo it",
    }[plan.way]
    if plan.way is not PlanMethod.RECORD and any(move.already_made for move in plan.change.moves):
        return f"Record the move, and {name.lower()}"
    return name


def steps(plan: Plan, *, done: bool = False) -> list[str]:
    def verb(to_do: str, has_been_done: str) -> str:
        return has_been_done if done else to_do

    change, lines = plan.change, []
    for move in change.moves:
        action = verb("Record", "Recorded") if move.already_made else verb("Move", "Moved")
        source, target = (phrases.place(end, plan.pool_name) for end in (move.source, move.target))
        lines.append(f"{action} {move.amount} from {source} to {target}.")
    if change.credits:
        return [_deposit(plan, done)]
    lines += [_reroute(reroute, plan, done) for reroute in change.start]
    for stopped in change.stop:
        action = verb("Stop", "Stopped")
        lines.append(f"{action} rerouting the last {stopped.total} to {stopped.target}.")
    for share in change.shares:
        rises = share.after > share.before
        action = verb("Raise", "Raised") if rises else verb("Lower", "Lowered")
        what = f"the {share.name} share of each deposit"
        lines.append(f"{action} {what} from {share.before} to {share.after}.")
    return lines


def outcome(plan: Plan, outlook: Forecast) -> list[str]:
    """The balances after: at once, and once the deposits that it counts on have come."""
    after, change, lines = outlook.after(plan.change), plan.change, []
    if change.credits:
        return parts_of_a_deposit(change, after.budget)
    if change.paid:
        lines.append(f"After: {phrases.balances(change.paid, after.budget)}.")
    if plan.paydays:
        later = after.after_deposits(len(plan.paydays))
        names = [name for name in change.places if name is not None]
        when = f"After the {phrases.day(plan.paydays[-1])} deposit, if nothing is spent"
        lines.append(f"{when}: {phrases.balances(names, later)}.")
    return lines


def read_back(change: Change, budget: Budget) -> str:
    places: list[Place] = change.paid or [name for name in change.places if name is not None]
    return f"Balances now: {phrases.balances(places, budget)}."


def parts_of_a_deposit(change: Change, after: Budget) -> list[str]:
    """A line each, for a deposit touches too many envelopes for one sentence."""
    return [
        f"{after.label(credit.place)}: {'+' if credit.amount.minor > 0 else ''}{credit.amount}, "
        f"making {after.balance(credit.place)}"
        for credit in change.credits
    ]


def _deposit(plan: Plan, done: bool) -> str:
    total = Money.total((credit.amount for credit in plan.change.credits), plan.covers.currency)
    if total.minor < 0:
        what = "the deposit of " if plan.way is PlanMethod.REVERSAL else ""
        return f"{'Took' if done else 'Take'} back {what}{-total}."
    return f"{'Shared' if done else 'Share'} out {total}."


def _reroute(reroute: Reroute, plan: Plan, done: bool) -> str:
    source = "the unassigned part" if reroute.source is None else f"the {reroute.source} share"
    dates = listed([phrases.day(payday) for payday in plan.paydays])
    if len(plan.paydays) == 1:
        which = f"{source} of the {dates} deposit"
    else:
        which = f"{source} of the deposits of {dates}, up to {reroute.each} each time"
    if plan.way is PlanMethod.TRANSFER:
        return (
            f"{'Will pay' if done else 'Pay'} {reroute.target} back {reroute.total} from {which}."
        )
    return (
        f"{'Will send' if done else 'Send'} {reroute.target} an extra {reroute.total} from {which}."
    )
