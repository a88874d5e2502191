"""What is done about one mail on repairs, gathered into its part of the answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from steward.core.grounds import Completed, FixedText, Grounds, OpenQuestion
from steward.core.joint_answers import GroundedBlock, PendingPart, Slot
from steward.core.matters import Action
from steward.core.records import RecordChanges
from steward.core.translations import IN_ENGLISH, Language, translatable
from steward.desks.property.answer_parts import AnswerPart, ForAPerson
from steward.desks.property.conditions import Condition, Urgency
from steward.desks.property.directory import Vendor
from steward.desks.property.intents import SenderRole
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading.acts import Fault, PropertyAct
from steward.desks.property.repairs import reports, steps, wording
from steward.desks.property.repairs.work_orders import WorkOrder, claim_dispatch
from steward.desks.property.settings import Lane
from steward.mail.document import paragraph


@dataclass
class Work:
    letter: PropertyMail
    for_staff: bool
    draft: RecordChanges
    chosen: Vendor | str | None
    pieces: list[GroundedBlock | PendingPart] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    for_a_person: list[ForAPerson] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)
    touched: dict[str, WorkOrder] = field(default_factory=dict)
    taken: list[PropertyAct] = field(default_factory=list)
    is_trying: bool = False
    """The sender is having a bad time of it, and is owed a word of sympathy."""

    @property
    def language(self) -> Language:
        is_for_the_team = self.for_staff or self.letter.role is SenderRole.TEAM
        return IN_ENGLISH if is_for_the_team else self.letter.language

    def part(self) -> AnswerPart | None:
        letter = self.letter
        if not self.reasons:
            return None
        is_the_tenant = bool(letter.tenancies) and not self.for_staff
        asks_entry = is_the_tenant and any(
            order.may_enter is None and not order.is_common_area
            for order in self.touched.values()
            if order.opened_at == letter.now
        )
        if asks_entry:
            question = self.language.say("May a contractor come in when nobody is home?")
            self.say(OpenQuestion(*self.touched.values()), question)
        if self.is_trying and is_the_tenant and self.pieces:
            sorry = self.language.say("I'm sorry that you have this to deal with.")
            self.pieces.insert(0, GroundedBlock(FixedText.COURTESY, paragraph(sorry)))
        urgencies = {order.urgency for order in self.touched.values()}
        return AnswerPart(
            Lane.MAINTENANCE,
            " ".join(dict.fromkeys(self.reasons)),
            self.pieces,
            translatable("Your repair"),
            [self.draft.keep(), *self.actions],
            for_a_person=self.for_a_person,
            about=(*self.touched, *([reports.ENTRY] if asks_entry else ())),
            urgency=next((one for one in Urgency if one in urgencies), None),
            taken=self.taken,
        )

    def say(self, grounds: Grounds, *sentences: str) -> None:
        if (said := GroundedBlock(grounds, paragraph(*sentences))) not in self.pieces:
            self.pieces.append(said)

    def note(self, order: WorkOrder, reason: str) -> None:
        self.touched[order.id] = order
        self.reasons.append(reason)

    def tell(self, order: WorkOrder, event: object) -> None:
        self.actions.append(steps.tell(order, event, self.letter.view))

    def open(
        self,
        problem: str,
        faults: Sequence[Fault],
        conditions: frozenset[Condition],
        hours: Sequence[PropertyAct] = (),
    ) -> None:
        order = reports.new_order(self.letter, problem, faults, conditions, self.draft)
        order = self.draft.put(reports.with_access(order, self.letter, hours))
        self.pieces.append(GroundedBlock(Completed(order), wording.logged(order, self.language)))
        self.reasons.append(f"It reports a repair, which is {order.id}.")
        self.arrange(order, is_new=True)
        self.is_trying |= order.is_same_day
        if order.urgency is Urgency.URGENT:
            self.hurry(order, conditions)

    def open_beside(self, earlier: WorkOrder, faults: Sequence[Fault]) -> None:
        """A colleague's second order for the same faults. It is as urgent, and pages nobody."""
        conditions = frozenset(earlier.conditions if earlier.is_open else ())
        order = reports.new_order(self.letter, earlier.problem, faults, conditions, self.draft)
        if earlier.is_open:
            order = replace(order, may_enter=earlier.may_enter, entry_terms=earlier.entry_terms)
        self.pieces.append(GroundedBlock(Completed(self.draft.put(order)), wording.logged(order)))
        self.reasons.append(f"{order.id} follows on {earlier.id}.")
        self.arrange(order, is_new=True)

    def arrange(self, order: WorkOrder, is_new: bool) -> None:
        letter = self.letter
        vendor: Vendor | str
        if other := reports.other_unit(letter, order):
            vendor = f"It is from {order.unit} and names {other}, so no vendor was called."
        elif isinstance(self.chosen, str):
            vendor = self.chosen
        else:
            vendor = claim_dispatch(order, self.draft, letter.today, letter.settings, self.chosen)

        def run(slot: Slot) -> list[Action]:
            arrange = steps.Arrange(vendor, slot, reports.photos(letter), self.for_staff)
            return [
                steps.start(order, arrange) if is_new else steps.tell(order, arrange, letter.view)
            ]

        self.touched[order.id] = order
        self.pieces.append(PendingPart(run, (wording.not_sent_yet(order, self.language),)))

    def hurry(self, order: WorkOrder, conditions: frozenset[Condition]) -> None:
        letter, self.is_trying = self.letter, True
        if any(
            one.urgency is Urgency.URGENT and one.opened_at == letter.now and one.id != order.id
            for one in self.touched.values()
        ):
            return  # The page for the first carries the whole mail.
        urgent = [one for one in letter.settings.urgent if one in conditions]
        report = reports.for_paging(letter, letter.text, order, urgent, "It is logged as urgent.")
        self.actions += reports.urgent_page(report, letter)
        if phone := letter.settings.emergency_phone:
            call = self.language.say(
                "This cannot wait, so please also call our emergency phone: {phone}.", phone=phone
            )
            self.pieces.insert(0, GroundedBlock(FixedText.SAFETY, paragraph(call)))

    def refer(self, orders: Sequence[WorkOrder], why: str) -> None:
        if why in self.reasons:
            return
        facts = tuple(fact for order in orders for fact in wording.facts(order, self.letter))
        self.touched |= {order.id: order for order in orders}
        self.for_a_person.append(
            ForAPerson(why, translatable("this repair"), facts, is_on_progress=bool(orders))
        )
        self.reasons.append(why)

    def conditions_of(self, acts: Sequence[PropertyAct]) -> frozenset[Condition]:
        """Danger has been dealt with, or ruled out, before the lanes."""
        return self.letter.reading.conditions_of(*acts) - set(self.letter.settings.emergencies)
