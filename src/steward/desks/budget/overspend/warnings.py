"""The mail about one envelope, which opens a fix; and when such a mail is due."""

from collections.abc import Sequence
from dataclasses import dataclass

from steward.core.matters import Moment, Start, State, Turn
from steward.core.money import Money
from steward.core.records import Keep, Record
from steward.core.replies import Grounds, Send, reply
from steward.desks.budget import phrases
from steward.desks.budget.engine.outlook import Outlook
from steward.desks.budget.engine.plans import Plan, Way
from steward.desks.budget.fix import offer_wording
from steward.desks.budget.fix.planning import Planner
from steward.desks.budget.fix.proposals import Proposal
from steward.desks.budget.fix.states import FIX, Applied, Asked, Offer, Offered, chosen, topic_of
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.overspend.pace import Excess
from steward.desks.budget.requests import Request, Want
from steward.mail.document import Block, note, paragraph

_MUCH_WORSE_BY = 25


@dataclass(frozen=True, slots=True)
class Warned(Record):
    """The latest mail about an envelope. `thread` is the matter of the first one of its month."""

    envelope: str
    month: str
    gap: Money
    matter_id: int
    thread: int

    @property
    def key(self) -> str:
        return self.envelope


def is_news(excess: Excess, moment: Moment) -> bool:
    """Within a month, only if it is half as bad again, counting what was covered since."""
    warned = _earlier(excess, moment)
    if warned is None:
        return True
    overshoot = excess.gap
    for fix in moment.view.matters(FIX, topic_of(_request(excess)), only_open=False):
        if fix.id >= warned.matter_id and isinstance(fix.state, Applied):
            plan = chosen(fix.state.offer, fix.state.approval)
            overshoot += plan.covers if plan.way is Way.TRANSFER else plan.covers.zero
    least = Money.of(_MUCH_WORSE_BY, warned.gap.currency)
    return excess.gap >= least and overshoot >= warned.gap + max(warned.gap.divided_up(2), least)


def warn(
    excess: Excess, plans: Sequence[Plan], outlook: Outlook, planner: Planner, moment: Moment
) -> Start:
    request, earlier, until = _request(excess), _earlier(excess, moment), planner.expiry(moment)
    gap = excess.gap if excess.problem else None
    offer = Offer(request, tuple(plans), None, outlook.today, until, gap, is_numbered=True)
    can_move = planner.abilities.why_no_moves is None
    state: State = Offered(offer) if plans and can_move else Asked(request, until)
    subject = f"{excess.envelope} needs cover in {outlook.today:%B}"
    if excess.problem and excess.is_a_bill:
        subject = f"{excess.envelope} needs cover by {phrases.day(excess.problem.by)}"

    def opening(own: Moment) -> Turn:
        choices = _covers(excess, offer, outlook, planner.abilities, own)
        told = reply(Grounds.FACT, subject, _situation(excess, earlier, outlook), *choices)
        follows = earlier.thread if earlier else None
        thread = follows or own.matter_id
        warned = Warned(excess.envelope, _month(excess, own), excess.gap, own.matter_id, thread)
        mail = Send(planner.settings.operators, told, follows=follows)
        return Turn(state, subject, [Keep([warned]), mail, *planner.replacing(topic, own)])

    topic = topic_of(request)
    return Start(FIX, state, topic, opening)


def _request(excess: Excess) -> Request:
    """What an owner would have asked for, had they noticed first."""
    name = excess.envelope
    if excess.problem:
        return Request(Want.FIX, (name,), is_shared=True)
    return Request(Want.MOVE, (name,), target=name, amount=excess.gap, is_shared=True)


def _month(excess: Excess, moment: Moment) -> str:
    """A bill belongs to the month in which it is due, so the 1st brings no second mail about it."""
    return f"{excess.problem.by if excess.problem else moment.today:%Y-%m}"


def _earlier(excess: Excess, moment: Moment) -> Warned | None:
    warned = moment.view.record(Warned, excess.envelope)
    return warned if warned and warned.month >= _month(excess, moment) else None


def _situation(excess: Excess, earlier: Warned | None, outlook: Outlook) -> Block:
    name = excess.envelope
    since = f" When I last wrote, the gap was {earlier.gap}." if earlier else ""
    if excess.problem:
        return paragraph(f"{phrases.problem(excess.problem, outlook)}{since}")
    return paragraph(
        f"{name} is on course to be about {excess.gap} over by the end of {outlook.today:%B}. "
        f"{excess.spent} has gone from it this month. {phrases.standing(name, outlook)}{since}"
    )


def _covers(
    excess: Excess, offer: Offer, outlook: Outlook, abilities: Abilities, moment: Moment
) -> list[Block]:
    if not offer.plans:
        return [_no_cover(excess)]
    proposal = Proposal(offer.plans, excess.gap, excess.problem)
    scene = offer_wording.Scene(offer.request, proposal, outlook, abilities, moment.zone)
    if abilities.why_no_moves is not None:
        return offer_wording.by_hand(scene)
    closing = note(
        'Nothing has changed yet. Reply with an option, a change such as "just half", or '
        f'"leave it". {offer_wording.stands(offer, moment.zone)}'
    )
    return [*offer_wording.options(scene, offer, moment.token), closing]


def _no_cover(excess: Excess) -> Block:
    return paragraph(
        "There is no safe cover: all other money is protected, needed, or offered elsewhere. "
        f'To see what could give all the same, write "add {excess.gap} to {excess.envelope}".'
    )
