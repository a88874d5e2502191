"""The matter of one daily check. Each envelope that it writes about becomes a fix on offer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from steward.core.matters import Failed, Kind, Moment, Opened, Start, State, Turn, View
from steward.core.money import Money
from steward.core.records import Keep, Record
from steward.core.replies import Grounds, Send, reply
from steward.desks.budget import phrases
from steward.desks.budget.engine.outlook import Outlook, Problem, Trouble
from steward.desks.budget.engine.plans import Plan, Way
from steward.desks.budget.fix import offer_wording
from steward.desks.budget.fix.planning import Planner
from steward.desks.budget.fix.proposals import Proposal
from steward.desks.budget.fix.states import (
    FIX,
    Applied,
    Asked,
    Ended,
    Ending,
    Offer,
    Offered,
    chosen,
    topic_of,
)
from steward.desks.budget.gate.requests import Request, Want
from steward.desks.budget.ledger import BudgetRead, ReadBudget
from steward.desks.budget.overspend.covers import covers
from steward.desks.budget.overspend.pace import Excess, excesses, still_to_spend
from steward.desks.budget.triage.charges import Charge
from steward.mail.document import note, paragraph

OVERSPEND = "overspend"
_MUCH_WORSE_BY = 25


@dataclass(frozen=True, slots=True)
class Watching(State):
    pass


@dataclass(frozen=True, slots=True)
class Watched(State):
    is_open: ClassVar[bool] = False


@dataclass(frozen=True, slots=True)
class Warned(Record):
    """The latest mail about an envelope. `thread` is the first one of its month."""

    envelope: str
    month: str
    gap: Money
    matter_id: int
    thread: int

    @property
    def key(self) -> str:
        return self.envelope


def start_check() -> Start:
    return Start(OVERSPEND, Watching())


def check_kind(planner: Planner) -> Kind:
    def step(state: State, event: object, moment: Moment) -> Turn:
        match event:
            case Opened():
                return Turn(state, "The ledger is read.", [ReadBudget()])
            case BudgetRead(budget):
                warnings = _check(
                    Outlook.of(budget, planner.settings, moment.now.date()), planner, moment
                )
                return Turn(Watched(), f"Envelopes to write about: {len(warnings)}.", warnings)
            case Failed(reason):
                return Turn(Watched(), f"The ledger could not be read. {reason}")
        raise TypeError(f"The check does not expect {type(event).__name__}.")

    return Kind(OVERSPEND, step, (Watching, Watched))


def _check(outlook: Outlook, planner: Planner, moment: Moment) -> list[Start]:
    purchases = _purchases_this_month(outlook, moment.view)
    standing = [m.state.offer for m in moment.view.matters(FIX) if isinstance(m.state, Offered)]
    being_fixed = {offer.request.primary for offer in standing if not offer.is_numbered}
    news = [
        e
        for e in excesses(purchases, outlook)
        if e.envelope not in being_fixed and _is_news(e, moment)
    ]
    replaced = {excess.envelope for excess in news}
    promised = [p.change for o in standing if o.request.primary not in replaced for p in o.plans]
    expected = {
        name: coming
        for name, amounts in purchases.items()
        if (coming := still_to_spend(name, amounts, outlook)) is not None
    }
    ways = (Way.TRANSFER, Way.REROUTE) if planner.abilities.routes_deposits else (Way.TRANSFER,)
    plans = covers(news, outlook, expected, promised, moment.token, ways)
    return [_warning(excess, plans[excess.envelope], outlook, planner) for excess in news]


def _purchases_this_month(outlook: Outlook, view: View) -> dict[str, list[Money]]:
    purchases: dict[str, list[Money]] = {}
    for charge in view.records(Charge, since=outlook.today.replace(day=1)):
        if charge.day <= outlook.today and not charge.transaction.deleted:
            for line in charge.transaction.lines:
                if line.category in outlook.budget:
                    purchases.setdefault(line.category, []).append(-line.amount)
    return purchases


def _earlier(envelope: str, moment: Moment) -> Warned | None:
    warned = moment.view.record(Warned, envelope)
    return warned if warned and warned.month == f"{moment.now:%Y-%m}" else None


def _is_news(excess: Excess, moment: Moment) -> bool:
    """Within a month, only if it is half as bad again, counting what was covered since."""
    warned = _earlier(excess.envelope, moment)
    if warned is None:
        return True
    overshoot = excess.gap
    for matter in moment.view.matters(
        FIX, topic_of(Request(mentions=(excess.envelope,))), only_open=False
    ):
        if matter.id >= warned.matter_id and isinstance(matter.state, Applied):
            plan = chosen(matter.state.offer, matter.state.approval)
            overshoot += plan.covers if plan.way is Way.TRANSFER else plan.covers.zero
    worse_by = max(warned.gap.divided_up(2), Money.of(_MUCH_WORSE_BY, warned.gap.currency))
    return overshoot >= warned.gap + worse_by


def _warning(excess: Excess, plans: Sequence[Plan], outlook: Outlook, planner: Planner) -> Start:
    name, is_over = excess.envelope, excess.spent is None
    if is_over:
        request = Request(Want.FIX, (name,), is_shared=True)
    else:
        request = Request(Want.MOVE, (name,), target=name, amount=excess.gap, is_shared=True)
    subject = (
        f"{name} is {'over budget' if is_over else 'on course to go over'} in {outlook.today:%B}"
    )

    def opening(moment: Moment) -> Turn:
        earlier = _earlier(name, moment)
        lead = paragraph(_situation(excess, earlier, outlook))
        state: State
        if plans:
            problem = (
                Problem(name, Trouble.OVERSPENT, excess.gap, outlook.today) if is_over else None
            )
            scene = offer_wording.Scene(
                request, Proposal(tuple(plans), excess.gap, problem), outlook
            )
            offer = Offer(
                request,
                tuple(plans),
                None,
                outlook.today,
                planner.expiry(moment),
                excess.gap if is_over else None,
                is_numbered=True,
            )
            closing = (
                'Nothing has changed yet. Reply with an option, a change such as "just half", or '
                f'"leave it". {offer_wording.stands(offer)}'
            )
            state, blocks = (
                Offered(offer),
                [*offer_wording.options(scene, offer, moment.token), note(closing)],
            )
        else:
            text = "There is no safe cover: no unprotected envelope holds more than it needs."
            state, blocks = (
                Asked(request, planner.expiry(moment)),
                [
                    paragraph(
                        f'{text} To see what protected money could do, write "{name} is short".'
                    )
                ],
            )
        thread = earlier.thread if earlier else moment.matter_id
        warned = Warned(name, f"{moment.now:%Y-%m}", excess.gap, moment.matter_id, thread)
        mail = Send(
            planner.settings.operators,
            reply(Grounds.FACT, subject, lead, *blocks),
            follows=earlier.thread if earlier else None,
        )
        return Turn(
            state, subject, [Keep([warned]), mail, *planner.replacing(topic_of(request), moment)]
        )

    return Start(FIX, Ended(Ending.ANSWERED), topic_of(request), opening)


def _situation(excess: Excess, earlier: Warned | None, outlook: Outlook) -> str:
    name = excess.envelope
    since = f" When I last wrote, the gap was {earlier.gap}." if earlier else ""
    if excess.spent is None:
        return f"{name} is overspent by {excess.gap}.{since}"
    return (
        f"{name} is on course to be about {excess.gap} over by the end of {outlook.today:%B}. "
        f"{excess.spent} has gone from it this month. {phrases.standing(name, outlook)}{since}"
    )
