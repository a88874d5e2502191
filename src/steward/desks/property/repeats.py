"""Finds policies that nearly repeat each other. Of two such, wording would decide the answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from steward.core.records import Record, Shelf
from steward.desks.property.directory import Policy
from steward.desks.property.policies import Taught, in_force
from steward.desks.property.reading.answers import Asked, Known, answering
from steward.models.labels import Model

InForce: TypeAlias = Policy | Taught

_NEAR = 0.45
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
    """Those that answer the new one's question while it answers theirs, the nearest first.

    One way is not enough: a policy on the due day may mention the late fee, and is not about it.
    """
    others = [one for one in earlier if one.key != new.question.casefold()]
    likeness = model.likeness(new.question, [one.question for one in others])
    if likeness is not None:
        ranked = sorted(zip(likeness, others, strict=True), key=lambda pair: -pair[0])
        others = [one for near, one in ranked[:_MOST_COMPARED] if near >= _NEAR]
    return [one for one in others if _answers(one, new, model) and _answers(new, one, model)]


def unsettled_repeats(shelf: Shelf, model: Model) -> list[tuple[InForce, InForce]]:
    """The pairs in force on which nobody has chosen yet, however they came to be there."""
    policies, settled = in_force(shelf), set(shelf.records(Distinct))
    return [
        (earlier, one)
        for at, one in enumerate(policies[1:], 1)
        for earlier in repeated_by(one, policies[:at], model)
        if Distinct.of(earlier.key, one.key) not in settled
    ]


def _answers(policy: Known, other: Known, model: Model) -> bool:
    return answering(Asked(other.question), [policy], model) is not None
