"""Mail about repairs: a new report, a repeat, a question about one, or word that it is mended."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from steward.core.answers import Errand, Slot
from steward.core.matters import Action
from steward.core.prose import listed
from steward.core.records import Draft
from steward.core.replies import Grounds
from steward.desks.property.conditions import Condition, Urgency
from steward.desks.property.directory import Trade, Vendor
from steward.desks.property.letter import Letter
from steward.desks.property.parts import ForAPerson, Part
from steward.desks.property.reading import repairs as reading
from steward.desks.property.reading.danger import conditions_in
from steward.desks.property.reading.repairs import Problem
from steward.desks.property.reading.sentences import standing_alone
from steward.desks.property.repairs import follow_ups, reports, steps, wording
from steward.desks.property.repairs.orders import Stage, WorkOrder, claim_dispatch, ids_in
from steward.desks.property.repairs.paging import page
from steward.desks.property.settings import Lane
from steward.mail.document import Block, paragraph

_MOST_PROBLEMS = 4
_MERE_QUESTION = 25
"""A question about progress has at most this many words. A longer mail is a report."""


def answer_repair(
    letter: Letter,
    text: str,
    *,
    for_staff: bool = False,
    draft: Draft | None = None,
    vendor: Vendor | str | None = None,
) -> Part | None:
    """With `for_staff`, the answer goes to the colleague who passed the sender's mail on.

    Reports in one mail must share a `draft`, or their orders would share a number.
    `vendor` is whom a colleague wants sent, or why nobody is to be.
    """
    return _Report(letter, text, for_staff, draft or Draft(letter.view), vendor).part()


def _is_a_first_report(text: str) -> bool:
    """ "The clothes are still wet" chases nothing, where the dryer was never reported."""
    names_a_thing = reading.trade_of(text) is not Trade.GENERAL
    is_long = len(text.split()) > _MERE_QUESTION
    return is_long or (names_a_thing and not reading.asks_for_status(text))


@dataclass
class _Report:
    letter: Letter
    text: str
    for_staff: bool
    draft: Draft
    chosen: Vendor | str | None
    pieces: list[Block | Errand] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    for_a_person: list[ForAPerson] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)
    touched: dict[str, WorkOrder] = field(default_factory=dict)

    @cached_property
    def known(self) -> list[WorkOrder]:
        return reports.orders_of(self.letter)

    @cached_property
    def _not_theirs(self) -> list[WorkOrder]:
        """What cannot wait is logged and paged, whichever order the mail cites."""
        urgency = self.letter.settings.urgency_of(self._conditions(self.text))
        return reports.of_other_homes(self.letter) if urgency is Urgency.ROUTINE else []

    def part(self) -> Part | None:
        letter, known = self.letter, self.known
        # In a thread of several orders, a reply to the news of one is about that one.
        answered = [mark for mark in letter.latest if ids_in(mark)]
        meant = {*(answered or letter.about), *ids_in(letter.text)}
        current = (follow_ups.successor(order, known) for order in known if order.id in meant)
        in_thread = list({order.id: order for order in current}.values())
        if self._not_theirs and not in_thread:
            self._leave_what_is_not_theirs()
        elif not (self._accepts(in_thread) or self._closes(in_thread)):
            self._take(in_thread)
        if not self.reasons:
            return None
        asks_entry = any(
            order.may_enter is None and not order.is_common_area
            for order in self.touched.values()
            if order.opened_at == letter.now and letter.tenancies and not self.for_staff
        )
        if asks_entry:
            self.pieces.append(paragraph("May a contractor come in when nobody is home?"))
        urgencies = {order.urgency for order in self.touched.values()}
        return Part(
            Lane.MAINTENANCE,
            " ".join(self.reasons),
            self.pieces,
            "Your repair",
            Grounds.DONE,
            [self.draft.keep(), *self.actions],
            for_a_person=self.for_a_person,
            about=(*self.touched, *([reports.ENTRY] if asks_entry else ())),
            urgency=next((one for one in Urgency if one in urgencies), None),
        )

    def _leave_what_is_not_theirs(self) -> None:
        """The owner is told of those orders, and the sender nothing."""
        cited = listed([order.id for order in self._not_theirs])
        why = f"It cites {cited}, in which its sender has no part, so I opened and changed nothing."
        if why not in self.reasons:
            self._refer((), why)

    def _accepts(self, in_thread: Sequence[WorkOrder]) -> bool:
        """A vendor who proposed a date is waiting to hear that it suits."""
        letter = self.letter
        if len(in_thread) != 1 or reports.ENTRY in letter.latest or not letter.tenancies:
            return False
        (order,) = in_thread
        is_coming = order.is_open and order.visit_day and order.visit_day >= letter.today
        if not (is_coming and follow_ups.accepts_a_date(letter.words)):
            return False
        suits = steps.TellVendor((f"The resident agrees to {order.visit}.",))
        self.touched[order.id] = order
        self.actions.append(steps.tell(order, suits, letter.view))
        self.reasons.append(f"It agrees to the date for {order.id}, and the vendor is told.")
        return True

    def _closes(self, in_thread: Sequence[WorkOrder]) -> bool:
        letter, known = self.letter, self.known
        if not reading.says_fixed(self.text) or follow_ups.is_back(self.text, in_thread or known):
            return False
        if follow_ups.is_qualified(self.text) or self._conditions(self.text):
            return False
        meant = in_thread or [o for o in known if reading.is_same_problem(o.problem, self.text)]
        still_open = [order for order in meant if order.is_open]
        if not still_open:
            self.reasons += ["It says that the repair is done, and it is closed."] if meant else []
        elif len(still_open) > 1 or not letter.is_verified or self.for_staff:
            self._refer(still_open, "The sender seems to say that a repair is done.")
        elif (order := still_open[0]).urgency is Urgency.EMERGENCY:
            self._refer(still_open, "The sender says that an emergency is over.")
        elif follow_ups.is_mended_in_part(order, self.text):
            self._refer(still_open, f"The sender says that a part of {order.id} is mended.")
        else:
            self.touched[order.id] = order
            self.actions.append(steps.tell(order, steps.Close(letter.sender), letter.view))
            closed = f"I have closed {wording.named(order)}. If the problem comes back, reply here."
            self.pieces.append(paragraph(closed))
            self.reasons.append(f"It says that {order.id} is mended, so that is closed.")
        return bool(meant)

    def _take(self, in_thread: Sequence[WorkOrder]) -> None:
        text, known, is_named = self.text, self.known, reading.names_a_problem(self.text)
        asks = reading.asks_for_status(text) or follow_ups.is_back(text, in_thread or known)
        still_open = [order for order in known if order.is_open]
        if in_thread:
            problems = reading.problems_in(text) if is_named else ()
            others = [one for one in problems if follow_ups.is_another(one, in_thread)]
            if not others or len(others) < len(problems) or reading.asks_for_status(text):
                self._follow_up(in_thread, asks, is_all=not others)
            self._report(others, still_open)
        elif is_named or not asks or (not known and _is_a_first_report(text)):
            self._report(
                reading.problems_in(text) or [Problem(reading.trade_of(text), text)], still_open
            )
        elif known:
            named = [one for one in still_open if reading.is_same_problem(one.problem, text)]
            is_of_one = len(named) == 1 and not re.search(r"\b(?:and|or)\b|,", text)
            self._follow_up(named if is_of_one else still_open or known[-1:], asks, is_all=True)
        else:
            self._refer((), "It asks after a repair that I cannot match to this sender.")

    def _report(self, problems: Sequence[Problem], still_open: Sequence[WorkOrder]) -> None:
        for problem in problems[:_MOST_PROBLEMS]:
            shared = (
                reports.in_common_areas(self.letter)
                if reading.is_common_area(problem.words)
                else ()
            )
            same = [
                o
                for o in (*shared, *still_open)
                if reading.is_same_problem(o.problem, problem.words)
            ]
            if not same and self._not_theirs:
                self._leave_what_is_not_theirs()
            elif not same:
                self._open(
                    problem, self.text if len(problems) == 1 else standing_alone(problem.words)
                )
            elif same[-1].id not in self.touched:
                self._join(same[-1], problem.words, gives_status=True)
        if len(problems) > _MOST_PROBLEMS:
            self._refer((), f"It lists {len(problems)} repairs, and I logged {_MOST_PROBLEMS}.")

    def _follow_up(self, orders: Sequence[WorkOrder], asks: bool, is_all: bool) -> None:
        """`is_all` if the mail is about nothing but these."""
        still_open = [order for order in orders if order.is_open]
        if not still_open and follow_ups.is_back(self.text, orders):
            earlier = orders[-1]
            again = f"{earlier.problem}\n[Again, after {earlier.id} was closed:] {self.text}"
            self._open(Problem(earlier.trade, again), again)
        elif not still_open and asks:
            self.touched |= {order.id: order for order in orders}
            self.pieces += [paragraph(wording.status(order, self.letter)) for order in orders]
            self.reasons.append("It asks after a repair that is closed.")
        for order in still_open:
            self._join(order, self.text if is_all else "", gives_status=asks)

    def _open(self, problem: Problem, words: str) -> None:
        conditions = self._conditions(words)
        order = reports.new_order(self.letter, words, problem.trade, conditions, self.draft)
        self.pieces.append(wording.logged(order))
        self.reasons.append(f"It reports a repair, which is {order.id}.")
        self._arrange(order, is_new=True)
        if order.urgency is Urgency.URGENT:
            self._hurry(order, conditions)

    def _join(self, before: WorkOrder, words: str, gives_status: bool) -> None:
        letter, conditions = self.letter, self._conditions(words)
        order, said = reports.joined(before, letter), len(self.pieces)
        is_worse = (
            order.urgency is Urgency.ROUTINE
            and letter.settings.urgency_of(conditions) is Urgency.URGENT
        )
        more = follow_ups.further_faults(order, words, [*self.known, *self.touched.values()])
        if more and not reports.may_dispatch(letter):
            self._refer([order], f"It names more than {order.id} holds, and I did not add that.")
            more = ""
        order = reports.with_more(order, more) if more else order
        order = self.draft.put(replace(order, urgency=Urgency.URGENT) if is_worse else order)
        if order.is_verified and not before.is_verified and order.stage is Stage.LOGGED:
            self.pieces.append(wording.logged(order))
            self._arrange(order, is_new=False)
        elif gives_status or is_worse:
            self.pieces.append(paragraph(wording.status(order, letter)))
        self._pass_on(before, order, more)
        if is_worse:
            self._hurry(order, conditions)
        elif why := follow_ups.why_a_person(order, words, gives_status, letter):
            self._refer([order], why)
        if len(self.pieces) > said:
            self.touched[order.id] = order
            self.reasons.append(f"It is about {order.id}, which is open.")

    def _pass_on(self, before: WorkOrder, order: WorkOrder, more_faults: str) -> None:
        """What a vendor who has the order needs to know."""
        photos = reports.photos(self.letter) if order.photos != before.photos else ()
        news, noted = [], []
        is_changed = (order.may_enter, order.entry_terms) != (before.may_enter, before.entry_terms)
        if is_changed and not order.is_common_area:
            news.append(wording.entry(order))
            terms = "on the terms you give" if order.entry_terms else "while you are out"
            noted.append(
                f"the contractor may come in {terms}"
                if order.may_enter
                else "nobody is to come in unless you are there"
                + (", and how to reach you" if order.entry_terms else "")
            )
        if more_faults:
            self.pieces.append(wording.added(order, more_faults))
            news.append(wording.also_reported(more_faults))
        if photos:
            news.append("The resident has sent the attached photos.")
            noted.append("you have sent photos")
        if order.urgency is not before.urgency:
            news.append("It has become urgent. Please come as soon as you can.")
        if noted:
            self.pieces.append(paragraph(f"{order.id} now says that {' and that '.join(noted)}."))
        if news and before.has_vendor:
            told = steps.TellVendor(tuple(news), photos, self.letter.written_at)
            self.actions.append(steps.tell(order, told, self.letter.view))

    def _arrange(self, order: WorkOrder, is_new: bool) -> None:
        letter = self.letter
        vendor: Vendor | str
        if other := reports.other_unit(letter, order):
            vendor = f"It is from {order.unit} and names {other}, so no vendor was called."
        elif isinstance(self.chosen, str):
            vendor = self.chosen
        else:
            today = letter.today
            vendor = claim_dispatch(order, self.draft, today, letter.settings, self.chosen)

        def run(slot: Slot) -> list[Action]:
            arrange = steps.Arrange(vendor, slot, reports.photos(letter), self.for_staff)
            return [
                steps.start(order, arrange) if is_new else steps.tell(order, arrange, letter.view)
            ]

        self.touched[order.id] = order
        self.pieces.append(Errand(run, (wording.not_sent_yet(order),)))

    def _hurry(self, order: WorkOrder, conditions: frozenset[Condition]) -> None:
        letter = self.letter
        urgent = [one for one in letter.settings.urgent if one in conditions]
        report = reports.for_paging(letter, letter.text, order, urgent, "It is logged as urgent.")
        if any(
            one.urgency is Urgency.URGENT for one in self.touched.values() if one.id != order.id
        ):
            return  # The page for the first carries the whole mail.
        self.actions.append(page(report, Urgency.URGENT, reports.page_topic(letter), letter.view))
        if phone := letter.settings.emergency_phone:
            self.pieces.insert(
                0, paragraph(f"This cannot wait, so please also call our emergency phone: {phone}.")
            )

    def _refer(self, orders: Sequence[WorkOrder], why: str) -> None:
        facts = tuple(fact for order in orders for fact in wording.facts(order, self.letter))
        self.touched |= {order.id: order for order in orders}
        self.for_a_person.append(ForAPerson(why, "this repair", facts, is_on_progress=bool(orders)))
        self.reasons.append(why)

    def _conditions(self, words: str) -> frozenset[Condition]:
        """Danger has been dealt with, or ruled out, before the lanes."""
        found = frozenset(sign.condition for sign in conditions_in("", words))
        return found - set(self.letter.settings.emergencies)
