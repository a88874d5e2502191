"""Does what a colleague has told Steward to do, and says what was done."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from steward.core.answers import Errand, Slot
from steward.core.consent import theirs
from steward.core.escalations.reading import Meaning, read_owner
from steward.core.matters import Action
from steward.core.records import Draft, Keep
from steward.core.replies import Grounds, Origin
from steward.desks.property import phrases
from steward.desks.property.directory import Vendor
from steward.desks.property.letter import Letter
from steward.desks.property.parts import Part
from steward.desks.property.policies import Taught
from steward.desks.property.reading.repairs import is_common_area, is_same_problem, names_a_problem
from steward.desks.property.repairs import steps, wording
from steward.desks.property.repairs.lane import answer_repair, as_a_report
from steward.desks.property.repairs.orders import (
    OPEN,
    WorkOrder,
    ids_in,
    orders_named,
    vendor_for,
    vendor_named,
)
from steward.desks.property.repairs.reports import unit_of
from steward.desks.property.settings import Lane
from steward.desks.property.staff import instructions as told
from steward.desks.property.staff.messages import address_in, addressees, home_of_one_named, pass_on
from steward.desks.property.staff.tours import BOOKING, book_tour, change_tour, show_tours
from steward.desks.property.staff.vendors import read_sending
from steward.desks.property.teaching import Lesson, Teaching, in_place_of_its_like, is_sensitive
from steward.mail.document import Block, bullets, note, paragraph

_TELLING = "Steward, tell 2A: the water is back on"
_EXAMPLES = (
    "Steward, open a work order for 2A: the kitchen tap drips",
    "Steward, close WO-1001",
    "Steward, dispatch WO-1001 to (a vendor's name)",
    "Steward, status",
    _TELLING,
    "Steward, tours",
    BOOKING,
    "Steward, move the tour of kim@example.org to Friday at 11",
    "Steward, policy: Are grills allowed? Only electric ones.",
    "Steward, forget the policy on grills",
)


@dataclass(frozen=True)
class Carrying:
    letter: Letter
    teaching: Teaching
    at_hand: Origin | None
    """The mail that the colleague is forwarding, or that their thread is about."""

    draft: Draft

    def out_each(self, pieces: Sequence[str]) -> Part:
        """Each sees the records as they were before the mail, so no two may touch one thing."""
        parts: list[Part] = []
        for words in pieces:
            alone = replace(self, letter=replace(self.letter, words=words))
            part = alone.out(told.read_instruction(words))
            if any(set(part.about) & set(earlier.about) for earlier in parts):
                text = f'I have not done "{phrases.shortened(words, 80)}". Send it by itself.'
                part = _said("It gives two instructions that could clash.", paragraph(text))
            parts.append(part)
        return replace(
            parts[0],
            lane=next((one.lane for one in parts if one.lane is not Lane.STAFF), Lane.STAFF),
            reason=" ".join(one.reason for one in parts),
            pieces=[piece for one in parts for piece in one.pieces],
            actions=[action for one in parts for action in one.actions],
            for_a_person=[left for one in parts for left in one.for_a_person],
            about=tuple(mark for one in parts for mark in one.about),
        )

    def out(self, instruction: told.Instruction | None) -> Part:
        match instruction:
            case told.OpenOrder(problem) if problem and (part := self._open(problem)):
                return part
            case told.ReopenOrder():
                return self._reopen()
            case told.CloseOrder(ids):
                return self._close(ids)
            case told.DispatchOrder(vendor):
                return self._dispatch(vendor)
            case told.ShowOrders():
                return self._show()
            case told.ShowTours():
                return show_tours(self.letter)
            case told.Help():
                return _said("It asks for help.", paragraph("You can write:"), bullets(*_EXAMPLES))
            case told.AnswerSomeone():
                return self._answer(instruction)
            case told.BookTour(words):
                return book_tour(
                    words, self.letter, addressees(address_in(words), self.letter, self.at_hand)
                )
            case told.ChangeTour(words):
                return change_tour(
                    words, self.letter, addressees(address_in(words), self.letter, self.at_hand)
                )
            case told.SetPolicy(question, answer):
                return self._teach(phrases.opening(question), phrases.opening(answer))
            case told.ForgetPolicy(words):
                return self._forget(words)
        asking = paragraph("I did not understand that, and have done nothing. You can write:")
        return _said("The instruction is not understood.", asking, bullets(*_EXAMPLES))

    def _open(self, problem: str) -> Part | None:
        letter = replace(self.letter, subject="")
        if not (unit_of(letter) or is_common_area(problem)):
            letter = replace(letter, subject=home_of_one_named(problem, letter))
        if not (
            unit_of(letter) or is_common_area(problem) or orders_named(letter.about, letter.view)
        ):
            text = "I have logged nothing: name one unit that is on file, or a common area."
            return _said("It names no unit that I know.", paragraph(text))
        sending = read_sending(problem, letter.view)
        letter = replace(letter, words=sending.problem, answers="team")
        return answer_repair(letter, as_a_report(letter), draft=self.draft, vendor=sending.vendor)

    def _reopen(self) -> Part:
        """As a new order, since its vendor and its resident were told that it was closed."""
        orders = self._meant()
        if len(orders) != 1 or orders[0].is_open:
            return self._show() if orders else self._which()
        words = f"{orders[0].unit}: {orders[0].problem}".removeprefix(": ")
        afresh = replace(self, letter=replace(self.letter, words=words, about=(), latest=()))
        return afresh._open(words) or self._which()

    def _meant(self) -> list[WorkOrder]:
        letter = self.letter
        if typed := ids_in(letter.words):
            return orders_named(typed, letter.view)
        if in_thread := orders_named([*letter.about, *ids_in(letter.subject)], letter.view):
            return in_thread[:1] if len(in_thread) == 1 else []
        unit = unit_of(letter).casefold()
        in_unit = [
            one for one in letter.view.records(WorkOrder, status=OPEN) if unit and one.group == unit
        ]
        same = [one for one in in_unit if is_same_problem(one.problem, letter.words)]
        found = same or ([] if names_a_problem(letter.words) else in_unit)
        return found if len(found) == 1 else []

    def _which(self) -> Part:
        asking = "I cannot tell which work order you mean, and have changed nothing."
        return _said("It names no work order that I have.", paragraph(asking), *self._listing())

    def _listing(self, unit: str = "") -> Sequence[Block]:
        lines = [
            f"{wording.status(order, self.letter)} ({phrases.shortened(order.problem, 60)})"
            for order in self.letter.view.records(WorkOrder, status=OPEN)
            if unit.casefold() in ("", order.group)
        ]
        where = f" for {unit}" if unit else ""
        return (
            (paragraph(f"Work orders{where}:"), bullets(*lines))
            if lines
            else (paragraph(f"No work order is open{where}."),)
        )

    def _show(self) -> Part:
        orders = self._meant()
        blocks = [paragraph(wording.status(order, self.letter)) for order in orders]
        blocks = blocks or [*self._listing(unit_of(replace(self.letter, subject="")))]
        return _said("It asks how the work orders stand.", *blocks)

    def _close(self, ids: Sequence[str]) -> Part:
        letter = self.letter
        orders = orders_named(ids, letter.view) if ids else self._meant()
        if len(orders) != max(len(ids), 1) or (not ids and ids_in(letter.words)[1:]):
            return self._which()
        closing = [
            steps.tell(o, steps.Close(letter.sender), letter.view) for o in orders if o.is_open
        ]
        lines = [
            f"{wording.named(order)} is closed." if order.is_open else wording.status(order, letter)
            for order in orders
        ]
        done, about = _said(" ".join(lines), paragraph(*lines)), tuple(one.id for one in orders)
        return replace(done, actions=closing, grounds=Grounds.DONE, about=about)

    def _dispatch(self, named: str) -> Part:
        """A person has decided, so neither the cap nor the reporter's proof stands in the way."""
        letter, orders = self.letter, self._meant()
        if len(orders) != 1:
            return self._which()
        order, vendors = orders[0], letter.view.records(Vendor)
        if not order.is_open:
            return _said("The order is closed.", paragraph(wording.status(order, letter)))
        vendor = vendor_named(named, letter.view) if named else _usual_vendor(order, letter)
        if vendor is None:
            names = dict.fromkeys(f"{one.name} ({one.trade})" for one in vendors if one.email)
            text = f"I have not sent {order.id}: I cannot tell which vendor should get it."
            on_file = (paragraph("On file are:"), bullets(*names)) if names else ()
            return _said("No vendor fits.", paragraph(text), *on_file)
        if _is_in_hand(order, vendor, letter):
            text = f"{vendor.name} has {order.id} already, so I have not sent it again."
            status = wording.status(order, letter)
            how = note(f'To chase them, write "Steward, tell {vendor.name}: ..."')
            return _said("That vendor has it already.", paragraph(text), paragraph(status), how)

        def run(slot: Slot) -> list[Action]:
            arrange = steps.Arrange(
                vendor, slot, tells_reporters=not order.was_reported_by(letter.sender)
            )
            return [steps.tell(order, arrange, letter.view)]

        errand = Errand(run, (wording.not_sent_yet(order),))
        return Part(
            Lane.STAFF,
            f"{order.id} is to go to {vendor.name}.",
            [errand],
            order.id,
            about=(order.id,),
        )

    def _answer(self, order: told.AnswerSomeone) -> Part:
        if not order.text:
            text = (
                "I have done nothing. Put a colon before the words to send, to one home at a time:"
            )
            return _said("Its words to send are not set apart.", paragraph(text), bullets(_TELLING))
        to = addressees(order.whom, self.letter, self.at_hand)
        if not to:
            text = (
                "I cannot tell who that is for, and have sent nothing. Give a unit or an address."
            )
            return _said("It does not name one addressee.", paragraph(text))
        if not order.is_dictated and read_owner(order.text, "", ()).meaning is not Meaning.ANSWER:
            text = 'I send only your own words, so I have sent nothing. Write "Steward, tell '
            return _said("Its words are not fit to send.", paragraph(f'{text}{order.whom}: ..."'))
        waiting = (paragraph("It has not left yet, and I am still trying."),)
        errands = [
            Errand(partial(self._pass_on, phrases.opening(order.text), one), waiting) for one in to
        ]
        return Part(Lane.STAFF, "A colleague's words are passed on.", errands, "Sent", Grounds.DONE)

    def _pass_on(self, text: str, to: Origin, slot: Slot) -> list[Action]:
        return [pass_on(self.letter, text, to, slot)]

    def _teach(self, question: str, answer: str) -> Part:
        lesson = Lesson(question, answer, self.letter.sender)
        if is_sensitive(lesson):
            text = "That cannot be a policy: a person answers each fair-housing or legal question."
            return _said("A sensitive topic is never a policy.", paragraph(text))
        lesson = in_place_of_its_like(lesson, self.letter)
        asking = self.teaching.ask_afresh(lesson, self.letter.view, self.letter.now)
        return Part(Lane.STAFF, "The policy is read back.", actions=asking)

    def _forget(self, words: str) -> Part:
        said = set(words.casefold().strip(" .?!").split())
        taught = [one for one in self.letter.view.records(Taught) if one.is_in_force]
        meant = [
            one
            for one in taught
            if all(w.rstrip("s") in f"{one.key} {one.answer.casefold()}" for w in said)
        ]
        if len(meant) == 1:
            done = _said(
                "A taught policy is dropped.",
                paragraph("I no longer give this answer:"),
                theirs(meant[0].answer),
            )
            return replace(done, actions=[Keep([replace(meant[0], is_in_force=False)])])
        text = "I cannot tell which taught policy you mean. Imported ones change with their file."
        listing = [bullets(*(one.question for one in meant or taught))] if taught else []
        return _said("It does not name one taught policy.", paragraph(text), *listing)


def _usual_vendor(order: WorkOrder, letter: Letter) -> Vendor | None:
    """Whoever has it, or else another than the one who could not take it."""
    return order.vendor if order.has_vendor else vendor_for(order.trade, letter.view, order.vendor)


def _is_in_hand(order: WorkOrder, vendor: Vendor, letter: Letter) -> bool:
    """Two colleagues may give the same order. Only a vendor who is late is asked again."""
    if not order.has_vendor or order.vendor is None or order.vendor.email != vendor.email:
        return False
    if order.visit_day:
        return order.visit_day >= letter.today
    waited = letter.now - (order.sent_at or letter.now)
    return waited < steps.patience_with(order, letter.settings)


def _said(reason: str, *blocks: Block) -> Part:
    return Part(Lane.STAFF, reason, blocks, "Your instruction")
