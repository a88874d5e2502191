"""The course of a work order. The resident is told only what has already happened."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import ClassVar

from steward.core.escalations import ESCALATION, Escalations, Open, Referral
from steward.core.escalations.states import Promise
from steward.core.grounds import Completed
from steward.core.joint_answers import Slot, grounded
from steward.core.late_mail import day_of_writing
from steward.core.matters import (
    Action,
    Delivered,
    MatterKind,
    Moment,
    Start,
    State,
    Tell,
    TimerFired,
    Turn,
    Undelivered,
    View,
)
from steward.core.records import Keep
from steward.core.replies import Send
from steward.desks.property.conditions import Urgency
from steward.desks.property.directory import Vendor
from steward.desks.property.reading.reader import PropertyReader
from steward.desks.property.reading.visits import Visit
from steward.desks.property.repairs import wording
from steward.desks.property.repairs.matching import defects_of
from steward.desks.property.repairs.paging import stop_paging
from steward.desks.property.repairs.participants import present_reporters
from steward.desks.property.repairs.status_updates import call_off, inform
from steward.desks.property.repairs.work_orders import (
    OPEN,
    PROGRESS,
    QUESTION,
    OrderStage,
    Photos,
    WorkOrder,
    orders_named,
)
from steward.desks.property.settings import PropertySettings
from steward.mail.compose import File
from steward.mail.document import Block, paragraph
from steward.models.labels import Model

REPAIR = "repair"

_SENDING_PATIENCE = timedelta(minutes=10)
_HURRIED_PATIENCE = timedelta(hours=4)
_AFTER_A_VISIT = timedelta(days=3)
_FORGOTTEN = "This emergency is still open, and no vendor has it."
_UNPROVED = f"{_FORGOTTEN} No verified tenant has reported it."
_MOVED_OUT = "No longer on a lease there, so they are told nothing more of this order."


@dataclass(frozen=True, slots=True)
class Working(State):
    order_id: str
    until: datetime | None = None
    """When to stop waiting for the mail server, or for the vendor."""
    slot: Slot | None = None
    tells_reporters: bool = False
    """The slot is in an answer to the team, so those who reported it get a mail of their own."""

    @property
    def due_at(self) -> datetime | None:
        return self.until


@dataclass(frozen=True, slots=True)
class Finished(State):
    is_open: ClassVar[bool] = False

    order_id: str


@dataclass(frozen=True, slots=True)
class Arrange:
    """Send the order to this vendor or, given the reason why not, to a person."""

    vendor: Vendor | str
    slot: Slot | None = None
    photos: tuple[File, ...] = ()
    tells_reporters: bool = False


@dataclass(frozen=True, slots=True)
class TellVendor:
    lines: tuple[str, ...]
    photos: tuple[File, ...] = ()
    written_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class VisitSet:
    visit: Visit
    is_now: bool = False
    others: tuple[Visit, ...] = ()
    """The further times that the vendor offers."""


@dataclass(frozen=True, slots=True)
class VisitCalledOff:
    pass


@dataclass(frozen=True, slots=True)
class Declined:
    is_the_rest: bool = False
    """They have done their part of it."""
    words: str = ""


@dataclass(frozen=True, slots=True)
class VisitRefused:
    """The resident cannot make it, and the vendor is asked for another time."""

    wanted: str
    wish: Visit | None = None
    written_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class UrgencySet:
    urgency: Urgency
    by: str


@dataclass(frozen=True, slots=True)
class Close:
    by: str


@dataclass(frozen=True, slots=True)
class Reopen:
    """Its vendor takes back their word that it is done."""

    then: VisitSet | None = None


def start(order: WorkOrder, arrange: Arrange | None) -> Start:
    def opening(moment: Moment) -> Turn:
        arranging = [Tell(moment.matter_id, arrange)] if arrange else []
        # An emergency that no vendor has must not be forgotten once its page is answered.
        until = None if arrange else moment.now + _AFTER_A_VISIT
        return Turn(Working(order.id, until), f"{order.id} is logged.", arranging)

    return Start(REPAIR, Working(order.id), order.id, opening)


def tell(order: WorkOrder, event: object, view: View) -> Tell:
    return Tell(view.matters(REPAIR, order.id, only_open=False, most=1)[0].id, event)


def patience_with(order: WorkOrder, settings: PropertySettings) -> timedelta:
    """How long its vendor has to give a date."""
    patience = timedelta(hours=settings.vendor_hours)
    is_hurried = order.urgency is not Urgency.ROUTINE or order.is_same_day
    return min(patience, _HURRIED_PATIENCE) if is_hurried else patience


@dataclass(frozen=True)
class Repairs:
    settings: PropertySettings
    escalations: Escalations
    model: Model

    @property
    def kind(self) -> MatterKind:
        return MatterKind(REPAIR, self._step, (Working, Finished))

    def _step(self, state: Working | Finished, event: object, moment: Moment) -> Turn:
        order = moment.view.record(WorkOrder, state.order_id)
        if order is None:
            raise LookupError(f"{state.order_id} is not on record.")
        vendor = wording.vendor_name(order)
        is_awaited = order.has_vendor and order.vendor is not None
        match state, event:
            case Working(), Arrange(str(why), slot, photos, tells_reporters):
                held = self._hold(
                    Working(order.id, None, slot, tells_reporters), order, why, moment, photos
                )
                kept = Keep([Photos(order.id, photos)] if photos else [])
                return replace(held, actions=[kept, *held.actions])
            case Working(), Arrange(Vendor() as chosen):
                return self._dispatch(order, chosen, event, moment)
            case Working(), Delivered(tag) if order.stage is OrderStage.SENDING and _is_to(
                order, tag
            ):
                return self._sent(state, order, moment)
            case Working(), Undelivered(tag) if is_awaited and _is_to(order, tag):
                lost = self._lost(state, order, f"My mail to {vendor} was not delivered.", moment)
                bounced = paragraph(
                    order.language.say(
                        "My mail about {order} did not reach {vendor} after all.",
                        order=order.id,
                        vendor=vendor,
                    )
                )
                was_told = order.stage is OrderStage.SENT
                told = inform(order, moment, self.settings, bounced) if was_told else []
                return replace(lost, actions=[*lost.actions, *told])
            case Working(), TimerFired() if order.stage is OrderStage.SENDING:
                why = f"My mail to {vendor} has not left yet. It will if the mail server recovers."
                return self._hold(replace(state, tells_reporters=True), order, why, moment)
            case Working(), TimerFired() if not is_awaited and not order.is_verified:
                return self._unproved_and_forgotten(order, moment)
            case Working(), TimerFired():
                lacking = "reported it done" if order.visit else "given a date"
                why = f"{vendor} has not {lacking}." if is_awaited else _FORGOTTEN
                referral = self._referral(order, why, moment)
                asking = self.escalations.refer(referral, moment.view)
                return Turn(Working(order.id), referral.why, [asking])
            case Working(), Declined(is_the_rest=True):
                why = f"{vendor} has done a part of it, and declined the rest."
                return self._lost(state, _without_a_visit(order), why, moment)
            case Working(), Declined():
                return self._lost(state, order, wording.declined(order, event.words), moment)
            case Working(), VisitRefused() if order.vendor:
                lines = wording.another_time(order, event.wanted)
                asking_again = self._step(state, TellVendor(lines, (), event.written_at), moment)
                order = replace(_without_a_visit(order), wish=event.wish)
                waiting = self._sent(state, order, moment)
                actions = [*waiting.actions, *asking_again.actions]
                return replace(waiting, reason="Another time is asked for.", actions=actions)
            case Working(), VisitSet():
                return self._scheduled(state, order, event, moment)
            case Working(), VisitCalledOff():
                told = call_off(order, moment, self.settings)
                waiting = self._sent(state, _without_a_visit(order), moment)
                return replace(
                    waiting, reason="The visit is off.", actions=[*waiting.actions, *told]
                )
            case Working(), TellVendor(lines, photos, written_at) if order.vendor:
                news = wording.to_vendor(order, *lines, dated=day_of_writing(written_at, moment))
                send = Send((order.vendor.email,), news, follows=moment.matter_id, files=photos)
                return Turn(state, "The vendor is told.", [send])
            case Working(), UrgencySet(urgency, by):
                order = replace(order, urgency=urgency, is_same_day=False)
                lines = (f"The office has changed its urgency to {urgency}.",)
                told = [Tell(moment.matter_id, TellVendor(lines))] if is_awaited else []
                return Turn(state, f"{by} has set it to {urgency}.", [Keep([order]), *told])
            case Working(), Close(by):
                return self._close(order, by, moment)
            case Finished(), Reopen(then):
                return self._reopen(order, then, moment)
            case _, Delivered() | Undelivered():
                return Turn(state, f"It changes nothing for {order.id}.")
        raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")

    def _referral(self, order: WorkOrder, why: str, moment: Moment) -> Referral:
        """The owner's answer goes to its asker, who must not pass for the tenant after leaving."""
        present = present_reporters(order, moment, self.settings)
        if not present:
            order = replace(order, standing=_MOVED_OUT, may_enter=None, entry_terms="")
        elif present[0] != order.reporters[0]:
            standing = "The first to report it has moved out, and this sender has not."
            order = replace(order, reporters=tuple(present), name="", standing=standing)
        return wording.referral(order, why, moment)

    def _unproved_and_forgotten(self, order: WorkOrder, moment: Moment) -> Turn:
        """After a flood of reports, the owner is asked about one at a time and told of the rest."""
        for matter in moment.view.matters(ESCALATION):
            if isinstance(matter.state, Open) and matter.state.referral.why == _UNPROVED:
                why = "The team has an open question about such reports already."
                return Turn(Working(order.id, moment.now + _AFTER_A_VISIT), why)
        others = [
            one.id
            for one in moment.view.records(WorkOrder, status=OPEN)
            if one.urgency is Urgency.EMERGENCY and not (one.is_verified or one.has_vendor)
            if one.id != order.id
        ]
        referral = self._referral(order, _UNPROVED, moment)
        more = [f"Other such reports that are open: {', '.join(others)}."] if others else []
        asking = self.escalations.refer(
            replace(referral, facts=(*more, *referral.facts)), moment.view
        )
        return Turn(Working(order.id), _UNPROVED, [asking])

    def _dispatch(self, order: WorkOrder, vendor: Vendor, how: Arrange, moment: Moment) -> Turn:
        actions = call_off(order, moment, self.settings)
        if order.has_vendor and order.vendor and order.vendor.email != vendor.email:
            called_off = wording.to_vendor(
                order, "It has gone to another firm. Please do not come."
            )
            actions.append(Send((order.vendor.email,), called_off))
        defects = tuple(
            replace(one, is_declined=False) for one in defects_of(order, PropertyReader(self.model))
        )
        order = replace(
            _without_a_visit(order),
            stage=OrderStage.SENDING,
            vendor=vendor,
            sent_at=None,
            defects=defects,
        )
        if not present_reporters(order, moment, self.settings):
            order = replace(order, may_enter=None, entry_terms="")  # It was a former tenant's.
        waiting = moment.view.record(Photos, order.id)
        photos = how.photos or (waiting.files if waiting else ())
        asking = wording.dispatch(order, defects, self.settings, len(photos), moment)
        actions += [
            Keep([order]),
            Send((vendor.email,), asking, files=photos, tag=vendor.email),
        ]
        state = Working(order.id, moment.now + _SENDING_PATIENCE, how.slot, how.tells_reporters)
        return Turn(state, f"{order.id} goes to {vendor.email}.", actions)

    def _sent(self, state: Working, order: WorkOrder, moment: Moment) -> Turn:
        order = replace(order, stage=OrderStage.SENT, sent_at=order.sent_at or moment.now)
        actions: list[Action] = [Keep([order])]
        told = wording.sent(order, to_a_reporter=not state.tells_reporters)
        actions += [state.slot.fill(grounded(Completed(order), told))] if state.slot else []
        if state.tells_reporters:
            actions += inform(order, moment, self.settings, wording.sent(order, is_alone=True))
        actions += self._settle(order, f"{order.id} has gone to a vendor.", moment)
        until = moment.now + patience_with(order, self.settings)
        return Turn(Working(order.id, until), "The vendor has the order.", actions)

    def _hold(
        self,
        state: Working,
        order: WorkOrder,
        why: str,
        moment: Moment,
        photos: tuple[File, ...] = (),
    ) -> Turn:
        promise = (
            Promise(state.slot, (wording.held(order, self.settings, why, moment),))
            if state.slot
            else None
        )
        referral = replace(
            self._referral(order, why, moment),
            files=() if self.settings.team_monitored else photos,
        )
        actions = [self.escalations.refer(referral, moment.view, promise)]
        if state.tells_reporters and order.stage is not OrderStage.SENDING:
            actions += inform(order, moment, self.settings, wording.logged(order, order.language))
        still_tells = state.tells_reporters and order.stage is OrderStage.SENDING
        return Turn(Working(order.id, tells_reporters=still_tells), why, actions)

    def _lost(self, state: Working, order: WorkOrder, why: str, moment: Moment) -> Turn:
        """The order is without a vendor again."""
        told = call_off(order, moment, self.settings)
        order = replace(_without_a_visit(order), stage=OrderStage.LOGGED)
        held = self._hold(state, order, why, moment)
        return replace(held, actions=[Keep([order]), *held.actions, *told])

    def _scheduled(
        self, state: Working, order: WorkOrder, set_: VisitSet, moment: Moment, *first: Block
    ) -> Turn:
        visit, day, is_changed = set_.visit.words(), set_.visit.day, bool(order.visit)
        if visit == order.visit and not set_.is_now:
            return Turn(state, "The resident has this date already.")
        order = replace(
            order,
            stage=OrderStage.SCHEDULED,
            visit=visit,
            visit_day=day,
            hours=set_.visit,
            wish=None,
        )
        news = wording.coming(order, is_changed=is_changed, is_now=set_.is_now)
        news += f" {wording.or_else(order, set_.others)}" if set_.others else ""
        closing = paragraph(order.language.say("If that does not suit, reply here."))
        told = inform(order, moment, self.settings, *first, paragraph(news), closing)
        if order.may_enter and order.vendor and not present_reporters(order, moment, self.settings):
            to, order = order.vendor.email, replace(order, may_enter=None, entry_terms="")
            lapsed = wording.to_vendor(order, "The resident has changed.", wording.entry(order))
            told.append(Send((to,), lapsed, follows=moment.matter_id))
        until = moment.instant(day, moment.local(moment.now).time()) + _AFTER_A_VISIT
        settled = self._settle(order, f"{order.id} has a date.", moment)
        return Turn(Working(order.id, until), news, [Keep([order]), *told, *settled])

    def _close(self, order: WorkOrder, by: str, moment: Moment) -> Turn:
        vendor = order.vendor if order.has_vendor else None
        by_vendor = by == wording.vendor_name(order)
        closed = replace(order, stage=OrderStage.CLOSED, closed_at=moment.now, closed_by=by)
        actions: list[Action] = [Keep([closed])]
        has_been = order.visit_day is not None and order.visit_day < moment.today
        if vendor and not by_vendor and not has_been:
            news = wording.to_vendor(order, "It is closed, so no further visit is needed.")
            actions.append(Send((vendor.email,), news, follows=moment.matter_id))
        told = wording.closed(order, by, self.settings)
        actions += inform(order, moment, self.settings, *told, but_for=by)
        actions += self.escalations.settle(
            moment.view, f"{order.id} is closed.", lambda one: _ends_with(order, one, moment.view)
        )
        actions += stop_paging(order.id, by, moment.view) if by in self.settings.trusted else []
        return Turn(Finished(order.id), f"{order.id} is closed by {by}.", actions)

    def _reopen(self, order: WorkOrder, then: VisitSet | None, moment: Moment) -> Turn:
        defects = tuple(replace(one, is_done=False) for one in order.defects)
        order = replace(_without_a_visit(order), closed_at=None, closed_by="", defects=defects)
        state, news = Working(order.id), wording.reopened(order)
        if then:
            return self._scheduled(state, order, then, moment, news)
        waiting = self._sent(state, order, moment)
        told = inform(order, moment, self.settings, news)
        return replace(waiting, reason="It is open again.", actions=[*waiting.actions, *told])

    def _settle(self, order: WorkOrder, how: str, moment: Moment) -> Sequence[Action]:
        """Only the escalations that ask for the order to be arranged, not questions beside it."""
        return self.escalations.settle(moment.view, how, lambda one: one.about == (order.id,))


def _without_a_visit(order: WorkOrder) -> WorkOrder:
    return replace(order, visit="", visit_day=None, hours=None, wish=None)


def _ends_with(order: WorkOrder, referral: Referral, view: View) -> bool:
    """Whether nothing is left of an escalation once this order is closed."""
    about = referral.about
    if order.id not in about or QUESTION in about:
        return False
    others = (one for one in orders_named(about, view) if one.id != order.id)
    return about == (order.id,) or (PROGRESS in about and not any(one.is_open for one in others))


def _is_to(order: WorkOrder, address: str) -> bool:
    return order.vendor is not None and order.vendor.email == address
