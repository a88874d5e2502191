"""The mail that offers plans. It covers the primary envelope, or several that are overspent."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta, tzinfo

from steward.core.grounds import LookedUp, OpenQuestion
from steward.core.money import Money
from steward.core.replies import Reply, reply
from steward.core.wording import listed
from steward.desks.budget import phrases
from steward.desks.budget.engine.forecast import Forecast, Problem, ProblemKind
from steward.desks.budget.engine.plans import Plan, PlanMethod
from steward.desks.budget.envelopes import Place, Protection
from steward.desks.budget.fix import plan_wording
from steward.desks.budget.fix.proposals import FixProposal, already_made
from steward.desks.budget.fix.states import LETTERS, Offer
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.pay.records import Pay
from steward.desks.budget.requests import ALLOW_LINES, Request, Want
from steward.mail.document import Block, bullets, command, heading, note, paragraph


@dataclass(frozen=True, slots=True)
class OfferContext:
    """What a reply about a request is written from."""

    request: Request
    proposal: FixProposal
    outlook: Forecast
    abilities: Abilities
    zone: tzinfo
    preface: str | None = None
    also_noticed: bool = False


def offering(scene: OfferContext, offer: Offer, token: str) -> Reply:
    blocks = [*_opening(scene), *options(scene, offer, token)]
    if lacking := unallowed(offer, offer.plans[0]):
        blocks.append(paragraph(_may_it(offer.plans[0], lacking, scene)))
    blocks += _asides(scene)
    words = "the words under it" if len(offer.plans) == 1 else "the words under an option"
    if offer.takes_a_yes(moves_real_money=scene.abilities.moves_real_money) and not lacking:
        words = f'"yes" or {words}'
    closing = f'Nothing has changed yet. To approve, reply with {words}; to drop it, "cancel".'
    lapses = stands(offer, scene.zone)
    return reply(
        LookedUp(scene.outlook.budget, offer),
        topic(scene.request),
        *blocks,
        note(f"{closing} {lapses}"),
    )


def options(scene: OfferContext, offer: Offer, token: str) -> Iterator[Block]:
    for letter, plan in zip(LETTERS, offer.plans, strict=False):
        tags = [letter] if offer.is_numbered else []
        tags += ["recommended"] if letter == "A" and len(offer.plans) > 1 else []
        aside = f" ({', '.join(tags)})" if tags else ""
        yield heading(f"Option {label(offer, letter)}{aside}: {plan_wording.title(plan)}")
        yield bullets(*_details(plan, scene), most=None)
        yield approving(offer, letter, token)
    yield _what_approving_does(scene.abilities)


def advising(scene: OfferContext) -> Reply:
    """For a ledger on which we may move nothing."""
    blocks = [*_opening(scene), *by_hand(scene), *_asides(scene)]
    return reply(LookedUp(scene.outlook.budget), topic(scene.request), *blocks)


def by_hand(scene: OfferContext) -> list[Block]:
    plan, abilities = scene.proposal.plans[0], scene.abilities
    givers = [name for name in plan.change.givers if name is not None]
    kinds = ((name, scene.outlook.budget.protection(name)) for name in givers)
    cautions = [
        f"That takes from {name} ({kind})." for name, kind in kinds if kind in plan.takes_from
    ]
    return [
        paragraph(f"You could do this yourself in {abilities.title}:"),
        bullets(*_details(plan, scene), *cautions, most=None),
        note(f"Nothing has changed. {abilities.why_no_moves}"),
    ]


def _what_approving_does(abilities: Abilities) -> Block:
    if abilities.moves_real_money:
        return paragraph(f"Approving moves real money in {abilities.title}.")
    where = f" in {abilities.title}" if abilities.title else ""
    return note(f"Approving only changes the budget{where}; no real money moves.")


def label(offer: Offer, letter: str) -> str:
    return str(LETTERS.index(letter) + 1) if offer.is_numbered else letter


def nothing_to_give(scene: OfferContext) -> Reply:
    request, outlook = scene.request, scene.outlook
    least, wanted = scene.abilities.smallest_move, scene.proposal.wanted
    if (request.is_a_cover or request.funded_by) and not wanted:
        text = "Nothing is left to cover."
    elif request.level and not wanted:
        text = f"It is not below {request.level}, so there is nothing to move."
    elif least and wanted and wanted < least:
        text = f"{scene.abilities.title} moves no less than {least} at a time."
    elif request.want is Want.MOVE and request.named_donors and request.way is not PlanMethod.SHARE:
        text = " ".join(_why_not(donor.place, outlook) for donor in request.named_donors)
        if title := scene.abilities.title:
            text += f" To take from it all the same, make the move in {title}."
    elif request.way in (PlanMethod.REROUTE, PlanMethod.SHARE):
        text = "The deposits have nothing to spare for that."
    else:
        text = (
            f"I can cover {outlook.budget.pool.zero} of it: no envelope holds more than it needs."
        )
    blocks = [*_opening(scene), paragraph(f"{text} Nothing has changed."), *_asides(scene)]
    return reply(LookedUp(outlook.budget), topic(request), *blocks)


def _why_not(donor: Place, outlook: Forecast) -> str:
    standing = "" if donor is None else f" {phrases.standing(donor, outlook)}"
    return f"{outlook.budget.label(donor)} has nothing to spare.{standing}"


def nothing_wrong(scene: OfferContext) -> Reply:
    name, outlook = scene.request.scope[0], scene.outlook
    text = f"Nothing is wrong in the ledger: {phrases.standing(name, outlook)}"
    if outlook.budget[name].balance < outlook.budget[name].needs:
        text += " Its share of the deposits will bring it there in time."
    example = scene.request.amount or Money.of(50, outlook.budget.pool.currency)
    choices = [f'A transfer now: "Add {example} to {name}"']
    if scene.abilities.routes_deposits:
        choices += [
            f'Routing from the next deposits: "Route {example} to {name}"',
            f'A rule for every deposit: "Add {example} per deposit to {name}"',
        ]
    wish = "Which change do you want?" if choices[1:] else "Should it have more all the same?"
    return reply(
        OpenQuestion(scene.request),
        topic(scene.request),
        paragraph(scene.preface) if scene.preface else None,
        paragraph(f"{text} {wish}"),
        bullets(*choices),
        *_asides(scene),
    )


def moved_already(scene: OfferContext) -> Reply:
    """For a ledger that shows a person's move by itself."""
    lead = f"I will not make your move again. {scene.abilities.title} now shows:"
    standings = (phrases.standing(name, scene.outlook) for name in scene.request.scope)
    return reply(
        LookedUp(scene.outlook.budget), topic(scene.request), paragraph(lead), bullets(*standings)
    )


