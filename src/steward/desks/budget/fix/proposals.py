"""Which plans answer a request, and whether one that was offered still holds."""

from dataclasses import dataclass, replace
from datetime import date

from steward.core.money import Money
from steward.desks.budget import phrases
from steward.desks.budget.changes import Change, Credit, Move
from steward.desks.budget.deposits import recording
from steward.desks.budget.engine.options import Need, options, raised_share
from steward.desks.budget.engine.outlook import Outlook, Problem
from steward.desks.budget.engine.plans import Plan, Way, harm, overpromises, protections_touched
from steward.desks.budget.engine.reversal import obstacle, reversal
from steward.desks.budget.fix.states import LETTERS, Offer
from steward.desks.budget.gate.requests import Request, Want
from steward.desks.budget.ledger import Abilities


@dataclass(frozen=True, slots=True)
class Proposal:
    plans: tuple[Plan, ...] = ()
    wanted: Money | None = None
    """None if there is nothing to plan for."""
    problem: Problem | None = None
    """What the plans were cut to fit."""


def propose(request: Request, outlook: Outlook, abilities: Abilities, token: str) -> Proposal:
    if request.want is Want.DEPOSIT:
        amount = request.amount or outlook.usual_deposit
        if not amount:
            return Proposal()
        return Proposal((Plan(Way.DEPOSIT, _deposit(request, amount, outlook), amount),), amount)
    if request.want is Want.MOVED and abilities.records_outside_moves:
        return _recording(request, outlook, abilities, token)
    name = request.scope[0]
    if request.want is Want.MOVE and request.amount:
        return Proposal(
            _ordered(request, request.amount, outlook, abilities, token), request.amount
        )
    problems = outlook.problems_of(name)
    problem = _meant(problems, request.amount)
    if problem is None:
        return Proposal()
    ways = ways_on(abilities)
    if request.want is Want.MOVE:
        ways &= {request.way or Way.TRANSFER}
    by = min(found.by for found in problems)  # Overspent, it needs money now, whatever else is due.
    plans = options(_need(request, problem.gap, by, abilities), outlook, token, ways)
    return Proposal(tuple(plans), problem.gap, problem)


def beyond(abilities: Abilities, plan: Plan) -> str | None:
    """Why the ledger cannot make the plan's moves, or None if it can."""
    amounts = [move.amount for move in plan.change.moves]
    total, largest = Money.total(amounts, plan.covers.currency), abilities.largest_move
    if abilities.why_no_moves is not None:
        return f"I can no longer move money in {abilities.title}"
    if largest is not None and total > largest:
        return f"I may move no more than {largest} at a time"
    return None


def staleness(offer: Offer, plan: Plan, outlook: Outlook) -> str | None:
    """Why the plan may no longer be applied, or None if it may."""
    if offer.undoing is not None:
        if plan.change != reversal(offer.undoing.change, outlook.recorded):
            return "a deposit has come in since"
        return obstacle(plan.change, outlook.recorded, offer.undoing.before)
    if plan.way is Way.DEPOSIT and plan.change.fits(outlook.recorded):
        is_same = plan.change == _deposit(
            offer.request, plan.covers, replace(outlook, today=offer.made_on)
        )
        return None if is_same else "the shares have changed, or another deposit was recorded"
    if reason := harm(plan.change, outlook.without_targets(plan.below_target)):
        return reason
    if not protections_touched(plan.change, outlook.budget) <= plan.takes_from:
        return "an envelope that it takes from is now protected"
    if plan.paydays and plan.paydays[:1] != outlook.paydays(1):
        return f"the deposit of {phrases.day(plan.paydays[0])} is no longer ahead"
    if overpromises(plan, outlook):
        return "the deposits can no longer spare that much"
    for name, balance in offer.unrecorded:
        if outlook.budget.balance(name) != balance:
            return f"{name} has changed, and may show your move by now"
    if offer.gap is not None and plan.way is not Way.RECORD:
        # Judged as of the offer's day: a bill does not stop being short by becoming late.
        then = replace(outlook, today=offer.made_on).after(already_made(plan.change))
        name = offer.request.scope[0]
        if offer.gap not in [problem.gap for problem in then.problems_of(name)]:
            return f"{name} is no longer {offer.gap} short"
    return None


def already_made(change: Change) -> Change:
    return Change(tuple(move for move in change.moves if move.already_made))


def _deposit(request: Request, amount: Money, outlook: Outlook) -> Change:
    if request.target is not None:
        return Change(credits=(Credit(request.target, amount),))
    paid_on = max(request.written_on or outlook.today, outlook.budget.last_paid or date.min)
    return recording(outlook.budget, amount, outlook.deposit, paid_on)


def _meant(problems: list[Problem], amount: Money | None) -> Problem | None:
    """The one of the size that was named, or else the severe one whose cure cures both."""
    named = [problem for problem in problems if problem.gap == amount]
    severe = sorted((p for p in problems if p.is_severe), key=lambda p: -p.gap.minor)
    return next(iter(named or severe or problems), None)


def ways_on(abilities: Abilities) -> set[Way]:
    return {Way.TRANSFER, Way.REROUTE, Way.SHARE} if abilities.routes_deposits else {Way.TRANSFER}


def _need(request: Request, amount: Money, by: date, abilities: Abilities) -> Need:
    named = request.named_donors if request.want is Want.MOVE else ()
    restore_days = request.modifiers.restore_days if abilities.routes_deposits else None
    terms = (request.modifiers.allowed, abilities.smallest_move, abilities.largest_move)
    return Need(request.scope[0], amount, by, named, request.spared, restore_days, *terms)


def _ordered(
    request: Request, amount: Money, outlook: Outlook, abilities: Abilities, token: str
) -> tuple[Plan, ...]:
    need = _need(request, amount, outlook.today, abilities)
    ways = ways_on(abilities) & {request.way or Way.TRANSFER}
    if ways == {Way.SHARE}:  # Here the amount is meant for each deposit.
        plan = raised_share(need, amount, 1, outlook)
        return (plan,) if plan else ()
    return tuple(options(need, outlook, token, ways))


def _recording(request: Request, outlook: Outlook, abilities: Abilities, token: str) -> Proposal:
    """Record the move; or record it and also mend what it leaves."""
    if not (request.source and request.target and request.amount):
        return Proposal()
    gifts = ((donor.place, donor.amount or request.amount) for donor in request.named_donors)
    made = Change(
        tuple(Move(place, request.target, gift, already_made=True) for place, gift in gifts)
    )
    touched = protections_touched(made, outlook.budget)
    record = Plan(Way.RECORD, made, request.amount, takes_from=touched)
    rest = propose(
        replace(request, want=Want.FIX, amount=None), outlook.after(made), abilities, token
    )
    both = [
        replace(plan, change=made + plan.change, takes_from=plan.takes_from | touched)
        for plan in rest.plans
    ]
    return Proposal((record, *both)[: len(LETTERS)], rest.wanted or request.amount, rest.problem)
