"""Answers a renter's questions from policies, and says which are left for a person."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from steward.core.grounds import LookedUp
from steward.core.joint_answers import GroundedBlock
from steward.desks.property import policies
from steward.desks.property.answer_parts import A_QUESTION, ForAPerson
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading.acts import Question
from steward.desks.property.reading.policy_search import AskedQuestion
from steward.desks.property.reading.questions import (
    asked_in,
    is_about_vacancies,
    is_of_one_unit,
    mentioned,
    speaks_of_pets,
)
from steward.desks.property.reading.sensitive import topics_in
from steward.mail.document import paragraph


@dataclass(slots=True)
class Answers:
    letter: PropertyMail
    is_spared_pet_policy: bool
    """An assistance animal is no pet, so nothing about pets may be quoted to its owner."""
    location: str
    said: list[GroundedBlock] = field(default_factory=list)
    for_a_person: list[ForAPerson] = field(default_factory=list)

    def ask(self, questions: Sequence[Question], *, is_listed: bool = False) -> None:
        """One on a sensitive topic is left out, since the desk gives it to a person.

        Where the answer lists the vacancies, a question on those needs no more.
        """
        model = self.letter.reader.model
        for act in (one for one in questions if not topics_in(one.words)):
            if act.is_for_address and self.location:
                where = self.location.rstrip(".")
                address = self.letter.language.say("You'll find us at {place}.", place=where)
                self._say(GroundedBlock(LookedUp(self.letter.settings), paragraph(address)))
                continue
            for asked in asked_in(act, self.letter.reading):
                if self.is_spared_pet_policy and speaks_of_pets(asked.words):
                    self._spare()
                elif not self._answer(asked):
                    if is_listed and is_about_vacancies(asked, model):
                        continue
                    is_general = not is_of_one_unit(asked.words)
                    self.for_a_person.append(policies.left_open(asked, is_general=is_general))

    def volunteer(self) -> None:
        """Somebody who mentions their cat wants the pet policy, though they did not ask."""
        for asked in mentioned(self.letter.words, self.letter.reader.model):
            self._answer(asked)

    def _answer(self, asked: AskedQuestion) -> bool:
        language, minutes = self.letter.language, self.letter.settings.tour_minutes
        length = language.say("We set aside {n} minutes for a tour.", n=minutes)
        fact = policies.Fact("How long does a tour take?", f"{minutes} minutes.", paragraph(length))
        found = policies.answer_to(asked, self.letter, [fact])
        if not found or (self.is_spared_pet_policy and speaks_of_pets(" ".join(found.block.lines))):
            return False
        self._say(found)
        return True

    def _say(self, said: GroundedBlock) -> None:
        self.said += [] if said in self.said else [said]

    def _spare(self) -> None:
        if not self.letter.topics:
            why = "They have spoken of an assistance animal, so the pet policy was not quoted."
            self.for_a_person.append(ForAPerson(why, A_QUESTION, is_sensitive=True))
