"""Learns policy from the team, only by a read-back and a yes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from steward.core.escalations import Referral
from steward.core.escalations.states import OwnerMessage
from steward.core.matters import Action, Moment, Tell, View
from steward.core.readbacks import Consequence, ReadBacks, Withdrawn
from steward.core.records import Keep
from steward.core.safe_quoting import theirs
from steward.desks.property import phrases
from steward.desks.property.directory import Unit
from steward.desks.property.duplicate_policies import repeated_by
from steward.desks.property.policies import Taught, in_force
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading.policy_candidates import is_particular, subjects_in
from steward.desks.property.reading.policy_search import AskedQuestion, answering
from steward.desks.property.reading.sensitive import topics_in
from steward.mail.document import Block, paragraph
from steward.models.labels import Model

POLICY_READ_BACK = "policy"

_LONGEST_ANSWER = 1000
_REPLACING = "In place of this answer, which stays if you decline:"


@dataclass(frozen=True, slots=True)
class Lesson:
    question: str
    answer: str
    teacher: str


class Teaching:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.read_backs = ReadBacks(POLICY_READ_BACK, Lesson, self, lambda one: (one.teacher,))

    def learn(self, referral: Referral, message: OwnerMessage, moment: Moment) -> Sequence[Action]:
        """A question is read back once: not again after a no, or after silence."""
        if referral.general is None:
            return ()
        answer = message.gist or message.text
        lesson = Lesson(referral.general, phrases.opening(answer), message.origin.sender)
        was_offered = moment.view.matters(POLICY_READ_BACK, self.topic(lesson), only_open=False)
        if was_offered or not answer or not _is_general(lesson, referral.name, moment.view):
            return ()
        for earlier in repeated_by(lesson, in_force(moment.view), self._model)[:1]:
            lesson = replace(lesson, question=earlier.question)
        return self.ask_afresh(lesson, moment.view, moment.now)

    def ask_afresh(self, lesson: Lesson, view: View, now: datetime) -> list[Action]:
        earlier = view.matters(POLICY_READ_BACK, self.topic(lesson))
        return [*(Tell(one.id, Withdrawn()) for one in earlier), self.read_backs.ask(lesson, now)]

    def topic(self, proposal: Lesson) -> str:
        return proposal.question.casefold()

    def describe(self, proposal: Lesson, moment: Moment) -> tuple[str, Sequence[Block]]:
        asked: Sequence[Block] = (
            paragraph("When anyone, resident or not, asks this in any words:"),
            theirs(proposal.question),
        )
        if proposal.question == proposal.answer:
            asked = (paragraph("This is for anyone, resident or not, whose question it answers."),)
        replaced = [one for one in in_force(moment.view) if one.key == self.topic(proposal)]
        subject = f"Make this a policy? {phrases.shortened(proposal.question, 70)}"
        return subject, (
            *asked,
            paragraph("I would answer, without asking you:"),
            theirs(proposal.answer),
            *(block for old in replaced for block in (paragraph(_REPLACING), theirs(old.answer))),
            paragraph('To word it differently, reply "Steward, policy:" and the answer.'),
        )

    def is_in_force(self, proposal: Lesson, view: View) -> bool:
        taught = view.record(Taught, self.topic(proposal))
        return taught is not None and taught.is_in_force and taught.answer == proposal.answer

    def grant(self, proposal: Lesson, by: str, moment: Moment) -> Consequence:
        taught = Taught(proposal.question, proposal.answer, by, moment.now)
        return Consequence('It is now a policy. To take it back, reply "no".', [Keep([taught])])

    def refuse(self, proposal: Lesson, by: str, moment: Moment) -> Consequence:
        taught = moment.view.record(Taught, self.topic(proposal))
        if taught is None or not self.is_in_force(proposal, moment.view):
            return Consequence("It will not be a policy.")
        return Consequence(
            "It is no longer a policy.", [Keep([replace(taught, is_in_force=False)])]
        )


def in_place_of_its_like(lesson: Lesson, letter: PropertyMail) -> Lesson:
    """Under the question of a policy that it would contradict, a lesson replaces that one."""
    earlier = in_force(letter.view)
    like = answering(AskedQuestion(lesson.question), earlier, letter.reader.model)
    if like is None and lesson.question == lesson.answer:  # A statement is no question to match.
        on_it = [one for one in earlier if subjects_in(one.question) <= subjects_in(lesson.answer)]
        like = on_it[0] if len(on_it) == 1 and subjects_in(on_it[0].question) else None
    return replace(lesson, question=like.question) if like else lesson


def is_sensitive(lesson: Lesson) -> bool:
    return bool(topics_in(f"{lesson.question}\n{lesson.answer}"))


def _is_general(lesson: Lesson, asker: str, view: View) -> bool:
    units = [unit.name for unit in view.records(Unit)]
    return not (
        len(lesson.answer) > _LONGEST_ANSWER
        or is_sensitive(lesson)
        or is_particular(lesson.question, lesson.answer, asker, units)
    )
