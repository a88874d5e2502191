"""Does each thing that a colleague has told Steward to do, and says what was done."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from steward.core.grounds import Completed, FixedText, LookedUp
from steward.core.matters import Matter
from steward.core.records import Keep, RecordChanges
from steward.core.replies import Origin
from steward.core.safe_quoting import theirs
from steward.desks.property import phrases
from steward.desks.property.answer_parts import AnswerPart
from steward.desks.property.directory import Tenant, Trade
from steward.desks.property.outreach import commands as outreach
from steward.desks.property.policies import Taught
from steward.desks.property.policy_teaching import (
    POLICY_READ_BACK,
    Lesson,
    Teaching,
    in_place_of_its_like,
    is_sensitive,
)
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading import acts, references
from steward.desks.property.reading.acts import PropertyAct
from steward.desks.property.reading.office_commands import means_a_crowd
from steward.desks.property.repairs.work_orders import ids_in
from steward.desks.property.settings import Lane
from steward.desks.property.staff import messages, tours, wording
from steward.desks.property.staff.amendments import amend
from steward.desks.property.staff.records import arrears
from steward.desks.property.staff.vendors import names_a_vendor
from steward.desks.property.staff.wording import said
from steward.desks.property.staff.work_order_commands import Orders
from steward.mail.document import bullets, paragraph

_WITH_A_FAULT = (acts.Detail, acts.Access, acts.Dispatch, acts.Mine)
_MOST_ORDERS = 12


@dataclass(frozen=True)
class StaffCommands:
    letter: PropertyMail
    teaching: Teaching
    matter: Matter | None
    """The one that the colleague answers."""
    at_hand: Origin | None
    """The mail that the colleague is forwarding, or that their thread is about."""

    def out(self, given: Sequence[PropertyAct]) -> list[AnswerPart]:
        """Each sees the records as they were before the mail, so no two may touch one order."""
        orders, parts = Orders(self.letter, RecordChanges(self.letter.view)), list[AnswerPart]()
        for act, *beside in _grouped([self._for_whoever_is_sent(act) for act in given]):
            touched = {mark for part in parts for mark in part.about if ids_in(mark)}
            is_more = isinstance(act, acts.Fixed | acts.Unfixed) and not ids_in(act.words)
            if is_more and touched & {order.id for order in orders.meant(act)}:
                parts[-1] = replace(parts[-1], taken=[*(parts[-1].taken or ()), act])
                continue  # It gives the reason for an order before it.
            part = self._one(act, beside, orders) if len(parts) < _MOST_ORDERS else None
            if part and touched & set(part.about) and not isinstance(act, acts.Fault):
                text = f"I have not done {wording.quoted([act.words])}. Send it by itself."
                part = said(
                    "It gives two instructions that could clash.",
                    FixedText.NOT_UNDERSTOOD,
                    paragraph(text),
                )
            if part:
                parts.append(replace(part, taken=[act, *beside]))
        return parts

    def _one(
        self, act: PropertyAct, beside: Sequence[PropertyAct], orders: Orders
    ) -> AnswerPart | None:
        letter = self.letter
        match act:
            case acts.Fault():
                return orders.open(act, beside)
            case acts.Unfixed():
                return orders.reopen(act, beside)
            case acts.Fixed():
                return orders.close(act)
            case acts.Dispatch():
                return orders.dispatch(act)
            case acts.Status() if references.speaks_of_tours(f"{letter.subject} {act.words}"):
                return tours.show_tours(letter)
            case acts.Status():
                return orders.show(act)
            case acts.AsksBalance(of="balance"):
                return orders.balance(act)
            case acts.Cancel() if ids_in(act.words) or self._is_of_a_repair(act, orders):
                return orders.close(acts.Fixed(span=act.span, words=act.words))
            case acts.Time() | acts.Cancel():
                return tours.arrange_tour(act, letter, self.at_hand)
            case acts.PassOn() if self._is_a_notice(act):
                return outreach.ask_for_a_notice(act, letter)
            case acts.SwitchOutreach():
                return outreach.switch(act, letter)
            case acts.Spare():
                return outreach.spare(act, letter)
            case acts.Amend():
                return amend(act, letter, orders)
            case acts.AsksArrears():
                return arrears(letter)
            case acts.PassOn():
                return messages.pass_on(act, letter, self._last_spoken_of(act))
            case acts.Policy() if act.answer:
                return self._teach(act)
            case acts.Forget():
                return self._forget(act.about)
            case acts.Help():
                return wording.examples("It asks for help.")
        return None

    def _is_of_a_repair(self, act: acts.Cancel, orders: Orders) -> bool:
        is_of_a_tour = references.speaks_of_tours(act.words)
        is_of_a_tour |= bool(tours.renter_meant(act, self.letter, self.at_hand))
        return not is_of_a_tour and bool(orders.meant(act))

    def _for_whoever_is_sent(self, act: PropertyAct) -> PropertyAct:
        """In "send Cole for the radiator, and tell them to ring first" it goes with the order."""
        reading = self.letter.reading
        if not isinstance(act, acts.PassOn) or act.who.casefold() not in ("him", "them"):
            return act
        last = next((one for one in reversed(reading.acts) if one.span < act.span), None)
        is_sent = isinstance(last, acts.Dispatch | acts.Fault) and reading.has(acts.Fault)
        if self.at_hand or act.is_doubtful or not (last and is_sent):
            return act
        tenants = (references.name_in(one.name) for one in self.letter.view.records(Tenant))
        is_a_tenant = any(name & references.name_in(last.words) for name in tenants)
        is_meant = names_a_vendor(last.words, self.letter.view) and not is_a_tenant
        return acts.Access(span=act.span, words=act.message) if is_meant else act

    def _is_a_notice(self, act: acts.PassOn) -> bool:
        """ "Everyone in 2A" is one home, and "the residents" of a repair are its reporters."""
        is_for_many = bool(act.message) and means_a_crowd(act.who)
        return is_for_many and not messages.addressees(act.who, self.letter, self.at_hand)

    def _last_spoken_of(self, act: PropertyAct) -> Origin | None:
        """In "cancel Kim's tour and tell her why", it is Kim."""
        before = (one for one in self.letter.reading.acts if one.span < act.span)
        earlier = [one for one in before if isinstance(one, acts.Time | acts.Cancel)]
        renter = tours.renter_meant(earlier[-1], self.letter, self.at_hand) if earlier else None
        return renter or self.at_hand

    def _teach(self, policy: acts.Policy) -> AnswerPart:
        letter, answer = self.letter, phrases.opening(policy.answer)
        asked = f"What is the policy on {policy.about}?" if policy.about else ""
        question = policy.question or self._question_read_back() or asked or answer
        lesson = Lesson(phrases.opening(question), answer, letter.sender)
        if is_sensitive(lesson):
            text = "That cannot be a policy: a person answers each fair-housing or legal question."
            return said("A sensitive topic is never a policy.", FixedText.HELP, paragraph(text))
        asking = self.teaching.ask_afresh(
            in_place_of_its_like(lesson, letter), letter.view, letter.now
        )
        return AnswerPart(Lane.STAFF, "The policy is read back.", actions=asking)

    def _question_read_back(self) -> str:
        """An answer alone, in reply to an open read-back, is for that one's question."""
        matter = self.matter
        if not (matter and matter.kind == POLICY_READ_BACK and matter.state.is_open):
            return ""
        asked = self.teaching.read_backs.proposal_in(matter.state)
        return asked.question if asked.question != asked.answer else ""

    def _forget(self, words: str) -> AnswerPart:
        named = set(words.casefold().split())
        taught = [one for one in self.letter.view.records(Taught) if one.is_in_force]
        meant = [
            one
            for one in taught
            if all(w.rstrip("s") in f"{one.key} {one.answer.casefold()}" for w in named)
        ]
        if len(meant) == 1:
            dropped = paragraph("I no longer give this answer:"), theirs(meant[0].answer)
            done = said("A taught policy is dropped.", Completed(meant[0]), *dropped)
            return replace(done, actions=[Keep([replace(meant[0], is_in_force=False)])])
        text = "I cannot tell which taught policy you mean. Imported ones change with their file."
        listing = [bullets(*(one.question for one in meant or taught))] if taught else []
        return said(
            "It does not name one taught policy.", LookedUp(Taught), paragraph(text), *listing
        )


