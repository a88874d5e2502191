"""Answers from policy: what was imported, and what the team has taught."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from steward.core.consent import without_shouting
from steward.core.records import Record, Shelf
from steward.desks.property.directory import Policy
from steward.desks.property.letter import Letter
from steward.desks.property.parts import A_QUESTION, ForAPerson, Part
from steward.desks.property.reading.sentences import (
    is_question,
    question_parts,
    sentences,
    standing_alone,
    without_greeting,
)
from steward.desks.property.settings import Lane
from steward.judge.terms import is_narrower
from steward.judge.verdicts import Known
from steward.mail.document import Block, paragraph

_MOST_QUESTIONS = 8
_LONGEST_QUESTION = 300
_NEEDS_ITS_QUESTION = re.compile(
    r"\W*(?:yes|no|yep|nope|sure|of course|that|it|they|only|just|not|never|on|in|at|by|from"
    r"|behind|every|until|\d+)\b|\S+(?:\s+\S+){0,3}\s*$",
    re.I,
)
_LEANS_ON_CONTEXT = re.compile(
    r"\b(?:that|this|them|one|those|it(?! (?:ok|okay|possible|all)))\b", re.I
)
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
    # "Yes" or "On Fridays" answers the question as it was taught, and says nothing by itself.
    # Nor may the answer to a narrower question pass for the answer to this one.
    needs_it = _NEEDS_ITS_QUESTION.match(found.answer) or is_narrower(found.question, question)
    asked = f"{found.question} " if needs_it and found.question != found.answer else ""
    lines = without_shouting(asked + found.answer).splitlines()
    return paragraph(*(line for line in lines if line.strip()))


def questions_in(text: str) -> Sequence[str]:
    """Each fit to stand alone. A mail with none is taken whole, as one."""
    plain = without_greeting(text[:4000])
    said = sentences(plain)
    asked: list[str] = []
    for before, sentence in zip(["", *said], said, strict=False):
        if is_question(sentence) and not _PLEASANTRY.search(sentence):
            leans = before and not is_question(before) and _LEANS_ON_CONTEXT.search(sentence)
            asked += map(standing_alone, [f"{before} {sentence}"] if leans else _apart(sentence))
    if len(asked) > _MOST_QUESTIONS:  # No policy fits the rest as one, so they reach a person.
        asked[_MOST_QUESTIONS:] = [" ".join(asked[_MOST_QUESTIONS:])]
    return asked or [plain]


def _apart(sentence: str) -> list[str]:
    """ "When is trash day and can guests park" is two, unless the second leans on the first."""
    parts = question_parts(sentence)
    leans = any(_LEANS_ON_CONTEXT.search(part) or len(part.split()) < 3 for part in parts[1:])
    return parts if all(map(is_question, parts)) and not leans else [sentence]


def answer_questions(letter: Letter, asked: Sequence[str]) -> Part:
    answers = {question: answer_to(question, letter) for question in asked if question}
    blocks = list(dict.fromkeys(block for block in answers.values() if block))
    left = [
        ForAPerson(
            "I cannot answer this from the policies or the records.",
            A_QUESTION,
            general=question if len(question) <= _LONGEST_QUESTION else None,
        )
        for question, block in answers.items()
        if block is None
    ]
    reason = "Policy answers it." if not left else "Policy answers a part of it."
    reason = reason if blocks else "No policy clearly answers it."
    return Part(Lane.RESIDENT_QUESTION, reason, blocks, "Your question", for_a_person=left)
