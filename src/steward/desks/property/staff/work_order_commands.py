"""A colleague opens, closes, reopens, dispatches or asks after work orders."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from steward.core.grounds import Completed, FixedText, LookedUp
from steward.core.joint_answers import PendingPart, Slot
from steward.core.local_time import Present
from steward.core.matters import Action
from steward.core.records import RecordChanges
from steward.desks.property import phrases
from steward.desks.property.answer_parts import AnswerPart
from steward.desks.property.balances import on_file
from steward.desks.property.directory import Balance, Tenant, Vendor
from steward.desks.property.property_mail import PropertyMail, tenancies_of
from steward.desks.property.reading import references
from steward.desks.property.reading.acts import (
    Access,
    Dispatch,
    Fault,
    Fixed,
    OfAThing,
    PropertyAct,
    Unfixed,
)
from steward.desks.property.repairs import steps, wording
from steward.desks.property.repairs.handling import Work
from steward.desks.property.repairs.lane import answer_repair
from steward.desks.property.repairs.matching import defects_of, orders_meant
from steward.desks.property.repairs.work_orders import CLOSED, OPEN, WorkOrder, ids_in, orders_named
from steward.desks.property.settings import Lane, PropertySettings
from steward.desks.property.staff.vendors import (
    sending_for,
    vendor_called,
    vendor_meant,
    vendor_wanted,
)
from steward.desks.property.staff.wording import said
from steward.mail.document import Block, bullets, note, paragraph


@dataclass(frozen=True)
class Orders:
    letter: PropertyMail
    draft: RecordChanges

    def open(self, fault: Fault, beside: Sequence[PropertyAct]) -> AnswerPart | None:
        """`beside` is what goes with it: details, the way in, and whom to send."""
        if self._holds_more(fault):
            return None
        beside = [self._as_the_way_in(act) for act in beside]
        if named := vendor_meant(fault.who, self.letter.view, fault.trade):
            # As in "get Hector to rehang the door". Whom staff send also says what trade it is.
            beside.append(Dispatch(span=fault.span, words=fault.words, who=fault.who))
            fault = replace(fault, trade=named.trade)
        letter, unit = self.letter, self._unit_of(fault)
        in_thread = orders_named(letter.about, letter.view)
        unit = unit or next((order.unit for order in in_thread if not fault.is_common), "")
        if not (unit or fault.is_common):
            text = "I have logged nothing: name one unit that is on file, or a common area."
            return said("It names no unit that I know.", FixedText.NOT_UNDERSTOOD, paragraph(text))
        vendor = sending_for(beside, fault.trade, letter.view)
        if vendor is None and not letter.reading.kinds:
            vendor = "Without the language model I cannot tell its trade, so no vendor was called."
        acts = (fault, *beside)
        elsewhere = {order.id for order in in_thread if order.unit != unit}
        alone = replace(
            letter,
            unit=unit,
            about=tuple(mark for mark in letter.about if mark not in elsewhere),
            narrowed=replace(letter.reading, acts=acts),
        )
        return answer_repair(alone, acts, draft=self.draft, vendor=vendor) or self._which()

    def reopen(self, act: Unfixed, beside: Sequence[PropertyAct]) -> AnswerPart | None:
        """As a new order, since its vendor and its resident were told that it was closed."""
        orders = self.meant(act) or self.meant(act, CLOSED)
        if not orders and act.thing and act.trade and not ids_in(act.words):
            fault = Fault(span=act.span, words=act.words, thing=act.thing, trade=act.trade)
            return self.open(fault, beside)
        if len(orders) != 1:
            return self._which()
        if not orders[0].is_open:
            return self._again(orders[0], act, sending_for(beside, orders[0].trade, self.draft))
        dispatch = next((one for one in beside if isinstance(one, Dispatch)), None)
        return self.dispatch(dispatch, orders) if dispatch else self.show(act)

    def show(self, act: OfAThing) -> AnswerPart:
        blocks = [paragraph(wording.status(order, self.letter)) for order in self.meant(act)]
        listing = blocks or self._listing(self._unit_in(act.words))
        return said("It asks how the work orders stand.", LookedUp(WorkOrder), *listing)

    def balance(self, act: PropertyAct) -> AnswerPart:
        """It is the team's own record, so the figure is given with its date, however old."""
        unit = self._unit_of(act)
        if not unit:
            return said(
                "It names no unit.",
                FixedText.NOT_UNDERSTOOD,
                paragraph("Which unit's balance do you want?"),
            )
        found = self.letter.view.record(Balance, unit.casefold())
        text = on_file(found) if found else f"There is no balance on file for {unit}."
        return said("It asks for a unit's balance.", LookedUp(found or Balance), paragraph(text))

    def close(self, act: Fixed) -> AnswerPart:
        letter, ids = self.letter, references.ids_to_close(act.words)
        orders = orders_named(ids, letter.view) if ids_in(act.words) else self.meant(act)
        if len(orders) != max(len(ids), 1):
            return self._which()
        event, still_open = steps.Close(letter.sender), [one for one in orders if one.is_open]
        closing = [steps.tell(order, event, letter.view) for order in still_open]
        grounds = Completed(event, *still_open) if still_open else LookedUp(*orders)
        lines = [
            f"{wording.named(order)} is closed." if order.is_open else wording.status(order, letter)
            for order in orders
        ]
        done = said(" ".join(lines), grounds, paragraph(*lines))
        return replace(done, actions=closing, about=tuple(one.id for one in orders))

    def dispatch(self, act: Dispatch, orders: Sequence[WorkOrder] = ()) -> AnswerPart:
        """A person has decided, so neither the cap nor the reporter's proof stands in the way."""
        letter, orders = self.letter, orders or self.meant(act)
        if len(orders) != 1:
            return self._which()
        (order,) = orders
        if not order.is_open:
            return said(
                "The order is closed.", LookedUp(order), paragraph(wording.status(order, letter))
            )
        vendor = vendor_wanted(act, order.trade, letter.view, order.vendor)
        if order.has_vendor and not (act.who or act.ruled_out):
            vendor = order.vendor
        if vendor is None:
            vendors = letter.view.records(Vendor)
            names = dict.fromkeys(f"{one.name} ({one.trade})" for one in vendors if one.email)
            text = f"I have not sent {order.id}: I cannot tell which vendor should get it."
            on_file = (paragraph("On file are:"), bullets(*names)) if names else ()
            return said("No vendor fits.", LookedUp(Vendor), paragraph(text), *on_file)
        if is_in_hand(order, vendor, letter, letter.settings):
            text = f"{vendor.name} has {order.id} already, so I have not sent it again."
            status = wording.status(order, letter)
            how = note(f'To chase them, write "Steward, tell {vendor.name}: ..."')
            return said(
                "That vendor has it already.",
                LookedUp(order),
                paragraph(text),
                paragraph(status),
                how,
            )
        if order.has_vendor and vendor != order.vendor and _is_besides(act, letter):
            return self._again(replace(order, trade=vendor.trade), act, vendor)

        def run(slot: Slot) -> list[Action]:
            arrange = steps.Arrange(
                vendor, slot, tells_reporters=not order.was_reported_by(letter.sender)
            )
            return [steps.tell(order, arrange, letter.view)]

        pending = PendingPart(run, (wording.not_sent_yet(order),))
        reason = f"{order.id} is to go to {vendor.name}."
        return AnswerPart(Lane.STAFF, reason, [pending], order.id, about=(order.id,))

    def meant(self, act: PropertyAct, status: str = OPEN) -> list[WorkOrder]:
        """By its number, or else by its thing among those of its unit, its thread or its mail."""
        letter, view = self.letter, self.letter.view
        if typed := ids_in(act.words):
            return orders_named(typed, view)
        at_hand = orders_named([*letter.about, *ids_in(letter.subject)], view)
        at_hand = at_hand or orders_named(ids_in(letter.words), view)
        unit = self._unit_in(act.words) or ("" if at_hand else self._unit_of(act))
        if unit and not any(order.unit == unit for order in at_hand):
            at_hand = [o for o in view.records(WorkOrder, status=status) if o.unit == unit]
        if not (isinstance(act, OfAThing) and act.thing):
            return at_hand if len(at_hand) == 1 else []
        shared = [o for o in view.records(WorkOrder, status=status) if o.is_common_area]
        found = orders_meant(act, at_hand or shared, letter)
        return found or [order for order in at_hand if order.trade is act.trade and not at_hand[1:]]

    def _holds_more(self, fault: Fault) -> bool:
        """A second home, or a vendor who is not to be sent, shows an order that was missed."""
        vendors = {one.name.partition(" ")[0] for one in self.letter.view.records(Vendor)}
        others = vendors - {*fault.who.split()}
        is_of_a_vendor = not others.isdisjoint(references.proper_names_in(fault.words))
        units = references.units_in(fault.words, self.letter.unit_names)
        return is_of_a_vendor or len(set(units)) > 1

    def _as_the_way_in(self, act: PropertyAct) -> PropertyAct:
        """ "Call Ivy to get in" sends no vendor, where Ivy is a tenant."""
        name = references.name_in(act.who) if isinstance(act, Dispatch) else None
        tenants = self.letter.view.records(Tenant) if name else ()
        if not (name and any(name <= references.name_in(one.name) for one in tenants)):
            return act
        is_a_vendor = vendor_called(" ".join(name), self.letter.view)
        return act if is_a_vendor else Access(span=act.span, words=act.words)

    def _again(self, order: WorkOrder, act: PropertyAct, vendor: Vendor | str | None) -> AnswerPart:
        """A new order for the faults of this one."""
        faults = [
            Fault(
                span=act.span,
                words=defect.words,
                thing=defect.thing,
                trade=order.trade,
                is_common=order.is_common_area,
            )
            for defect in defects_of(order, self.letter.reader)
        ]
        work = Work(replace(self.letter, unit=order.unit), False, self.draft, vendor)
        work.open_beside(order, faults)
        return work.part() or self._which()

    def _unit_of(self, act: PropertyAct) -> str:
        """That of its own words, or else the last one that the mail names before them."""
        text, units = self.letter.reading.text, self.letter.unit_names
        own, before = act.span.of(text), text[: act.span.start]
        return (
            self._unit_in(own)
            or next(reversed(references.units_in(before, units)), "")
            or next(iter(references.units_in(self.letter.text, units)), "")
            or self._home_named(before)
        )

    def _unit_in(self, words: str) -> str:
        """In "for 2A: water is coming through from 3A", it is 2A."""
        units = references.units_in(words, self.letter.unit_names)
        return next(iter(units), "") or self._home_named(words)

    def _home_named(self, words: str) -> str:
        """The unit of the only tenants whose names the words hold, as in "Wei called"."""
        letter, named = self.letter, references.people_in(words)
        homes = {
            one.unit
            for one in letter.view.records(Tenant)
            if named & set(one.name.split())
            and one in tenancies_of(one.email, letter.view, letter.today)
        }
        return homes.pop() if len(homes) == 1 else ""

    def _which(self) -> AnswerPart:
        asking = "I cannot tell which work order you mean, and have changed nothing."
        return said(
            "It names no work order that I have.",
            LookedUp(WorkOrder),
            paragraph(asking),
            *self._listing(),
        )

    def _listing(self, unit: str = "") -> Sequence[Block]:
        lines = [
            f"{wording.status(order, self.letter)} ({phrases.shortened(order.problem, 60)})"
            for order in self.letter.view.records(WorkOrder, status=OPEN)
            if unit.casefold() in ("", order.group)
        ]
        where = f" for {unit}" if unit else ""
        if not lines:
            return (paragraph(f"No work order is open{where}."),)
        rest = "Ask for one by its number or its unit, or see them all in the console."
        return paragraph(f"Work orders{where}:"), bullets(*lines, rest=rest)


def _is_besides(act: Dispatch, letter: PropertyMail) -> bool:
    """Nobody who is on the way to an emergency is called off, unless the words say so."""
    is_paged = letter.context == "page" and not references.says_instead(act.words)
    return not act.ruled_out and (is_paged or references.says_as_well(act.words))


def is_in_hand(order: WorkOrder, vendor: Vendor, at: Present, settings: PropertySettings) -> bool:
    """Two colleagues may give the same order. Only a vendor who is late is asked again."""
    if not order.has_vendor or order.vendor is None or order.vendor.email != vendor.email:
        return False
    if order.visit_day:
        return order.visit_day >= at.today
    waited = at.now - (order.sent_at or at.now)
    return waited < steps.patience_with(order, settings)