def joined(parts: Sequence[AnswerPart]) -> AnswerPart:
    return replace(
        parts[0],
        lane=next((one.lane for one in parts if one.lane is not Lane.STAFF), Lane.STAFF),
        reason=" ".join(dict.fromkeys(one.reason for one in parts)),
        pieces=[piece for one in parts for piece in one.pieces],
        actions=[action for one in parts for action in one.actions],
        for_a_person=[left for one in parts for left in one.for_a_person],
        about=tuple(dict.fromkeys(mark for one in parts for mark in one.about)),
        urgency=next((one.urgency for one in parts if one.urgency), None),
    )


def _grouped(given: Sequence[PropertyAct]) -> Iterator[list[PropertyAct]]:
    """Whom to send, and how they get in, go with the fault before them, or else with the first."""
    groups: list[list[PropertyAct]] = []
    early: list[PropertyAct] = []
    has_a_fault = any(isinstance(act, acts.Fault | acts.Unfixed) for act in given)
    for act in given:
        faults = [group for group in groups if isinstance(group[0], acts.Fault | acts.Unfixed)]
        if has_a_fault and isinstance(act, _WITH_A_FAULT) and not ids_in(act.words):
            (faults[-1] if faults else early).append(act)
        elif isinstance(act, acts.Fault) and faults and _says_more(act, faults[-1][0]):
            faults[-1].append(act)
        elif isinstance(act, acts.Fault) and groups and (lead_in := _lead_in(groups[-1])):
            groups[-1] = [replace(lead_in, trade=act.trade, is_common=act.is_common), act]
        elif isinstance(act, acts.Fault | acts.Unfixed) and not faults:
            groups.append([act, *early])
        else:
            groups.append([act])
    yield from groups


def _lead_in(group: Sequence[PropertyAct]) -> acts.Fault | None:
    """Words that name no thing and no trade, as "2A called," and "Two jobs for 2A" do."""
    first = group[0]
    if not isinstance(first, acts.Fault) or first.thing or group[1:]:
        return None
    return first if first.words[-1:] in ",:" or first.trade is Trade.GENERAL else None


def _says_more(fault: acts.Fault, earlier: PropertyAct) -> bool:
    """A fault that names no place, and no thing of another trade, goes with the one before it."""
    is_placed = any(map(str.isdigit, fault.words)) or fault.span.end - fault.span.start > len(
        fault.words
    )
    return (
        isinstance(earlier, acts.Fault)
        and (not fault.thing or (fault.trade, fault.who) == (earlier.trade, earlier.who))
        and not is_placed
    )
