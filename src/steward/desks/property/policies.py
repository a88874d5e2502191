"""Answers from policy: what was imported, and what the team has taught."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from steward.core.consent import without_shouting
from steward.core.records import Record, Shelf
from steward.desks.property.directory import Policy
from steward.desks.property.letter import Letter
from steward.desks.property.parts import ForAPerson, Part, about_question
from steward.desks.property.phrases import opening
from steward.desks.property.reading.sentences import is_question, sentences
from steward.desks.property.settings import Lane
from steward.judge.verdicts import Known
from steward.mail.document import Block, paragraph

_MOST_QUESTIONS = 8
_LONGEST_QUESTION = 300
_NEEDS_ITS_QUESTION = re.compile(r"\W*(?:yes|no|yep|nope|sure|of course|that|it)\b", re.I)
_LEANS_ON_CONTEXT = re.compile(
    r"\b(?:that|this|them|one|those|it(?! (?:ok|okay|possible|all)))\b", re.I
)
_GREETING = re.compile(
    r"\s*(?:hi|hello|hey|dear|good (?:morning|afternoon|evening))(?: \w+){0,2} ?[,.!\n]\s*", re.I
)
_JOINING = re.compile(r"^(?:(?:and|also|oh|plus|btw|by the way|quick question)\b[\s,:-]*)+", re.I)
_PLEASANTRY = re.compile(
    r"\bhow(?: are| have|'s| is) (?:you|it going|everything)\b|let me know\W*$", re.I
)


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


def in_force(shelf: Shelf) -> list[Policy | Taught]:
    """What was taught on a question replaces what was imported on it."""
    taught = {one.key: one for one in shelf.records(Taught) if one.is_in_force}
    return [*(one for one in shelf.records(Policy) if one.key not in taught), *taught.values()]


def known(shelf: Shelf) -> list[Known]:
    return [Known(one.question, one.answer) for one in in_force(shelf)]


def answer_to(question: str, letter: Letter) -> Block | None:
    found = letter.judge.answering(question, known(letter.view))
    if found is None:
        return None
    # "Yes" answers the question as it was taught, and perhaps not as it is now put.
    asked = f"{found.question} " if _NEEDS_ITS_QUESTION.match(found.answer) else ""
    lines = without_shouting(asked + found.answer).splitlines()
    return paragraph(*(line for line in lines if line.strip()))


def without_greeting(text: str) -> str:
    greeting = _GREETING.match(text)
    return text[greeting.end() if greeting else 0 :].strip()


def questions_in(text: str) -> Sequence[str]:
    """Each fit to stand alone. A mail with none is taken whole, as one."""
    plain = without_greeting(text[:4000])
    said, asked = sentences(plain), []
    for before, sentence in zip(["", *said], said, strict=False):
        if is_question(sentence) and not _PLEASANTRY.search(sentence):
            leans = before and not is_question(before) and _LEANS_ON_CONTEXT.search(sentence)
            asked.append(opening(_JOINING.sub("", f"{before} {sentence}" if leans else sentence)))
    return asked[:_MOST_QUESTIONS] or [plain]


def answer_questions(letter: Letter, asked: Sequence[str]) -> Part:
    answers = {question: answer_to(question, letter) for question in asked if question}
    blocks = list(dict.fromkeys(block for block in answers.values() if block))
    left = [
        ForAPerson(
            "I cannot answer this from the policies or the records.",
            about_question(question),
            general=question if len(question) <= _LONGEST_QUESTION else None,
        )
        for question, block in answers.items()
        if block is None
    ]
    reason = "Policy answers it." if not left else "Policy answers a part of it."
    reason = reason if blocks else "No policy clearly answers it."
    return Part(Lane.RESIDENT_QUESTION, reason, blocks, "Your question", for_a_person=left)
