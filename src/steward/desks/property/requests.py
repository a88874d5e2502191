"""Gives each thing that a renter or resident asks for to its lane."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from steward.core.prose import listed
from steward.core.settings import Mode
from steward.desks.property import phrases, policies
from steward.desks.property.asked import asked_in, is_renter_or_resident
from steward.desks.property.balances import answer_balance
from steward.desks.property.leasing.lane import answer_lead
from steward.desks.property.letter import Letter
from steward.desks.property.parts import ForAPerson, Part
from steward.desks.property.reading.manners import is_bare_thanks
from steward.desks.property.reading.repairs import names_a_problem
from steward.desks.property.reading.sensitive import Kind, changes_details, money_trouble
from steward.desks.property.reading.sentences import is_question, sentences
from steward.desks.property.renewals import Renewals
from steward.desks.property.repairs.lane import answer_repair
from steward.desks.property.repairs.orders import ids_in
from steward.desks.property.settings import Lane, Switch
from steward.judge.verdicts import REQUESTS, Judgement, Role
from steward.mail.document import paragraph


@dataclass(frozen=True, slots=True)
class Handled:
    parts: tuple[Part, ...]
    in_shadow: tuple[Lane, ...] = ()
    """Lanes that had something to do, and were left out."""


def switch_of(lane: Lane, letter: Letter, mode: Mode) -> Switch:
    """In the desk's shadow, every lane that is not off plays its part."""
    switch = letter.settings.lanes.get(lane, Switch.LIVE)
    return Switch.LIVE if switch is Switch.SHADOW and mode is Mode.SHADOW else switch


class Lanes:
    def __init__(self, renewals: Renewals) -> None:
        self._renewals = renewals
        self._lanes: Mapping[Lane, Callable[[Letter, str], Part | None]] = {
            Lane.LEAD: answer_lead,
            Lane.MAINTENANCE: answer_repair,
            Lane.RENEWAL: renewals.answer,
            Lane.BALANCE: answer_balance,
            Lane.RESIDENT_QUESTION: _answer_resident,
        }

    def handle(self, letter: Letter, judgement: Judgement, mode: Mode) -> Handled:
        parts: list[Part] = []
        in_shadow: list[Lane] = []
        for part in self._parts(letter, judgement):
            switch = switch_of(part.lane, letter, mode)
            if switch is Switch.SHADOW:
                in_shadow.append(part.lane)
            else:
                parts.append(
                    _unfit(f"The {part.lane} lane is off.") if switch is Switch.OFF else part
                )
        if letter.topics and is_renter_or_resident(letter, judgement):
            parts.append(sensitive_part(letter))
        return Handled(tuple(parts), tuple(in_shadow))

    def _parts(self, letter: Letter, judgement: Judgement) -> list[Part]:
        """The lanes are pure, so asking one that is switched off changes nothing."""
        asked = asked_in(letter, judgement)
        parts = []
        if ongoing := self._follow_up(letter, asked):
            parts.append(ongoing)
            # The model reads a follow-up without its thread, so its one guess yields.
            is_report = Lane.MAINTENANCE in asked and names_a_problem(letter.words)
            is_lead = ongoing.lane is Lane.LEAD and letter.role is not Role.TENANT
            if is_lead or (len(asked) == 1 and not is_report):
                asked = {}
            asked.pop(ongoing.lane, None)
        elif letter.is_bare_thanks or (Lane.LEAD in letter.about and letter.role is Role.STRANGER):
            return []
        parts += filter(None, (self._lanes[lane](letter, text) for lane, text in asked.items()))
        if all(part.lane is not Lane.RENEWAL for part in parts):
            parts += filter(None, [self._renewals.still_unanswered(letter)] if parts else [])
        if letter.role is Role.TENANT and changes_details(letter.words):
            why = "It asks to change an address or payment details, which never change by mail."
            asking = ForAPerson(why, "the change of your details")
            parts.append(Part(Lane.RESIDENT_QUESTION, why, for_a_person=[asking]))
        return parts

    def _follow_up(self, letter: Letter, asked: Mapping[Lane, str]) -> Part | None:
        """The conversation's own lane has the first look, whatever the model says."""
        is_thanks = is_bare_thanks(letter.words) and not letter.attachments
        marks = (*letter.about, *ids_in(letter.text))
        for lane in dict.fromkeys(Lane.MAINTENANCE if m[:3] == "WO-" else m for m in marks):
            is_other_request = bool(asked) and lane not in asked
            text = asked.get(Lane(lane), letter.words) if lane in REQUESTS else ""
            part = None
            if lane == Lane.LEAD and (letter.role is not Role.TENANT or not is_other_request):
                part = answer_lead(letter, letter.words)
            elif lane == Lane.MAINTENANCE:
                part = answer_repair(letter, text)
            elif lane == Lane.RENEWAL and not is_thanks and _may_be_on_terms(letter, asked):
                part = self._lanes[Lane.RENEWAL](letter, text)
            elif lane == Lane.BALANCE and money_trouble(letter.words):
                part = answer_balance(letter, text)
            if part is not None:
                return part
        return None


def _may_be_on_terms(letter: Letter, asked: Mapping[Lane, str]) -> bool:
    """ "Would you do $1,100?" may be read as anything, but "what do I owe?" is no haggling."""
    return not asked or Lane.RENEWAL in asked or any(c.isdigit() for c in letter.words)


def _answer_resident(letter: Letter, text: str) -> Part | None:
    """No policy answers a mail with a sensitive topic: an assistance animal is no pet."""
    if letter.topics or changes_details(letter.words):
        return None
    has_question = any(map(is_question, sentences(letter.words)))
    text = letter.words if text == letter.text and has_question else text
    return policies.answer_questions(letter, policies.questions_in(text))


def _unfit(why: str) -> Part:
    return Part(Lane.RESIDENT_QUESTION, why, for_a_person=[ForAPerson(why, "")])


def sensitive_part(letter: Letter) -> Part:
    names = [topic.name for topic in letter.topics]
    why = f"It raises {listed(names)}, which only a person answers."
    has_clock = any(topic.kind is Kind.LEGAL_CLOCK for topic in letter.topics)
    arrived = letter.local(letter.arrived_at)
    received = f"{phrases.dated(arrived)} at {arrived:%H:%M %Z}"
    is_of_that_day = letter.written.date() == arrived.date()
    dated = "" if is_of_that_day else f" It is dated {phrases.dated(letter.written)}."
    facts = [f"It came on {received}. A legal deadline may run from then.{dated}"] * has_clock
    # Somebody else may read the sender's mail, so a legal matter is not named back to them.
    label = "what you wrote" if letter.is_legal else listed(names)
    asking = ForAPerson(why, label, tuple(facts), is_sensitive=True)
    recorded = [paragraph(f"Your mail is on record as received on {received}.{dated}")] * has_clock
    return Part(Lane.RESIDENT_QUESTION, why, recorded, for_a_person=[asking])
