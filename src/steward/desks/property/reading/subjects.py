"""The subjects that people ask a landlord about, each in many wordings."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from steward.models.labels import Model

_FILE = Path(__file__).with_suffix(".txt")
_WHOLE_WORD = 3
"""A cue of so few letters, such as "am", is no stem."""
_NEAREST = (0.7, 0.3)
"""The weights of a subject's two nearest wordings. One alone may be near by chance."""


@dataclass(frozen=True, eq=False)
class PolicySubject:
    name: str
    wordings: tuple[str, ...]
    cues: tuple[tuple[str, ...], ...]

    def is_told(self, question: str, answer: str, on: "PolicySubject | None") -> bool:
        """Whether a policy that is `on` a subject answers this one."""
        if self is on:
            return True
        said = _words(answer) | ({f"@{on.name}"} if on else set())
        is_met = all(_holds(said | _words(question), group) for group in self.cues)
        return is_met and any(_holds(said, group) for group in self.cues[-1:])


@lru_cache(maxsize=1024)
def _words(text: str) -> frozenset[str]:
    words = re.findall(r"[^\W\d]+(?:-[^\W\d]+)?|\d+|[$€£%]", text.casefold())
    return frozenset([*words, *(part for word in words for part in word.split("-"))])


def _holds(words: Set[str], cues: Sequence[str]) -> bool:
    stems = tuple(cue for cue in cues if len(cue) > _WHOLE_WORD and cue[0] != "@")
    is_whole = any(cue in words or f"{cue}s" in words for cue in cues)
    return is_whole or any(word.startswith(stems) for word in words)


@cache
def subjects() -> tuple[PolicySubject, ...]:
    found = []
    for block in _FILE.read_text(encoding="utf-8").strip().split("\n\n")[1:]:
        name, *when, wordings = block.splitlines()
        groups = when[0].removeprefix("when ").split(" + ") if when else []
        cues = tuple(tuple(group.split()) for group in groups)
        found.append(PolicySubject(name, tuple(wordings.split(" | ")), cues))
    return tuple(found)


def wordings() -> list[str]:
    return [wording for subject in subjects() for wording in subject.wordings]


def nearness(text: str, model: Model) -> dict[PolicySubject, float]:
    """Empty with no model."""
    if not (likeness := model.likeness(text, wordings())):
        return {}
    each, found = iter(likeness), {}
    for subject in subjects():
        own = sorted((next(each) for _ in subject.wordings), reverse=True)
        found[subject] = sum(w * one for w, one in zip(_NEAREST, own, strict=False))
    return found