def approving(offer: Offer, letter: str, token: str) -> Block:
    """The exact words that approve an option."""
    lacking = unallowed(offer, offer.plans[LETTERS.index(letter)])
    return command(f"APPLY {letter} {token}", *(ALLOW_LINES[kind] for kind in lacking))


def unallowed(offer: Offer, plan: Plan) -> list[Protection]:
    lacking = plan.takes_from - offer.request.modifiers.allowed
    return [kind for kind in Protection if kind in lacking]


def stands(offer: Offer, zone: tzinfo) -> str:
    until = offer.until.astimezone(zone)
    last = (offer.until - timedelta(seconds=1)).astimezone(zone)
    if last.date() != until.date():
        return f"The offer stands to the end of {phrases.weekday(last.date())}."
    return f"The offer stands until {until:%H:%M} on {phrases.weekday(last.date())}."


def topic(request: Request) -> str:
    if pay := request.pay or request.funded_by:
        return f"Pay from {pay.payer}, {phrases.day(pay.day)}"
    return "Deposit" if request.want is Want.DEPOSIT else request.primary or "Your budget"


def _opening(scene: OfferContext) -> Iterator[Block]:
    if scene.preface:
        yield paragraph(scene.preface)
    pay = scene.request.pay or scene.request.funded_by
    if pay:
        yield paragraph(_what_came(pay))
    if scene.request.want is Want.DEPOSIT and not (pay and pay.shared):
        yield paragraph(f"Here is how a deposit of {scene.proposal.wanted} would be entered.")
        last_paid = scene.outlook.budget.last_paid
        if last_paid and scene.outlook.today - last_paid <= timedelta(days=5):
            yield paragraph(
                f"A deposit was recorded on {phrases.day(last_paid)} already. This would be "
                "another."
            )
    elif scene.request.funded_by:
        budget = scene.outlook.budget
        yield paragraph(
            f"{budget.pool_name} has {budget.pool}. I would fill what is overspent first, and "
            "then what the envelopes need, the soonest due first."
        )
    elif scene.request.scope and not pay:
        yield paragraph(" ".join(_situation(scene)))
    if scene.outlook.phase is not None:
        yield paragraph(f'These figures use the phase "{scene.outlook.phase.name}".')


def _what_came(pay: Pay) -> str:
    source = f"from {pay.payer} on {phrases.day(pay.day)}"
    if not pay.shared:
        return f"{pay.worth} came in {source}."
    if not pay.worth:
        return (
            f"{pay.shared} {source} was shared out as pay, but it has since been removed or filed "
            "as something else. Taking the deposit back keeps the envelopes true."
        )
    gap = f"{abs(pay.left)} {'more' if pay.left.minor > 0 else 'less'}"
    return f"{pay.worth} came in {source}, which is {gap} than the {pay.shared} shared out for it."


