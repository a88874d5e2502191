"""Gives each thing that a renter or resident asks for to its lane, and the rest to a person."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from steward.core.grounds import LookedUp
from steward.core.joint_answers import grounded
from steward.core.settings import Mode
from steward.core.translations import translatable
from steward.core.wording import listed
from steward.desks.property import phrases, policies
from steward.desks.property.answer_parts import AnswerPart, ForAPerson
from steward.desks.property.balances import answer_balance, tenants_facts
from steward.desks.property.intents import SenderRole
from steward.desks.property.leasing.booking import upcoming_tour
from steward.desks.property.leasing.lane import answer_lead
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading import acts
from steward.desks.property.reading.acts import PropertyAct
from steward.desks.property.reading.sensitive import SensitiveKind, changes_details
from steward.desks.property.referrals import matters_in, not_understood
from steward.desks.property.renewals import Renewals
from steward.desks.property.repairs.lane import answer_repair
from steward.desks.property.repairs.work_orders import ids_in
from steward.desks.property.settings import Lane, Switch
from steward.desks.property.staff_commitments import back_to_staff
from steward.mail.document import paragraph

_ANSWERS = (acts.Yes, acts.No, acts.Hedge)
_OF_A_TIME = (acts.Time, acts.Cannot, acts.Cancel, acts.Status)
_OF_A_FAULT = (acts.Fault, acts.Unfixed, acts.Fixed, acts.Detail, acts.Access)
_OF_A_LEAD = (acts.Seek, acts.WantsTour, acts.Question, acts.Leave, *_OF_A_TIME, *_ANSWERS)
_LIKELY = 0.5


@dataclass(frozen=True, slots=True)
class Handled:
    parts: tuple[AnswerPart, ...]
    in_shadow: tuple[Lane, ...] = ()
    """Lanes that had something to do, and were left out."""
    taken: tuple[PropertyAct, ...] = ()


def switch_of(lane: Lane, letter: PropertyMail, mode: Mode) -> Switch:
    """A lane in review plays its part, which the runtime holds as a draft.

    In the desk's shadow, every lane that is not off does.
    """
    switch = letter.settings.lanes.get(lane, Switch.LIVE)
    plays = switch is Switch.REVIEW or (switch is Switch.SHADOW and mode is Mode.SHADOW)
    return Switch.LIVE if plays else switch


def asks_for_something(letter: PropertyMail) -> bool:
    """Whether it is a renter's or a resident's request, as against chat or other business."""
    requests = (
        *_OF_A_LEAD[:4],
        *_OF_A_TIME,
        acts.Fault,
        acts.Unfixed,
        acts.AsksBalance,
        acts.Renew,
    )
    return letter.reading.has(*requests, acts.MoneyTrouble, acts.Complaint, acts.Other)


class Lanes:
    def __init__(self, renewals: Renewals) -> None:
        self._renewals = renewals

    def handle(self, letter: PropertyMail, mode: Mode) -> Handled:
        found = self._parts(letter)
        taken = [act for part in found for act in part.taken or ()]
        found += matters_in(letter, [act for act in letter.reading.acts if act not in taken])
        taken = [act for part in found for act in part.taken or ()]
        taken += filter(_is_idle, letter.reading.acts)
        parts: list[AnswerPart] = []
        in_shadow: list[Lane] = []
        for part in found:
            switch = switch_of(part.lane, letter, mode)
            if switch is Switch.SHADOW:
                in_shadow.append(part.lane)
            else:
                parts.append(
                    _unfit(f"The {part.lane} lane is off.") if switch is Switch.OFF else part
                )
        if letter.topics and (found or _is_renter_or_resident(letter)):
            parts.append(sensitive_part(letter))
        if parts and letter.reading.unread:
            parts.append(not_understood(letter.reading))
        return Handled(tuple(parts), tuple(in_shadow), tuple(taken))

    def _parts(self, letter: PropertyMail) -> list[AnswerPart]:
        """The lanes are pure, so asking one that is switched off changes nothing."""
        left, found = list(letter.reading.acts), list[AnswerPart]()

        def theirs(*types: type[PropertyAct]) -> list[PropertyAct]:
            return [act for act in left if isinstance(act, types)]

        def add(part: AnswerPart | None, given: Sequence[PropertyAct]) -> None:
            if part:
                found.append(replace(part, taken=given if part.taken is None else part.taken))
                left[:] = [act for act in left if act not in (found[-1].taken or ())]

        add(back_to_staff(letter), ())
        if _is_a_lead(letter) and (left or not found):
            given = theirs(*_OF_A_LEAD)
            add(answer_lead(letter, given), given)
        if _cites_a_fault(letter):
            if letter.reading.signs:
                add(answer_repair(letter, theirs(acts.Fault)), ())
            left[:] = [act for act in left if not isinstance(act, _OF_A_FAULT)]
        elif (given := theirs(*_OF_A_FAULT, *_OF_A_TIME, *_ANSWERS)) or _has_photos(letter):
            add(answer_repair(letter, given), given)
        is_of_terms = Lane.RENEWAL in letter.about
        if theirs(acts.Renew) or (is_of_terms and theirs(acts.MoneyTrouble, acts.Leave, *_ANSWERS)):
            given = theirs(acts.Renew, acts.MoneyTrouble, acts.Leave, *_ANSWERS)
            add(self._renewals.answer(letter, given), given)
        if theirs(acts.AsksBalance) or (letter.tenancies and theirs(acts.MoneyTrouble)):
            given = theirs(acts.AsksBalance, acts.MoneyTrouble, acts.Paid)
            add(answer_balance(letter, given), given)
        if (given := theirs(acts.Question)) and not letter.reading.has(acts.Outside, acts.Legal):
            add(_answer_resident(letter, given), given)
        if found and all(part.lane is not Lane.RENEWAL for part in found):
            add(self._renewals.still_unanswered(letter), theirs(*_ANSWERS))
        if letter.role is SenderRole.TENANT and changes_details(letter.words):
            why = "It asks to change an address or payment details, which never change by mail."
            asking = ForAPerson(why, "the change of your details")
            add(AnswerPart(Lane.RESIDENT_QUESTION, why, for_a_person=[asking]), theirs(acts.Other))
        return found


def _is_idle(act: PropertyAct) -> bool:
    """An "ok", or word of a payment, asks for nothing by itself."""
    return isinstance(act, acts.Paid) or (isinstance(act, acts.Yes) and act.is_a_nod)


def _is_a_lead(letter: PropertyMail) -> bool:
    reading = letter.reading
    is_in_the_thread = Lane.LEAD in letter.about
    if letter.role is SenderRole.TENANT:  # One who asks after the office's hours seeks no home.
        is_fresh = not letter.is_reply and reading.chance_of("lead") >= _LIKELY
        is_meant = is_in_the_thread or is_fresh or (letter.is_reply and reading.has(acts.Seek))
        return is_meant and reading.has(acts.Seek, acts.WantsTour, *_OF_A_TIME)
    if reading.has(acts.Outside, acts.Legal) and not reading.has(acts.WantsTour, acts.Time):
        return False
    if is_in_the_thread:
        return True
    if letter.is_relayed:  # Behind a site's form, only an advert or a repair is anything else.
        return reading.chance_of("junk", "vendor", "maintenance") < _LIKELY
    if reading.has(acts.Seek, acts.WantsTour) or (
        reading.has(*_OF_A_TIME) and upcoming_tour(letter)
    ):
        return True
    return not letter.is_reply and reading.kind == "lead" and bool(reading.acts)


def _cites_a_fault(letter: PropertyMail) -> bool:
    """A city's notice, or a quarrel over a deposit, names faults and reports none."""
    reading = letter.reading
    is_a_matter = reading.has(acts.Outside) and reading.kind == "matter"
    return letter.role is SenderRole.STRANGER and (reading.has(acts.Legal) or is_a_matter)


