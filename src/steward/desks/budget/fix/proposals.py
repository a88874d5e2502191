"""Which plans answer a request, and whether one that was offered still holds."""

from dataclasses import dataclass, replace
from datetime import date

from steward.core.money import Money
from steward.desks.budget import phrases
from steward.desks.budget.changes import Change, Credit, Move
from steward.desks.budget.deposits import correction, recording
from steward.desks.budget.engine.donors import Donor
from steward.desks.budget.engine.forecast import Forecast, Problem
from steward.desks.budget.engine.options import Need, options, raised_share
from steward.desks.budget.engine.plans import (
    Plan,
    PlanMethod,
    harm,
    overpromises,
    protections_touched,
)
from steward.desks.budget.engine.reversal import obstacle, reversal
from steward.desks.budget.envelopes import POOL, Place
from steward.desks.budget.fix.states import LETTERS, Offer
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.requests import Request, Want


@dataclass(frozen=True, slots=True)
class FixProposal:
    plans: tuple[Plan, ...] = ()
    wanted: Money | None = None
    """None if there is nothing to plan for."""
    problem: Problem | None = None
    """What the plans were cut to fit."""


def propose(request: Request, outlook: Forecast, abilities: Abilities, token: str) -> FixProposal:
    if request.want is Want.DEPOSIT:
        amount = request.amount or outlook.usual_deposit
        if not amount or _parts_of(request, amount) > abs(amount):
            return FixProposal()
        return FixProposal(
            (Plan(PlanMethod.DEPOSIT, _deposit(request, amount, outlook), amount),), amount
        )
    if request.want is Want.MOVED and abilities.records_outside_moves:
        return _recording(request, outlook, abilities, token)
    name = request.scope[0]
    if request.want is Want.MOVE and request.further:
        return _several(request, outlook, abilities, token)
    if (
        request.want is Want.MOVE
        and (sized := _sized(request, outlook, outlook)).amount is not None
    ):
        plans = _ordered(sized, sized.amount, outlook, abilities, token) if sized.amount else ()
        return FixProposal(plans, sized.amount)
    problems = outlook.problems_of(name)
    problem = _meant(problems, request.amount)
    if problem is None:
        return FixProposal()
    ways = ways_on(abilities)
    if request.want is Want.MOVE:
        ways &= {request.way or PlanMethod.TRANSFER}
    by = min(found.by for found in problems)  # Overspent, it needs money now, whatever else is due.
    found = options(_need(request, problem.gap, by, abilities), outlook, token, ways)
    return FixProposal(tuple(found), problem.gap, problem)


def beyond(abilities: Abilities, plan: Plan) -> str | None:
    """Why the ledger cannot make the plan's moves, or None if it can."""
    amounts = [move.amount for move in plan.change.moves]
    total, largest = Money.total(amounts, plan.covers.currency), abilities.largest_move
    if abilities.why_no_moves is not None:
        return f"I can no longer move money in {abilities.title}"
    if largest is not None and total > largest:
        return f"I may move no more than {largest} at a time"
    return None


def staleness(offer: Offer, plan: Plan, outlook: Forecast) -> str | None:
    """Why the plan may no longer be applied, or None if it may."""
    if offer.undoing is not None:
        if plan.change != reversal(offer.undoing.change, outlook.recorded):
            return "a deposit has come in since"
        return obstacle(plan.change, outlook.recorded, offer.undoing.before)
    if plan.way is PlanMethod.DEPOSIT and plan.change.fits(outlook.recorded):
        now = _deposit(offer.request, plan.covers, replace(outlook, today=offer.made_on))
        if offer.request.pay:  # Another earner's pay may have been recorded, and is no obstacle.
            now = replace(now, payday=plan.change.payday)
        is_same = plan.change == now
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
    for name, balance in offer.overspent:
        if name not in outlook.budget or outlook.budget.balance(name) != balance:
            return f"{name} is no longer at {balance}"
    if offer.gap is not None and plan.way is not PlanMethod.RECORD:
        # Judged as of the offer's day: a bill does not stop being short by becoming late.
        then = replace(outlook, today=offer.made_on).after(already_made(plan.change))
        name = offer.request.scope[0]
        if offer.gap not in [problem.gap for problem in then.problems_of(name)]:
            return f"{name} is no longer {offer.gap} short"
    return None


def already_made(change: Change) -> Change:
    return Change(tuple(move for move in change.moves if move.already_made))


def _deposit(request: Request, amount: Money, outlook: Forecast) -> Change:
    if request.target is not None:
        return Change(credits=(Credit(request.target, amount),))
    pay = request.pay
    if pay and pay.shared and not request.further:
        return correction(outlook.budget, pay.shared, pay.shared + amount)
    came_on = min(pay.day, outlook.today) if pay else request.written_on or outlook.today
    paid_on = max(came_on, outlook.budget.last_paid or date.min)
    if not request.further:
        return recording(outlook.budget, amount, outlook.deposit, paid_on)
    left = amount - _parts_of(request, amount)
    open_ended = [part for part in request.further if part.amount is None]
    shares = iter(left.allocate([1] * len(open_ended)) if open_ended else ())
    parts = [Credit(part.target, part.amount or next(shares)) for part in request.further]
    others = Change()
    if left and not open_ended:
        as_usual = recording(outlook.budget, left, outlook.deposit, paid_on)
        others = as_usual if request.is_pay else Change(credits=(Credit(POOL, left),))
    credits: dict[Place, Money] = {}
    for credit in (*parts, *others.credits):
        credits[credit.place] = credits.get(credit.place, amount.zero) + credit.amount
    return replace(others, credits=tuple(Credit(*one) for one in credits.items() if one[1]))