def _situation(scene: OfferContext) -> Iterator[str]:
    request, proposal, outlook = scene.request, scene.proposal, scene.outlook
    name, problem = request.scope[0], proposal.problem
    problems = outlook.problems_of(name)
    for one in request.targets if request.is_a_cover else [name]:
        found = [phrases.problem(p, outlook) for p in outlook.problems_of(one)]
        yield from found or [phrases.standing(one, outlook)]
    if coming := [reroute.total for reroute in outlook.budget.reroutes if reroute.target == name]:
        yield f"An earlier plan is already rerouting {sum(coming[1:], coming[0])} to it."
    if request.want is Want.MOVED:
        yield "I will not make your move again."
        if proposal.plans and proposal.plans[0].way is PlanMethod.RECORD:
            yield "If these figures do not show it yet, I can record it."
            if problem is not None:
                yield f"{name} would then still be {problem.gap} short."
        return
    if problem is not None and len(problems) > 1:
        yield f"The options are for the {problem.gap}."
    if problem is not None and request.amount not in (None, problem.gap):
        yield f"You wrote {request.amount}; I go by the ledger."
        yield f'For your amount, reply "make it {request.amount}".'


def _details(plan: Plan, scene: OfferContext) -> list[str]:
    request, proposal, outlook = scene.request, scene.proposal, scene.outlook
    lines = plan_wording.steps(plan) + plan_wording.outcome(plan, outlook)
    if plan.way in (PlanMethod.RECORD, PlanMethod.DEPOSIT, PlanMethod.REVERSAL):
        return lines
    for name in plan.below_target:
        left = outlook.after(plan.change).budget[name]
        lines.append(f"That leaves {name} {left.needs - left.balance} below its target.")
    sources = dict.fromkeys(name for move in request.moves for name in move.sources)
    idle = [name for name in sources if name not in plan.change.givers]
    lines += [_why_not(name, outlook) for name in idle if not outlook.budget[name].spare]
    if proposal.wanted and plan.covers < proposal.wanted:
        rest = proposal.wanted - plan.covers
        is_capped = plan.covers == scene.abilities.largest_move
        limit = "the most that I may move at a time" if is_capped else "all that can be spared"
        lines.append(f"That is {limit}: {plan.covers}, which leaves {rest} to find.")
    if proposal.problem and plan.way is not PlanMethod.TRANSFER:
        lines += _lateness(plan, proposal.problem, outlook)
    if plan.way is PlanMethod.TRANSFER and request.modifiers.restore_days:
        if scene.abilities.routes_deposits:
            lines += _unpaid(plan, request.modifiers.restore_days)
        else:
            lines.append(
                f"Nothing is paid back: I cannot route deposits in {scene.abilities.title}."
            )
    return lines


def _lateness(plan: Plan, problem: Problem, outlook: Forecast) -> list[str]:
    name, after = problem.envelope, outlook.after(plan.change)
    enough = (
        problem.gap.zero if problem.trouble is ProblemKind.OVERSPENT else after.budget[name].needs
    )
    for count, payday in enumerate(plan.paydays, start=1):
        if after.after_deposits(count)[name].balance >= enough:
            return [f"{name} stays short until {phrases.day(payday)}."] * (payday > problem.by)
    return []


def _unpaid(plan: Plan, days: int) -> list[str]:
    moves = [move for move in plan.change.moves if move.source and not move.already_made]
    owed = Money.total((move.amount for move in moves), plan.covers.currency)
    paid = Money.total((reroute.total for reroute in plan.change.start), owed.currency)
    if paid >= owed:
        return []
    if not paid:
        return [f"Nothing is paid back: no deposit in the next {days} days can spare it."]
    return [f"The deposits of the next {days} days can pay back only {paid} of the {owed}."]


def _may_it(plan: Plan, lacking: list[Protection], scene: OfferContext) -> str:
    outlook, moves_real_money = scene.outlook, scene.abilities.moves_real_money
    givers = [name for name in plan.change.givers if outlook.budget.protection(name) in lacking]
    named = [f"{name} ({outlook.budget.protection(name)})" for name in givers]
    lines = "line" if len(lacking) == 1 else "lines"
    cure = f"If so, send the ALLOW {lines} with it"
    if len(givers) == 1 and not moves_real_money:
        cure += f', or reply "yes, use {givers[0]}"'
    return f"May option A take from {listed(named)}? {cure}."


def _asides(scene: OfferContext) -> Iterator[Block]:
    request, outlook = scene.request, scene.outlook
    if request.source and request.source != request.primary:
        made = [already_made(plan.change) for plan in scene.proposal.plans[:1]]
        then = outlook.after(made[0]) if made else outlook
        for problem in then.problems_of(request.source)[:1]:
            once = "once that is recorded, " if any(made) else ""
            yield paragraph(f"Related: {once}{phrases.problem(problem, then)}")
    ends = [name for move in request.moves for name in (move.target, *move.sources)]
    others = [name for name in request.scope[1:] if name not in ends]
    if any(request.want is not Want.FIX or outlook.problems_of(name) for name in others):
        yield paragraph("I take one envelope at a time, so write again about the rest.")
    if scene.also_noticed:
        severe = [p for p in outlook.problems() if p.is_severe and p.envelope not in request.scope]
        for problem in severe[:1]:
            yield paragraph(f"Also noticed: {phrases.problem(problem, outlook)}")