def _has_photos(letter: PropertyMail) -> bool:
    return bool(letter.attachments) and any(map(ids_in, letter.about))


def _is_renter_or_resident(letter: PropertyMail) -> bool:
    is_for_us = letter.reading.chance_of("junk", "vendor", "document", "unclear", "staff") < _LIKELY
    return letter.role is SenderRole.TENANT or letter.is_reply or is_for_us


def _answer_resident(letter: PropertyMail, asked: Sequence[PropertyAct]) -> AnswerPart:
    """No policy answers a mail with a sensitive topic: an assistance animal is no pet."""
    if letter.topics or changes_details(letter.words):
        return AnswerPart(Lane.RESIDENT_QUESTION, "No policy is quoted.")
    return policies.answer_questions(letter, asked, tenants_facts(letter))


def _unfit(why: str) -> AnswerPart:
    return AnswerPart(Lane.RESIDENT_QUESTION, why, for_a_person=[ForAPerson(why, "")])


def sensitive_part(letter: PropertyMail) -> AnswerPart:
    names = [topic.name for topic in letter.topics]
    why = f"It raises {listed(names)}, which only a person answers."
    has_clock = any(topic.kind is SensitiveKind.LEGAL_CLOCK for topic in letter.topics)
    arrived = letter.local(letter.arrived_at)
    received = f"{phrases.dated(arrived)} at {arrived:%H:%M %Z}"
    is_of_that_day = letter.written.date() == arrived.date()
    dated = "" if is_of_that_day else f" It is dated {phrases.dated(letter.written)}."
    facts = [f"It came on {received}. A legal deadline may run from then.{dated}"] * has_clock
    asking = ForAPerson(why, translatable("what you wrote"), tuple(facts), is_sensitive=True)
    language, clock = letter.language, f"{arrived:%H:%M %Z}"
    said = language.say(
        "Your mail is on record as received on {date} at {clock}.",
        date=language.dated(arrived),
        clock=clock,
    )
    if not is_of_that_day:
        said += " " + language.say("It is dated {date}.", date=language.dated(letter.written))
    recorded = grounded(LookedUp(letter), paragraph(said)) * has_clock
    return AnswerPart(Lane.RESIDENT_QUESTION, why, recorded, for_a_person=[asking])
