"""The property desk's items: emergencies, escalations and orders with no vendor."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from steward.core.errors import BadInput
from steward.core.escalations import ESCALATION, Escalations, Open, Referral, Reminded, queue_items
from steward.core.local_time import Present
from steward.core.matters import Action, Matter, Snapshot, Tell, View
from steward.core.queue.items import (
    ActionOption,
    Handling,
    ItemType,
    QueueInstruction,
    QueueItem,
    QueueSupplier,
    Verb,
    actions_of,
)
from steward.core.wording import listed
from steward.desks.property.conditions import Urgency
from steward.desks.property.directory import Tenant, Vendor
from steward.desks.property.reading import acts
from steward.desks.property.reading.reader import PropertyReader
from steward.desks.property.reading.staff import calls_us
from steward.desks.property.repairs import steps, wording
from steward.desks.property.repairs.paging import PAGE, Acknowledged, Paging
from steward.desks.property.repairs.participants import present_reporters
from steward.desks.property.repairs.work_orders import OPEN, WorkOrder, vendor_for
from steward.desks.property.settings import PropertySettings
from steward.desks.property.staff.vendors import vendor_meant
from steward.desks.property.staff.work_order_commands import is_in_hand
from steward.models.labels import Model

_PAGED = frozenset([Urgency.EMERGENCY, Urgency.URGENT])
"""A referral that was made for a page has one of these among its subjects."""
_FOR_STEWARD = (acts.Aside, acts.Mine, acts.Dispatch, acts.PassOn, acts.Policy, acts.Forget)
_OF_AN_ORDER = (Verb.VENDOR, Verb.ANSWER, Verb.URGENCY, Verb.CLOSE)


@dataclass(slots=True)
class _Case:
    """An order with all that waits about it, which is one item."""

    order: WorkOrder
    pages: list[tuple[int, Referral]] = field(default_factory=list)
    asked: list[tuple[int, Open]] = field(default_factory=list)

    @property
    def waiting(self) -> list[tuple[int, Referral]]:
        return [*((id_, state.referral) for id_, state in self.asked), *self.pages]

    @property
    def sort(self) -> ItemType:
        is_paged = self.pages or any(_PAGED & {*one.referral.about} for _, one in self.asked)
        if is_paged or self.order.urgency is Urgency.EMERGENCY:
            return ItemType.EMERGENCY
        return ItemType.ESCALATION if self.order.has_vendor else ItemType.ORDER


@dataclass(frozen=True)
class PropertyQueue(QueueSupplier):
    settings: PropertySettings
    escalations: Escalations
    model: Model

    def team(self, view: View) -> Mapping[str, str]:
        return self.escalations.names

    def names(self, view: View) -> Mapping[str, tuple[str, str]]:
        return {
            **{one.email: (one.name or one.email, "") for one in view.records(Vendor) if one.email},
            **{t.email: (t.name or t.email, t.unit) for t in view.records(Tenant) if t.email},
            **{address: (name, "") for address, name in self.team(view).items()},
        }

    def items(self, view: View, present: Present) -> Iterator[QueueItem]:
        orders = {order.id: order for order in view.records(WorkOrder, status=OPEN)}
        cases, questions = _sorted_out(orders, view)
        is_unasked = any(not case.waiting for case in cases.values())
        repairs = view.matter_ids(steps.REPAIR) if is_unasked else {}
        for case in cases.values():
            yield _item_of(case, repairs.get(case.order.id), present)
        for matter_id, state in questions:
            asked = state.referral
            sort = ItemType.EMERGENCY if Urgency.EMERGENCY in asked.about else ItemType.ESCALATION
            yield queue_items.item_of(matter_id, state, sort, next(_order_ids(asked), ""))

    def choices(self, item: QueueItem, verb: Verb, view: View) -> Sequence[ActionOption]:
        if verb is Verb.URGENCY:
            return [ActionOption(one.value, one.capitalize()) for one in Urgency]
        order = view.record(WorkOrder, item.order) if verb is Verb.VENDOR else None
        if order is None:
            return []
        able = (one for one in view.records(Vendor) if one.email)
        ranked = sorted(able, key=lambda one: (one.trade is not order.trade, one.rank, one.name))
        firms: dict[str, ActionOption] = {}
        for one in ranked:
            firms.setdefault(
                one.email, ActionOption(one.email, f"{one.name or one.email} ({one.trade})")
            )
        return list(firms.values())

    def handle(
        self, item: QueueItem, wanted: QueueInstruction, view: View, present: Present
    ) -> Handling:
        answered = f"Your answer for {item.name} is recorded."
        if item.id == item.order and (order := view.record(WorkOrder, item.order)):
            case = _sorted_out({order.id: order}, view)[0][order.id]
            return self._handle_order(case, item, wanted, Snapshot(present.now, present.zone, view))
        matter = view.matter(item.matter_id)
        if matter and isinstance(matter.state, Open):
            event = queue_items.event_for(wanted, matter.state)
            sentence = {
                Verb.CLOSE: f"The question from {item.name} is closed, with no answer sent.",
                Verb.APPROVE: f"The words for {item.name} are approved.",
            }.get(wanted.verb, answered)
            return Handling(sentence, [Tell(matter.id, event)])
        asked = Referral(
            view.origin_of(item.mail_id or 0),
            item.name,
            "Steward left this mail to the team.",
            f"{item.name} asks: {item.subject}",
            item.words or item.subject,
            item.why,
            item.since,
        )
        message = queue_items.message_of(wanted)
        return Handling(answered, [self.escalations.answer(asked, message)])

    def reminded(self, item: QueueItem, view: View) -> Sequence[Action]:
        matter = view.matter(item.matter_id)
        return [Tell(matter.id, Reminded())] if matter and isinstance(matter.state, Open) else []

    def meant_for_steward(self, words: str, item: QueueItem) -> bool:
        reading = PropertyReader(self.model).read("asked", "", words, item.name.casefold().split())
        return calls_us(words) or reading.has(*_FOR_STEWARD)

    def _handle_order(
        self, case: _Case, item: QueueItem, wanted: QueueInstruction, at: Snapshot
    ) -> Handling:
        """Whoever does anything about an order has seen it, so its pages stop."""
        order, by = case.order, wanted.by.sender
        seen: list[Action] = [
            Tell(id_, Acknowledged(by, order.id))
            for id_, _ in case.pages
            if not _is_overtaken(wanted, at.view.matter(id_))
        ]
        taken = replace(wanted, verb=Verb.ACKNOWLEDGE, value="")
        notes = [(state, queue_items.event_for(taken, state), id_) for id_, state in case.asked]
        every = [Tell(id_, note) for _, note, id_ in notes]
        of_pages = [Tell(id_, note) for one, note, id_ in notes if _PAGED & {*one.referral.about}]
        stopped = " The pages have stopped." if seen else ""
        match wanted.verb:
            case Verb.ACKNOWLEDGE:
                stays = " It stays on the list until it has a vendor or is closed."
                rest = stays if order.is_open and not order.has_vendor else ""
                return Handling(f"You have {order.id} in hand.{stopped}{rest}", [*every, *seen])
            case Verb.CLOSE:
                closing = steps.tell(order, steps.Close(by), at.view)
                return Handling(f"{order.id} is closed.{stopped}", [*of_pages, *seen, closing])
            case Verb.ANSWER:
                answering = self._answer(case, wanted, at)
                sentence = f"Your answer for {item.name} on {order.id} is recorded.{stopped}"
                return Handling(sentence, [answering, *every[1:], *seen])
            case Verb.VENDOR:
                done = self._dispatch(order, item, wanted, at)
            case _:
                done = _change_urgency(order, wanted, at.view)
        return Handling(done.sentence + stopped, [*of_pages, *seen, *done.actions])

    def _answer(self, case: _Case, wanted: QueueInstruction, at: Snapshot) -> Action:
        for matter_id, state in case.asked:
            return Tell(matter_id, queue_items.event_for(wanted, state))
        order = case.order
        present = present_reporters(order, at, self.settings)
        if order.reporters[0] not in present:
            raise BadInput(f"Whoever reported {order.id} is no longer on a lease there.")
        asked = wording.referral(order, "A person on the team wrote about it.", at)
        return self.escalations.answer(asked, queue_items.message_of(wanted))

    def _dispatch(
        self, order: WorkOrder, item: QueueItem, wanted: QueueInstruction, at: Snapshot
    ) -> Handling:
        if wanted.value:
            vendor = vendor_meant(wanted.value, at.view, order.trade)
        else:
            vendor = vendor_for(order.trade, at.view)
        if vendor is None:
            known = [one.label for one in self.choices(item, Verb.VENDOR, at.view)]
            on_file = f"On file are {listed(known)}." if known else "There is none on file."
            raise BadInput(f"I cannot tell which vendor should get {order.id}. {on_file}")
        if is_in_hand(order, vendor, at, self.settings):
            return Handling(f"{vendor.name} has {order.id} already.")
        arrange = steps.Arrange(vendor, tells_reporters=True)
        return Handling(
            f"{order.id} is given to {vendor.name}.", [steps.tell(order, arrange, at.view)]
        )


def _change_urgency(order: WorkOrder, wanted: QueueInstruction, view: View) -> Handling:
    said = wanted.value.casefold()
    if said not in tuple(Urgency):
        raise BadInput(f"An urgency is {listed(list(Urgency), 'or')}, not {wanted.value!r}.")
    urgency = Urgency(said)
    named = "an emergency" if urgency is Urgency.EMERGENCY else urgency.value
    if urgency is order.urgency:
        return Handling(f"{order.id} is {named} already.")
    changing = steps.tell(order, steps.UrgencySet(urgency, wanted.by.sender), view)
    return Handling(f"{order.id} is now {named}.", [changing])


def _sorted_out(
    orders: Mapping[str, WorkOrder], view: View
) -> tuple[dict[str, _Case], list[tuple[int, Open]]]:
    """What waits about each of these orders, and the escalations that are about something else."""
    cases = {id_: _Case(order) for id_, order in orders.items() if not order.has_vendor}
    questions = []
    for matter in view.matters(PAGE):
        for report in _reports_of(matter):
            if order := _gravest(report, view):
                cases.setdefault(order.id, _Case(order)).pages.append((matter.id, report))
    for matter in reversed(view.matters(ESCALATION)):
        if isinstance(state := matter.state, Open):
            about = state.referral.about
            if _PAGED.isdisjoint(about):
                order = orders.get(about[0]) if len(about) == 1 else None
            else:
                order = _gravest(state.referral, view)
            if order:
                cases.setdefault(order.id, _Case(order)).asked.append((matter.id, state))
            else:
                questions.append((matter.id, state))
    return cases, questions


def _is_overtaken(wanted: QueueInstruction, page: Matter | None) -> bool:
    """A mail that was written before the latest report of danger cannot have been meant for it."""
    repeated_at = page.state.repeated_at if page and isinstance(page.state, Paging) else None
    return repeated_at is not None and wanted.written_at < repeated_at


def _reports_of(matter: Matter) -> Sequence[Referral]:
    return matter.state.reports if isinstance(matter.state, Paging) else ()


def _order_ids(referral: Referral) -> Iterator[str]:
    return (mark for mark in referral.about if mark.startswith("WO-"))


def _gravest(report: Referral, view: View) -> WorkOrder | None:
    """One page may carry several orders. It goes on though a resident has closed them."""
    orders = filter(None, (view.record(WorkOrder, id_) for id_ in _order_ids(report)))
    return min(
        orders,
        key=lambda one: (not one.is_open, one.urgency is not Urgency.EMERGENCY),
        default=None,
    )


def _item_of(case: _Case, repair_id: int | None, present: Present) -> QueueItem:
    order, waiting, sort = case.order, case.waiting, case.sort
    origin = order.reporters[0]
    matter_id, why, words = repair_id, "No vendor has it.", order.problem
    if waiting:
        matter_id, first = waiting[0]
        origin, why, words = first.origin, first.why, first.question
        words = words.removeprefix(f"{origin.subject}\n")  # A page opens with the subject.
    if case.pages:
        why = f"Nobody has answered the page. {case.pages[0][1].why}"
    own = (*([Verb.ACKNOWLEDGE] if waiting else ()), *(_OF_AN_ORDER if order.is_open else ()))
    if sort is ItemType.ORDER:  # A vendor is what it lacks, so that comes first.
        own = (*_OF_AN_ORDER, *own[: bool(waiting)])
    return QueueItem(
        order.id,
        sort,
        waiting[0][1].name if waiting else order.name or origin.sender,
        origin.sender,
        origin.subject,
        words,
        why,
        order.opened_at,
        actions_of(sort, *own),
        order.unit,
        order.id,
        order.urgency.value,
        (order.standing, *wording.facts(order, present)),
        matter_id=matter_id,
        is_chased=bool(case.asked) or (sort is ItemType.EMERGENCY and not case.pages),
    )