def _parts_of(deposit: Request, amount: Money) -> Money:
    return Money.total((part.amount for part in deposit.further if part.amount), amount.currency)


def _sized(request: Request, at_first: Forecast, now: Forecast) -> Request:
    """With a level or a share made an amount. "Half" is of the balance before any of the moves."""
    if request.level is not None and request.target is not None:
        gap = request.level - now.budget.balance(request.target)
        return replace(request, amount=gap.at_least_zero())

    def gift(donor: Donor) -> Money | None:
        if donor.share is None:
            return donor.amount
        if donor.kept is not None:
            return (now.budget.balance(donor.place) - donor.kept).at_least_zero()
        if donor.share == 1:
            budget = now.budget
            return budget.pool.at_least_zero() if donor.place is None else budget[donor.place].spare
        held = at_first.budget.balance(donor.place).at_least_zero()
        return (held * donor.share.numerator).divided_down(donor.share.denominator)

    if not any(donor.share for donor in request.donors):
        return request
    donors = tuple(replace(donor, amount=gift(donor), share=None) for donor in request.donors)
    gifts = Money.total((one.amount for one in donors if one.amount), now.budget.pool.currency)
    return replace(request, donors=donors, amount=request.amount or gifts)


def _several(request: Request, outlook: Forecast, abilities: Abilities, token: str) -> FixProposal:
    """One plan, in which each move is planned on what those before it leave."""
    zero, now = outlook.budget.pool.zero, outlook
    whole, wanted = (
        Plan(PlanMethod.TRANSFER, Change(), zero, pool_name=outlook.budget.pool_name),
        zero,
    )
    for number, move in enumerate(request.moves):
        move = replace(
            move, modifiers=request.modifiers, spared=(*request.spared, *request.targets)
        )
        own = propose(_sized(move, outlook, now), now, abilities, f"{token}{number or ''}")
        if own.wanted is None:
            return FixProposal()
        wanted += own.wanted
        for plan in own.plans[:1]:
            now = now.after(plan.change)
            whole = replace(
                whole,
                change=whole.change + plan.change,
                covers=whole.covers + plan.covers,
                paydays=max(whole.paydays, plan.paydays, key=len),
                takes_from=whole.takes_from | plan.takes_from,
                below_target=tuple(dict.fromkeys((*whole.below_target, *plan.below_target))),
            )
    return FixProposal((whole,) if whole.change else (), wanted)


def _meant(problems: list[Problem], amount: Money | None) -> Problem | None:
    """The one of the size that was named, or else the severe one whose cure cures both."""
    named = [problem for problem in problems if problem.gap == amount]
    severe = sorted((p for p in problems if p.is_severe), key=lambda p: -p.gap.minor)
    return next(iter(named or severe or problems), None)


def ways_on(abilities: Abilities) -> set[PlanMethod]:
    return (
        {PlanMethod.TRANSFER, PlanMethod.REROUTE, PlanMethod.SHARE}
        if abilities.routes_deposits
        else {PlanMethod.TRANSFER}
    )


def _need(request: Request, amount: Money, by: date, abilities: Abilities) -> Need:
    named = request.named_donors if request.want is Want.MOVE else ()
    restore_days = request.modifiers.restore_days if abilities.routes_deposits else None
    terms = (request.modifiers.allowed, abilities.smallest_move, abilities.largest_move)
    return Need(request.scope[0], amount, by, named, request.spared, restore_days, *terms)


def _ordered(
    request: Request, amount: Money, outlook: Forecast, abilities: Abilities, token: str
) -> tuple[Plan, ...]:
    need = _need(request, amount, outlook.today, abilities)
    ways = ways_on(abilities) & {request.way or PlanMethod.TRANSFER}
    if ways == {PlanMethod.SHARE}:  # Here the amount is meant for each deposit.
        plan = raised_share(need, amount, 1, outlook)
        return (plan,) if plan else ()
    return tuple(options(need, outlook, token, ways))


def _recording(
    request: Request, outlook: Forecast, abilities: Abilities, token: str
) -> FixProposal:
    """Record the move; or record it and also mend what it leaves."""
    if not (request.source and request.target and request.amount):
        return FixProposal()
    gifts = ((donor.place, donor.amount or request.amount) for donor in request.named_donors)
    made = Change(
        tuple(Move(place, request.target, gift, already_made=True) for place, gift in gifts)
    )
    touched = protections_touched(made, outlook.budget)
    record = Plan(PlanMethod.RECORD, made, request.amount, takes_from=touched)
    rest = propose(
        replace(request, want=Want.FIX, amount=None), outlook.after(made), abilities, token
    )
    both = [
        replace(plan, change=made + plan.change, takes_from=plan.takes_from | touched)
        for plan in rest.plans
    ]
    return FixProposal((record, *both)[: len(LETTERS)], rest.wanted or request.amount, rest.problem)
