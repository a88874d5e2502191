"""The step of a fix. Its second half is here: approval, the write, and what may come after."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from steward.core.grounds import LookedUp
from steward.core.matters import Failed, MatterKind, Moment, Opened, State, TimerFired, Turn
from steward.core.replies import Origin, Reply
from steward.desks.budget import phrases
from steward.desks.budget.envelopes import Budget, Place
from steward.desks.budget.fix import notices, settling
from steward.desks.budget.fix.offer_wording import label, unallowed
from steward.desks.budget.fix.planning import Planner, is_undone, start_fix
from steward.desks.budget.fix.proposals import beyond, staleness
from steward.desks.budget.fix.states import (
    FIX,
    LETTERS,
    STATES,
    Applied,
    Applying,
    Approved,
    Asked,
    Cancelled,
    Checking,
    Ended,
    FixEnding,
    Offer,
    Offered,
    Planning,
    Replaced,
    Revised,
    Settling,
    Unclear,
    UndoAsked,
    Undoing,
    Verifying,
    chosen,
    offer_in,
)
from steward.desks.budget.ledger import (
    BudgetRead,
    NotSettled,
    ReadBudget,
    WriteChange,
    WriteStopped,
    Written,
)
from steward.desks.budget.owners import called
from steward.desks.budget.partner_updates import remember_change
from steward.desks.budget.pay import allocation
from steward.desks.budget.pay.filing import filing_as_income
from steward.desks.budget.requests import Request, Want

_WHY_IT_IS_OVER = {
    FixEnding.ANSWERED: "There is no offer in this thread.",
    FixEnding.CANCELLED: "That offer was cancelled. Ask again for a fresh one.",
    FixEnding.REPLACED: "A newer offer for that envelope replaced it. Ask again for another.",
    FixEnding.EXPIRED: "That offer has expired. Ask again for a fresh one.",
    FixEnding.FAILED: "That offer ended when its change failed. Check the ledger, then ask again.",
}


def fix_kind(planner: Planner) -> MatterKind:
    return MatterKind(FIX, _Fix(planner).step, STATES)


@dataclass(frozen=True, slots=True)
class _Fix:
    planner: Planner

    def step(self, state: State, event: object, moment: Moment) -> Turn:
        if isinstance(state, Offered) and moment.now >= state.offer.until:
            state = Ended(FixEnding.EXPIRED, state.offer)  # Whether or not its timer has fired yet.
        match state, event:
            case Planning(), Opened():
                return self.planner.opened(state, moment)
            case Planning(request, origin), BudgetRead(budget):
                if why := self._in_the_way(request.scope[:1], moment):
                    answer = notices.unchanged(
                        LookedUp(state), f"{why} Ask again once I have told you that it has."
                    )
                    return _say(Ended(FixEnding.ANSWERED), origin, answer)
                return self.planner.read(state, budget, moment)
            case Planning(origin=origin), Failed() as failed:
                return _say(Ended(FixEnding.ANSWERED), origin, phrases.unreadable_ledger(failed))
            case Checking(offer, approval) | Applying(offer, approval), BudgetRead(budget):
                return self._check(offer, approval, budget, moment)
            case Checking(offer, approval), Failed() as failed:
                return _say(Offered(offer), approval.origin, phrases.unreadable_ledger(failed))
            case Applying(), Written() as written:  # Say it is done only once it is.
                return self._confirm(state, written, moment)
            case Applying(), NotSettled() as news:
                return settling.started(state, news, moment, self._ledger, self._others(state))
            case Applying(offer, approval), WriteStopped(reason=reason) as stop:
                told = notices.stopped(chosen(offer, approval).change, stop)
                mail = approval.origin.answer(told, also=self._others(state))
                return Turn(Ended(FixEnding.FAILED, offer), reason, [mail])
            case Applying(), Failed() as failed if self.planner.abilities.moves_real_money:
                return self._transfer_failed(state, failed)
            case Settling(offer, approval), _ if not self.planner.abilities.moves_real_money:
                why = "This desk was moved to another ledger while the transfer was under way."
                return _say(
                    Ended(FixEnding.FAILED, offer),
                    approval.origin,
                    notices.fate_unknown(offer, why),
                )
            case Settling(), _:
                return settling.meanwhile(state, event, moment, self._ledger)
            case Applying() as applying, Failed(reason):
                return Turn(Verifying(applying, reason), "The write failed.", [ReadBudget()])
            case Verifying(applying, failure), BudgetRead() as read:
                return self._after_failure(applying, failure, read, moment)
            case Verifying(Applying(offer, approval), failure), Failed():
                return _say(
                    Ended(FixEnding.FAILED, offer),
                    approval.origin,
                    notices.fate_unknown(offer, failure),
                )
            case _, Revised() as revised:
                return _revise(state, revised)
            case Offered(offer), _:
                return _on_offer(offer, event, moment)
            case Applied(), UndoAsked() as asked:
                return self._undo(state, asked, moment)
            case Applied(), Approved(origin) | Cancelled(origin) | Unclear(origin):
                undone = is_undone(moment.token, moment)
                return _say(state, origin, notices.applied_already(state, moment, is_undone=undone))
            case Asked(), Cancelled(origin):
                return _cancel(None, origin)
            case Asked(), TimerFired():
                return Turn(Ended(FixEnding.ANSWERED), "The question was left unanswered.")
            case Ended(FixEnding.EXPIRED, Offer() as offer), Approved(origin):
                return _offer_afresh(offer, origin, "That offer had expired")
            case Ended(how), Approved(origin) | Cancelled(origin) | Unclear(origin):
                return _say(state, origin, notices.unchanged(LookedUp(state), _WHY_IT_IS_OVER[how]))
            case Ended(), UndoAsked(origin):
                return _say(
                    state,
                    origin,
                    notices.unchanged(LookedUp(state), "That offer was never applied."),
                )
            case Ended(how), TimerFired() | Replaced():
                return Turn(state, f"The offer has {how}.")
        raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")

    def _check(self, offer: Offer, approval: Approved, budget: Budget, moment: Moment) -> Turn:
        plan = chosen(offer, approval)
        if waiting := self._in_the_way(plan.change.paid, moment):
            answer = notices.unchanged(
                LookedUp(offer), f"{waiting} Approve this again once it has."
            )
            return _say(Offered(offer), approval.origin, answer)
        why = staleness(offer, plan, self.planner.outlook(budget, offer.request, moment))
        why = beyond(self.planner.abilities, plan) or why
        why = allocation.overtaken(offer.request, moment) or why
        if moment.now >= offer.until:
            why = "the offer expired while the ledger could not be reached"
        if offer.undoing is not None and is_undone(offer.undoing.token, moment):
            why = "it has been undone already"
        if why is not None:
            preface = f"That plan no longer fits, since {why}"
            return _offer_afresh(offer, approval.origin, preface)
        applying = Applying(offer, approval, budget)
        return Turn(applying, "The plan still fits.", [WriteChange(plan.change, budget)])

    def _confirm(self, state: Applying, read_back: Written | BudgetRead, moment: Moment) -> Turn:
        offer, origin = state.offer, state.approval.origin
        applied = Applied(offer, state.approval, state.before, moment.now)
        others = self._others(state)
        outlook = self.planner.outlook(read_back.budget, offer.request, moment)
        asker = called(origin.sender, moment.view) if others or origin.copied else None
        done = notices.confirmation(applied, read_back, outlook, moment.token, asker)
        wanted = offer.undoing.then if offer.undoing else None
        then = [start_fix(Planning(wanted, origin))] if wanted else []
        mail = origin.answer(done, also=others)
        news = remember_change(applied, mail.to, self.planner.settings, moment)
        kept = allocation.keeping(offer, moment)
        filed = filing_as_income(offer.request.pay, moment.view)
        return Turn(applied, "The change was read back.", [*kept, *filed, mail, news, *then])

    def _in_the_way(self, places: Sequence[Place], moment: Moment) -> str | None:
        """A transfer whose answer was lost may be on its way too."""
        if not self.planner.abilities.moves_real_money:
            return None
        return settling.in_the_way(places, moment.view, but=moment.matter_id, stage=Applying)

    def _others(self, state: Applying) -> list[str]:
        """Who hears of the outcome, besides the one who approved."""
        settings, offer = self.planner.settings, state.offer
        return [
            owner
            for owner in settings.owners_besides(state.approval.origin.sender)
            if offer.request.is_shared or settings.same_owner(owner, offer.asker or "")
        ]

    @property
    def _ledger(self) -> str:
        return self.planner.abilities.title or "the ledger"

    def _transfer_failed(self, state: Applying, failed: Failed) -> Turn:
        """Balances prove nothing here: a card may have been used, or money be on its way."""
        offer, origin = state.offer, state.approval.origin
        if not failed.in_doubt:
            return _say(Offered(offer), origin, notices.unchanged(LookedUp(failed), failed.reason))
        if isinstance(state, Settling):
            return Turn(state, f"It will be looked at again. {failed.reason}")
        return _say(
            Ended(FixEnding.FAILED, offer), origin, notices.fate_unknown(offer, failed.reason)
        )

    def _after_failure(
        self, state: Applying, failure: str, read: BudgetRead, moment: Moment
    ) -> Turn:
        budget = read.budget
        change, origin = chosen(state.offer, state.approval).change, state.approval.origin
        if change.sees_the_same_in(change.made_on(state.before), budget):
            return self._confirm(state, read, moment)
        is_untouched = change.sees_the_same_in(state.before, budget)
        after = Offered(state.offer) if is_untouched else Ended(FixEnding.FAILED, state.offer)
        return _say(after, origin, notices.write_failed(change, state.before, budget, failure))

    def _undo(self, applied: Applied, asked: UndoAsked, moment: Moment) -> Turn:
        if applied.offer.undoing is not None:
            return _say(
                applied,
                asked.origin,
                notices.unchanged(LookedUp(applied), "That has been undone already."),
            )
        days = self.planner.settings.offer_days
        if self.planner.abilities.moves_real_money:
            preface = "Undoing that moves real money, so it needs your approval."
        elif moment.now > applied.at + timedelta(days=days) or not asked.is_certain:
            preface = f"This would undo the change of {phrases.day(moment.day_of(applied.at))}."
        else:
            preface = None
        if preface and asked.then:
            preface += " Once it is undone, I will offer the plan that you now ask for."
        change = chosen(applied.offer, applied.approval).change
        undoing = Undoing(moment.token, change, applied.before, asked.then)
        planning = Planning(Request(), asked.origin, preface, undoing, is_approved=preface is None)
        return Turn(applied, "An undo was asked for.", [start_fix(planning)])


def _on_offer(offer: Offer, event: object, moment: Moment) -> Turn:
    state, token = Offered(offer), moment.token
    match event:
        case Approved(origin, letter) if letter not in LETTERS[: len(offer.plans)]:
            why = f"That offer has no option {label(offer, letter)}."
            return _say(state, origin, notices.how_to_approve(offer, moment, why))
        case Approved(origin, letter, allowed):
            if set(unallowed(offer, chosen(offer, event))) - allowed:
                return _say(state, origin, notices.needs_allowing(offer, event, token))
            return Turn(Checking(offer, event), f"Option {letter} was approved.", [ReadBudget()])
        case Cancelled(origin):
            return _cancel(offer, origin)
        case Unclear(origin, why):
            return _say(state, origin, notices.how_to_approve(offer, moment, why))
        case UndoAsked(origin):
            why = "That offer has not been applied, so there is nothing to undo."
            return _say(state, origin, notices.how_to_approve(offer, moment, why))
        case Replaced():
            return Turn(Ended(FixEnding.REPLACED, offer), "A newer offer replaced this one.")
    raise TypeError(f"An offer does not expect {type(event).__name__}.")


def _revise(state: State, revised: Revised) -> Turn:
    """An offer that stands is ended by its successor, and only if there comes to be one."""
    preface = None
    if revised.beside_apply:
        preface = "A plan never changes after it was shown, so I applied nothing. This is new."
    offer = offer_in(state)
    request = revised.request
    if offer and request.want is Want.DEPOSIT:  # It is still about the same money.
        was = offer.request
        request = replace(
            request, pay=was.pay, is_more_pay=was.is_more_pay, is_shared=was.is_shared
        )
    planning = Planning(request, revised.origin, preface, offer.undoing if offer else None)
    after = Ended(FixEnding.ANSWERED) if isinstance(state, Asked) else state
    if isinstance(state, Offered) and request.primary != state.offer.request.primary:
        after = Ended(FixEnding.CANCELLED, offer)  # It was for the wrong envelope.
    return Turn(after, "The reply changes the request.", [start_fix(planning)])


def _offer_afresh(offer: Offer, origin: Origin, why: str) -> Turn:
    planning = Planning(offer.request, origin, f"{why}, so I applied nothing.", offer.undoing)
    return Turn(Ended(FixEnding.REPLACED, offer), f"{why}.", [start_fix(planning)])


def _cancel(offer: Offer | None, origin: Origin) -> Turn:
    ended = Ended(FixEnding.CANCELLED, offer)
    return _say(ended, origin, notices.cancelled(ended))


def _say(state: State, origin: Origin, answer: Reply) -> Turn:
    """The reply's first line is the reason."""
    return Turn(state, answer.blocks[0].lines[0], [origin.answer(answer)])
