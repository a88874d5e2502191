"""Finds the policy that answers a question, by meaning.

Nearness alone cannot tell a rewording from a near miss: "Where do visitors park?" is nearer to
"Is there parking?" than "Where does my truck go?" is. So the model judges each likely policy.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from rapidfuzz import fuzz, process

from steward.language.glossary import in_english
from steward.language.words import bare
from steward.models.labels import Model

LONGEST_QUESTION = 600
ANSWERS = 0.65
"""The chance from which a policy is taken to answer a question."""
_CLEAR = 0.6
"""A question that is less surely on any one point may need the words before it."""
_WEIGHTY = 0.3
"""How near a word must be to its whole question, to be part of what that is about."""
_STEM = 4
_A_SLIP = 92
"""How alike two spellings are if one letter of a long word was dropped or doubled."""


class Known(Protocol):
    @property
    def question(self) -> str: ...

    @property
    def answer(self) -> str: ...


K = TypeVar("K", bound=Known)


@dataclass(frozen=True, slots=True)
class AskedQuestion:
    words: str
    before: str = ""
    """What the mail says just before it."""


def answering(asked: AskedQuestion, known: Sequence[K], model: Model) -> K | None:
    """With no model, only the very words of a policy's question find it."""
    said = bare(asked.words[:LONGEST_QUESTION])
    if not said or not known or len(asked.words) > LONGEST_QUESTION:
        return None
    if same := [one for one in known if bare(one.question) == said]:
        return same[0]
    policies = [(in_english(one.question), in_english(one.answer)) for one in known]
    question = _respelt(_in_context(asked, model), [one for one, _ in policies])
    chances = model.fit(question, policies) or [0]
    return known[chances.index(max(chances))] if max(chances) >= ANSWERS else None


def point_of(asked: AskedQuestion, model: Model, bar: float) -> str:
    """The point that it asks, such as `gym.hours`, if one has at least that chance."""
    points = model.points(_in_context(asked, model)) or {}
    return max(points, key=points.__getitem__) if max(points.values(), default=0) >= bar else ""


def _in_context(asked: AskedQuestion, model: Model) -> str:
    """In English, and with the words before it if they make it clearer, as "Is that allowed?"."""

    def clearness(text: str) -> float:
        return max((model.points(text) or {}).values(), default=0)

    alone = in_english(asked.words[:LONGEST_QUESTION])
    if not asked.before or clearness(alone) >= _CLEAR:
        return alone
    whole = in_english(f"{asked.before} {asked.words}"[-LONGEST_QUESTION:])
    return max(alone, whole, key=clearness)


def _respelt(question: str, others: Sequence[str]) -> str:
    """The model cannot read a mistyped word, so one that is nearly a policy's is taken for it."""
    known = sorted({word for text in others for word in _words(text)})

    def mended(word: re.Match[str]) -> str:
        typed = word[0].casefold()
        near = process.extractOne(typed, known, scorer=fuzz.ratio, score_cutoff=_A_SLIP)
        return near[0] if near and near[0].removesuffix("s") != typed.removesuffix("s") else word[0]

    return re.sub(r"[^\W\d_]{6,}", mended, question)


def is_narrower(policy: Known, asked: AskedQuestion, model: Model) -> bool:
    """As a policy on charcoal grills is to a question about grills, unless its answer says so."""
    question = in_english(policy.question)
    words = _words(question)
    weights = zip(words, model.likeness(question, words) or (), strict=False)
    own = {_stem(word) for word, weight in weights if weight >= _WEIGHTY}
    theirs, told = ({*map(_stem, _words(in_english(one)))} for one in (asked.words, policy.answer))
    return bool(own & theirs and own - theirs - told)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]{3,}", text.casefold())


def _stem(word: str) -> str:
    return word.removesuffix("s")[:_STEM]
