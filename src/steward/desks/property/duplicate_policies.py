"""Finds policies that nearly repeat each other. Of two such, wording would decide the answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from steward.core.records import Record, RecordReader
from steward.desks.property.directory import Policy
from steward.desks.property.policies import Taught, in_force
from steward.desks.property.reading.policy_search import AskedQuestion, Known, answering
from steward.models.labels import Model

InForce: TypeAlias = Policy | Taught

_NEAR, _VERY_NEAR = 0.45, 0.55
"""How near two questions must be if each policy answers the other's, and if only one does."""
_MOST_COMPARED = 3
"""Only so many of the nearest questions go to the matcher, so hundreds of policies cost little."""


@dataclass(frozen=True, slots=True)
class Distinct(Record):
    """A person has said that these two policies are both wanted."""

    keys: tuple[str, ...]

    @classmethod
    def of(cls, one: str, other: str) -> "Distinct":
        return cls(tuple(sorted((one, other))))

    @property
    def key(self) -> str:
        return "\n".join(self.keys)


def repeated_by(new: Known, earlier: Sequence[InForce], model: Model) -> list[InForce]:
    """Those that ask much the same as the new one, the nearest first.

    That one answers the other is not enough: a policy on the due day may mention the late fee.
    """
    others = [one for one in earlier if one.key != new.question.casefold()]
    likeness = model.likeness(new.question, [one.question for one in others])
    if likeness is None:
        return [one for one in others if _answers(one, new, model)]
    ranked = sorted(zip(likeness, others, strict=True), key=lambda pair: -pair[0])
    asked, nearest = Policy(new.question, new.answer), ranked[:_MOST_COMPARED]
    return [one for near, one in nearest if _repeats(asked, one, near, model)]  # type: ignore[arg-type]


def unsettled_repeats(store: RecordReader, model: Model) -> list[tuple[InForce, InForce]]:
    """The pairs in force on which nobody has chosen yet, however they came to be there."""
    policies, settled = in_force(store), set(store.records(Distinct))
    return [
        (earlier, one)
        for at, one in enumerate(policies[1:], 1)
        for earlier in repeated_by(one, policies[:at], model)
        if Distinct.of(earlier.key, one.key) not in settled
    ]


@lru_cache(maxsize=2048)  # The policies' page asks about the same pairs at every visit.
def _repeats(one: InForce, other: InForce, near: float, model: Model) -> bool:
    if near < _NEAR:
        return False
    ways = ((one, other), (other, one))
    enough = any if near >= _VERY_NEAR else all
    return enough(_answers(a, b, model) for a, b in ways)


def _answers(policy: Known, other: Known, model: Model) -> bool:
    return answering(AskedQuestion(other.question), [policy], model) is not None
