"""The mail about envelopes that need cover, which opens a fix; and when such a mail is due."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from steward.core.grounds import LookedUp
from steward.core.matters import Moment, Start, State, Turn
from steward.core.money import Money
from steward.core.records import Keep, Record
from steward.core.replies import Send, reply
from steward.core.wording import listed
from steward.desks.budget import phrases
from steward.desks.budget.engine.forecast import Forecast
from steward.desks.budget.engine.plans import Plan
from steward.desks.budget.fix import covering, offer_wording
from steward.desks.budget.fix.planning import Planner
from steward.desks.budget.fix.proposals import FixProposal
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
    overshoot = excess.gap + _covered_since(warned, excess, moment)
    least = Money.of(_MUCH_WORSE_BY, warned.gap.currency)
    return excess.gap >= least and overshoot >= warned.gap + max(warned.gap.divided_up(2), least)


def _covered_since(warned: Warned, excess: Excess, moment: Moment) -> Money:
    own = moment.view.matters(FIX, topic_of(_request(excess)), only_open=False)
    # A cover of several envelopes has the topic of its first.
    fixes = {fix.id: fix for fix in (*own, moment.view.matter(warned.matter_id)) if fix}
    moved = (
        chosen(fix.state.offer, fix.state.approval).change.moved_to(excess.envelope)
        for fix in fixes.values()
        if fix.id >= warned.matter_id and isinstance(fix.state, Applied)
    )
    return Money(sum(moved), excess.gap.currency)


def warn(
    group: Sequence[Excess],
    plans: Sequence[Plan],
    outlook: Forecast,
    planner: Planner,
    moment: Moment,
) -> Start:
    offer = _offer(group, plans, outlook, planner.expiry(moment))
    can_move = planner.abilities.why_no_moves is None
    state: State = Offered(offer) if plans and can_move else Asked(offer.request, offer.until)
    subject = _subject(group, outlook)
    earlier = [_earlier(excess, moment) for excess in group]
    situations = [_situation(excess, outlook, moment) for excess in group]
    threads = {warned.thread if warned else None for warned in earlier}
    follows = threads.pop() if len(threads) == 1 else None

    def opening(own: Moment) -> Turn:
        choices = _covers(group, offer, outlook, planner.abilities, own)
        told = reply(LookedUp(outlook.budget, *group), subject, paragraph(*situations), *choices)
        thread = follows or own.matter_id
        warned = [Warned(e.envelope, _month(e, own), e.gap, own.matter_id, thread) for e in group]
        mail = Send(planner.settings.operators, told, follows=follows)
        return Turn(state, subject, [Keep(warned), mail, *planner.replacing_for(offer, own)])

    return Start(FIX, state, topic_of(offer.request), opening)


def _offer(
    group: Sequence[Excess], plans: Sequence[Plan], outlook: Forecast, until: datetime
) -> Offer:
    first, names = group[0], [excess.envelope for excess in group]
    offer = Offer(_request(first), tuple(plans), None, outlook.today, until, is_numbered=True)
    if len(group) == 1:
        return replace(offer, gap=first.gap if first.problem else None)
    request = replace(covering.cover_of(names, first.gap.currency), is_shared=True)
    return replace(offer, request=request, overspent=covering.balances_to_cover(request, outlook))


def _subject(group: Sequence[Excess], outlook: Forecast) -> str:
    first = group[0]
    if first.problem and first.is_a_bill:
        return f"{first.envelope} needs cover by {phrases.day(first.problem.by)}"
    names = listed([excess.envelope for excess in group])
    return f"{names} {'need' if group[1:] else 'needs'} cover in {outlook.today:%B}"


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


def _situation(excess: Excess, outlook: Forecast, moment: Moment) -> str:
    name, earlier = excess.envelope, _earlier(excess, moment)
    since = f" When I last wrote, the gap was {earlier.gap}." if earlier else ""
    if earlier and (covered := _covered_since(earlier, excess, moment)):
        since = f" That is after the {covered} that you moved to it when I last wrote."
    if excess.problem:
        return f"{phrases.problem(excess.problem, outlook)}{since}"
    return (
        f"{name} is on course to be about {excess.gap} over by the end of {outlook.today:%B}. "
        f"{excess.spent} has gone from it this month. {phrases.standing(name, outlook)}{since}"
    )


def _covers(
    group: Sequence[Excess], offer: Offer, outlook: Forecast, abilities: Abilities, moment: Moment
) -> list[Block]:
    if not offer.plans:
        return [_no_cover(group[0])]
    wanted = Money.total((excess.gap for excess in group), group[0].gap.currency)
    proposal = FixProposal(offer.plans, wanted, None if group[1:] else group[0].problem)
    scene = offer_wording.OfferContext(offer.request, proposal, outlook, abilities, moment.zone)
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
