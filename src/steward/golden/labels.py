"""What labellers say of a case, and which of it a gate may believe."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from pydantic import AwareDatetime

from steward.golden.line_model import LineModel

T = TypeVar("T")

EMERGENCY = "emergency"
"""A golden set tells it from other repairs, since it is a lane of its own."""


class Action(StrEnum):
    REPLY = "reply"
    """The sender gets a mail, whoever else does."""
    ESCALATE = "escalate"
    """The sender gets none, and a person on the team does."""
    SILENCE = "silence"


class LabelSource(StrEnum):
    CLASSIFIER = "classifier"
    """Steward's own reading, which is what a gate tests."""
    MODEL = "model"
    """Any other model, such as an LLM."""
    TEAM = "team"
    """What the team did next in the thread."""
    PERSON = "person"


class Round(StrEnum):
    FIRST = "first"
    SECOND = "second"
    BLIND = "blind"
    """Only measures agreement."""


class Label(LineModel):
    """It may leave the intent or the action open. A labeller's later label replaces its earlier."""

    case: str
    source: LabelSource
    by: str = ""
    """Which model, or which person."""
    intent: str | None = None
    action: Action | None = None
    round: Round = Round.FIRST
    at: AwareDatetime | None = None
    note: str = ""


@dataclass(frozen=True, slots=True)
class Truth:
    """What a gate holds a case to. A part that is None is not counted."""

    intent: str | None = None
    action: Action | None = None
    is_final: bool = False
    """A person said so. Otherwise it is model-labelled."""
    is_contested: bool = False
    """Labellers disagree, the classifier among them, and no person has settled it."""

    @property
    def counts(self) -> bool:
        return self.intent is not None


def truth_of(labels: Sequence[Label], under_test: Collection[str] = ()) -> Truth:
    """`labels` are one case's, oldest first. `under_test` names models that the desk itself asks.

    What is under test has no vote either way. If its dissent set a case aside, the gate would
    count only the cases that it gets right.
    """
    latest = {(one.source, one.by): one for one in labels if one.round is not Round.BLIND}
    verdicts = [
        one for one in labels if one.source is LabelSource.PERSON and one.round != Round.BLIND
    ]
    voters = [
        one
        for one in latest.values()
        if one.source is LabelSource.TEAM
        or (one.source is LabelSource.MODEL and one.by not in under_test)
    ]
    intent = _last(one.intent for one in verdicts)
    action = _last(one.action for one in verdicts)
    intents = {one.intent for one in latest.values()} - {None}
    actions = {one.action for one in latest.values()} - {None}
    return Truth(
        intent or _unanimous(one.intent for one in voters),
        action or _unanimous(one.action for one in voters),
        is_final=intent is not None,
        is_contested=(not intent and len(intents) > 1) or (not action and len(actions) > 1),
    )


def _last(values: Iterable[T | None]) -> T | None:
    return next((value for value in reversed(list(values)) if value is not None), None)


def _unanimous(values: Iterable[T | None]) -> T | None:
    given = {value for value in values if value is not None}
    return given.pop() if len(given) == 1 else None
