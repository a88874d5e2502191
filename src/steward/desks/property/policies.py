"""Answers from policy: what was imported, and what the team has taught."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from steward.core.grounds import LookedUp
from steward.core.joint_answers import GroundedBlock
from steward.core.records import Record, RecordReader
from steward.core.safe_quoting import without_shouting
from steward.core.translations import translatable
from steward.desks.property.answer_parts import A_QUESTION, AnswerPart, ForAPerson
from steward.desks.property.directory import Policy
from steward.desks.property.phrases import shortened
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading.acts import PropertyAct
from steward.desks.property.reading.policy_search import AskedQuestion, answering, is_narrower
from steward.desks.property.reading.questions import asked_in, is_beside_another, needs_its_question
from steward.desks.property.settings import Lane
from steward.mail.document import Block, paragraph

_LONGEST_QUESTION = 300


@dataclass(frozen=True, slots=True)
class Taught(Record):
    question: str
    answer: str
    by: str
    at: datetime
    is_in_force: bool = True

    @property
    def key(self) -> str:
        return self.question.casefold()


@dataclass(frozen=True, slots=True)
class Removed(Record):
    """An imported policy that a person has ended. It returns if its file gives another answer."""

    question: str
    answer: str

    @property
    def key(self) -> str:
        return self.question.casefold()


def in_force(store: RecordReader) -> list[Policy | Taught]:
    """What was taught on a question replaces what was imported on it."""
    taught = {one.key: one for one in store.records(Taught) if one.is_in_force}
    removed = {(one.key, one.answer) for one in store.records(Removed)}
    imported = (one for one in store.records(Policy) if (one.key, one.answer) not in removed)
    return [*(one for one in imported if one.key not in taught), *taught.values()]


@dataclass(frozen=True, slots=True)
class Fact:
    """An answer from the records or the settings, which is found as a policy is."""

    question: str
    answer: str
    """In English, to be compared with what is asked."""
    said: Block


def answer_to(
    asked: AskedQuestion, letter: PropertyMail, facts: Sequence[Fact] = ()
) -> GroundedBlock | None:
    known: list[Fact | Policy | Taught] = [*facts, *in_force(letter.view)]
    found = answering(asked, known, letter.reader.model)
    if found is None:
        return None
    if isinstance(found, Fact):
        return GroundedBlock(LookedUp(found), found.said)
    needs_it = needs_its_question(found.answer) or is_narrower(found, asked, letter.reader.model)
    needs_it &= found.question != found.answer
    lines = without_shouting(f"{found.question} " * needs_it + found.answer).splitlines()
    return GroundedBlock(LookedUp(found), paragraph(*(line for line in lines if line.strip())))


def answer_questions(
    letter: PropertyMail, given: Sequence[PropertyAct], facts: Sequence[Fact] = ()
) -> AnswerPart:
    asked = [one for act in given for one in asked_in(act, letter.reading)]
    answers = {one: answer_to(one, letter, facts) for one in asked}
    said = list(dict.fromkeys(answer for answer in answers.values() if answer))
    beside = [act for act in given if is_beside_another(act, letter.reading)]
    passed_on = {one for act in beside for one in asked_in(act, letter.reading)}
    left = [left_open(one) for one in answers if not answers[one] and one not in passed_on]
    reason = "Policy answers it." if not left else "Policy answers a part of it."
    reason = reason if said else "No policy clearly answers it."
    topic = translatable("Your question")
    return AnswerPart(Lane.RESIDENT_QUESTION, reason, said, topic, for_a_person=left, taken=given)


def left_open(asked: AskedQuestion, *, is_general: bool = True) -> ForAPerson:
    """`is_general` if anyone might ask it, so that its answer could become a policy."""
    why = "I cannot answer this from the policies or the records."
    words = without_shouting(asked.words)
    if is_general and len(words) <= _LONGEST_QUESTION:
        return ForAPerson(why, A_QUESTION, general=words)
    return ForAPerson(why, A_QUESTION, (f"Left for you: {shortened(words, _LONGEST_QUESTION)}",))
