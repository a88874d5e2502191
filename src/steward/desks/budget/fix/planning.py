"""The first half of a fix: from a request to a question, an offer, or the news that none is due."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from steward.core.grounds import LookedUp
from steward.core.matters import Action, Moment, Start, Tell, Turn
from steward.core.replies import Reply
from steward.core.wording import listed
from steward.desks.budget.deposits import day_in_month
from steward.desks.budget.engine.forecast import Forecast
from steward.desks.budget.engine.plans import Plan, PlanMethod
from steward.desks.budget.engine.reversal import obstacle, reversal
from steward.desks.budget.envelopes import Budget, Protection
from steward.desks.budget.fix import covering, notices, offer_wording, questions
from steward.desks.budget.fix.proposals import FixProposal, already_made, beyond, propose
from steward.desks.budget.fix.states import (
    FIX,
    Applied,
    Applying,
    Approved,
    Asked,
    Ended,
    FixEnding,
    Offer,
    Offered,
    Planning,
    Replaced,
    Undoing,
    topic_of,
)
from steward.desks.budget.ledger import Abilities, ReadBudget, WriteChange, envelope_names
from steward.desks.budget.pay import allocation
from steward.desks.budget.pay.matching import Payroll
from steward.desks.budget.requests import Request, Want
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.spending import outlook_on, with_habits


def start_fix(planning: Planning) -> Start:
    return Start(FIX, planning, topic_of(planning.request, planning.undoing))


def is_undone(token: str, moment: Moment) -> bool:
    """Whether another matter has taken this fix back, or is doing so."""
    undos = moment.view.matters(FIX, f"undo:{token}", only_open=False)
    return any(isinstance(m.state, Applying | Applied) for m in undos if m.id != moment.matter_id)


@dataclass(frozen=True, slots=True)
class Planner:
    settings: BudgetSettings
    abilities: Abilities

    def outlook(self, budget: Budget, request: Request, moment: Moment) -> Forecast:
        # A deposit is always shared out by the phase in force, whichever one is asked about.
        phase = None if request.want is Want.DEPOSIT else request.modifiers.phase
        outlook = outlook_on(budget, self.settings, moment, phase)
        return replace(outlook, overdue=request.primary if request.is_overdue else None)

    def expiry(self, moment: Moment) -> datetime:
        """Budgets are kept by the month, so a plan does not outlive the one that it was made in."""
        first = day_in_month(1, moment.today, 1)
        return min(self._lapse(moment), moment.instant(first))

    def replacing(self, topic: str, moment: Moment) -> Sequence[Action]:
        rivals = [m for m in moment.view.matters(FIX, topic) if m.id != moment.matter_id]
        return [Tell(rival.id, Replaced()) for rival in rivals if isinstance(rival.state, Offered)]

    def replacing_pay(self, request: Request, moment: Moment) -> Sequence[Action]:
        """An offer that began as an owner's word of pay has that topic, and not its paycheck's."""
        return [
            Tell(rival.id, Replaced())
            for rival in moment.view.matters(FIX)
            if rival.id != moment.matter_id and isinstance(rival.state, Offered)
            if (pay := rival.state.offer.request.pay) and request.pay and pay.id == request.pay.id
        ]

    def replacing_for(self, offer: Offer, moment: Moment) -> Sequence[Action]:
        """A cover of several envelopes replaces the offers for each of them."""
        requests = offer.request.moves if offer.request.is_a_cover else (offer.request,)
        topics = dict.fromkeys(topic_of(request, offer.undoing) for request in requests)
        return [action for topic in topics for action in self.replacing(topic, moment)]

    def opened(self, state: Planning, moment: Moment) -> Turn:
        request, names = state.request, envelope_names(moment.view)
        if state.undoing is None:
            if refusal := self._refusal(request):
                return self._answered(state, refusal, notices.unchanged(LookedUp(state), refusal))
            asking = questions.question_on(request, names, self.settings.currency, self.abilities)
            if asking is not None:
                return self._asked(state, asking, "The request lacks something.", moment)
        return Turn(state, "The ledger is read.", [ReadBudget()])

    def read(self, state: Planning, budget: Budget, moment: Moment) -> Turn:
        request, outlook = state.request, self.outlook(budget, state.request, moment)
        if state.undoing is not None:
            return self._undo(state, state.undoing, outlook, moment)
        if gone := [name for name in request.scope if name not in budget]:
            why = f"{gone[0]} is no longer in the ledger."
            return self._answered(state, why, notices.unchanged(LookedUp(state), why))
        if request.want is Want.DEPOSIT:
            payroll = Payroll(moment.view, moment.today)
            request = allocation.with_its_paycheck(request, payroll)
            state = replace(state, request=request)
            if request.pay and not request.pay.left:
                why = allocation.nothing_left(request.pay)
                return self._answered(state, why, notices.unchanged(LookedUp(state), why))
            if earlier := allocation.repeated(request, payroll, moment.today):
                more = replace(state, request=replace(request, is_more_pay=True, is_a_guess=True))
                question = allocation.asking_if_it_is_more(earlier)
                return self._asked(more, question, "That pay is recorded already.", moment)
        else:
            request = covering.as_one_cover(request, outlook, self.abilities)
            state, outlook = replace(state, request=request), with_habits(outlook, moment.view)
        proposal = propose(request, outlook, self.abilities, moment.token)
        scene = self._scene(state, proposal, outlook, moment)
        if proposal.wanted is None and request.want in (Want.MOVE, Want.DEPOSIT):
            return self._asked(state, questions.how_much(request), "No amount is known.", moment)
        if proposal.wanted is None and request.want is Want.MOVED and self.abilities.title:
            answer = offer_wording.moved_already(scene)
            return self._answered(state, "The move is the ledger's to show.", answer)
        if proposal.wanted is None:
            answer = offer_wording.nothing_wrong(scene)
            return self._asked(state, answer, f"{request.primary} has no problem.", moment)
        if not proposal.plans:
            answer = offer_wording.nothing_to_give(scene)
            return self._answered(state, "Nothing can be spared.", answer)
        return self._offered(state, scene, moment)

    def _undo(self, state: Planning, undoing: Undoing, outlook: Forecast, moment: Moment) -> Turn:
        budget = outlook.recorded
        change = reversal(undoing.change, budget)
        if is_undone(undoing.token, moment):
            why = "That has been undone already."
            return self._answered(state, why, notices.unchanged(LookedUp(state), why))
        if hindrance := obstacle(change, budget, undoing.before):
            why = f"I cannot undo that: {hindrance}."
            return self._answered(state, why, notices.unchanged(LookedUp(state), why))
        plan = Plan(PlanMethod.REVERSAL, change, budget.pool.zero, pool_name=budget.pool_name)
        if self.abilities.why_no_moves is None and (limit := beyond(self.abilities, plan)):
            why = f"I cannot undo that: {limit}."
            return self._answered(state, why, notices.unchanged(LookedUp(state), why))
        proposal = FixProposal((plan,))
        if not state.is_approved:
            return self._offered(state, self._scene(state, proposal, outlook, moment), moment)
        applying = Applying(
            self._offer(state, proposal, budget, moment), Approved(state.origin, "A"), budget
        )
        actions = [
            WriteChange(change, budget),
            *self.replacing(topic_of(state.request, undoing), moment),
        ]
        return Turn(applying, "The balances allow the undo.", actions)

    def _refusal(self, request: Request) -> str | None:
        phase, known = request.modifiers.phase, list(self.settings.phases)
        if phase is not None and self.settings.phase_named(phase) is None:
            choice = f"The phases are: {listed(known)}." if known else "None is set up."
            return f'There is no phase called "{phase}". {choice}'
        needs_routing = request.want is Want.DEPOSIT or request.way in (
            PlanMethod.REROUTE,
            PlanMethod.SHARE,
        )
        if needs_routing and not self.abilities.routes_deposits:
            return (
                f"I cannot record or route deposits in {self.abilities.title}. Once the money is "
                "there, you can ask me to add some of it to an envelope."
            )
        return None

    def _scene(
        self, state: Planning, proposal: FixProposal, outlook: Forecast, moment: Moment
    ) -> offer_wording.OfferContext:
        return offer_wording.OfferContext(
            state.request,
            proposal,
            outlook,
            self.abilities,
            moment.zone,
            state.preface,
            self.settings.also_noticed,
        )

    def _offer(
        self, state: Planning, proposal: FixProposal, budget: Budget, moment: Moment
    ) -> Offer:
        recorded = already_made(proposal.plans[0].change).paid
        return Offer(
            state.request,
            proposal.plans,
            state.origin.sender,
            moment.today,
            self.expiry(moment),
            proposal.problem.gap if proposal.problem else None,
            state.undoing,
            tuple((name, budget.balance(name)) for name in recorded if name is not None),
            protected=tuple(
                name
                for name in proposal.plans[0].change.givers
                if name is not None and budget.protection(name) is not Protection.NONE
            ),
        )

    def _offered(self, state: Planning, scene: offer_wording.OfferContext, moment: Moment) -> Turn:
        if self.abilities.why_no_moves is not None:
            advice = offer_wording.advising(scene)
            return self._answered(state, "The ledger makes no moves.", advice)
        offer = self._offer(state, scene.proposal, scene.outlook.recorded, moment)
        offer = replace(offer, overspent=covering.balances_to_cover(state.request, scene.outlook))
        mail = state.origin.answer(offer_wording.offering(scene, offer, moment.token))
        replacing = self.replacing_for(offer, moment)
        if state.request.pay:
            replacing = self.replacing_pay(state.request, moment)
        ways = ", ".join(plan.way for plan in offer.plans)
        return Turn(Offered(offer), f"On offer: {ways}.", [mail, *replacing])

    def _asked(self, state: Planning, question: Reply, reason: str, moment: Moment) -> Turn:
        request = state.request
        if request.want is Want.MOVED and not self.abilities.records_outside_moves:
            request = replace(request, want=Want.FIX, source=None, amount=None)
        return Turn(Asked(request, self._lapse(moment)), reason, [state.origin.answer(question)])

    def _answered(self, state: Planning, reason: str, answer: Reply) -> Turn:
        return Turn(Ended(FixEnding.ANSWERED), reason, [state.origin.answer(answer)])

    def _lapse(self, moment: Moment) -> datetime:
        return moment.now + timedelta(days=self.settings.offer_days)
