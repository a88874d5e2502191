"""Answers a renter's questions from policies, and says which are left for a person."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from steward.core.consent import without_shouting
from steward.desks.property.leasing.words.homes import PETS, SUBJECTS
from steward.desks.property.letter import Letter
from steward.desks.property.parts import A_QUESTION, ForAPerson
from steward.desks.property.policies import answer_to
from steward.desks.property.reading.sensitive import topics_in
from steward.desks.property.reading.sentences import is_question
from steward.language.times.spelling import LONGEST
from steward.mail.document import Block

MOST_QUESTIONS = 15
_HINTS = {
    "Are pets allowed?": r"\b(?:have|with|got|own|and) (?:an?|my|our|two|\d) (?:\S+ ){0,2}"
    r"(?:dog|cat|pupp|kitten|pet)(?:s|y|ies)?\b|\bpet[ -]friendly",
    "Is there parking?": r"\b(?:need|want|with|require) (?:\S+ ){0,2}parking\b",
    "Is there laundry?": r"\b(?:need|want|with|require) (?:\S+ ){0,2}(?:laundry|washer)\b",
}
_IN_ENGLISH = {
    "Are pets allowed?": r"(?:acepta|permite|admite)n? (?:mascotas|perros|gatos)\W*$",
    "Is there parking?": r"(?:hay|tienen?) (?:estacionamiento|parqueo|aparcamiento)\W*$",
}
# The answer to a question about one unit or one tour must not become everybody's.
_PARTICULAR = re.compile(
    r"(?i)\b(?:\d+[a-z]|unit \d+|it(?! (?:is )?(?:ok|okay|possible))|this|that|my tour"
    r"|the (?:unit|apartment|studio|\S+ bedroom))\b"
)
_LIST = re.compile(r",? (?:and|or|&) |, ")


@dataclass(slots=True)
class Answers:
    letter: Letter
    is_spared_pet_policy: bool
    """An assistance animal is no pet, so nothing about pets may be quoted to its owner."""
    said: list[Block] = field(default_factory=list)
    for_a_person: list[ForAPerson] = field(default_factory=list)

    def ask(self, questions: Sequence[str]) -> None:
        for question in questions[:MOST_QUESTIONS]:
            if self.is_spared_pet_policy and PETS.search(question):
                self._spare(question)
            elif not self._answer(question):
                is_general = is_question(question) and not _PARTICULAR.search(question)
                self.leave(question, "No policy answers it.", is_general=is_general)
        if questions[MOST_QUESTIONS:]:
            why = f"The mail has more than {MOST_QUESTIONS} questions."
            self.for_a_person.append(ForAPerson(why, "your other questions"))

    def volunteer(self, text: str) -> None:
        """Somebody who mentions their cat wants the pet policy, though they did not ask."""
        for question, hint in _HINTS.items():
            if re.search(hint, text[:LONGEST], re.IGNORECASE):
                self._answer(question)

    def leave(self, question: str, why: str, *, is_general: bool = False) -> None:
        asked = without_shouting(question)
        general = asked if is_general else None
        self.for_a_person.append(ForAPerson(why, A_QUESTION, general=general))

    def _answer(self, question: str) -> bool:
        """Whether all of it is answered. "What about pets and parking?" takes two policies."""
        subjects = [part for part in _LIST.split(question) if SUBJECTS.search(part.casefold())]
        found = [self._policy(question)]
        if subjects[1:] and not found[0]:
            found = [self._policy(part) for part in subjects[:MOST_QUESTIONS]]
        self.said += [each for each in dict.fromkeys(found) if each and each not in self.said]
        return all(found)

    def _policy(self, question: str) -> Block | None:
        english = (
            each for each, words in _IN_ENGLISH.items() if re.search(words, question.lower())
        )
        found = answer_to(next(english, question), self.letter)
        is_about_pets = found and PETS.search(" ".join((question, *found.lines)))
        return None if is_about_pets and self.is_spared_pet_policy else found

    def _spare(self, question: str) -> None:
        if not topics_in(self.letter.text):
            why = "They have spoken of an assistance animal, so the pet policy was not quoted."
            label = A_QUESTION
            self.for_a_person.append(ForAPerson(why, label, is_sensitive=True))
