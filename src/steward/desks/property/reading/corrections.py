"""A home's own verdicts on kinds of mail, laid over the model. Nothing is trained."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from steward.desks.property.reading import danger_labels
from steward.desks.property.reading.labels import LABELS
from steward.models.decoding import Floats
from steward.models.labels import Labelled, Model

_KNOWN = 0.8
"""A lesson to whose kind the model gives this chance corrects nothing, and only marks a border."""
_REACHES = (0.8, 0.85, 0.9, 0.95, 0.98)
"""How alike two summaries must be for one mail's verdict to hold for the other."""
_ALIKE = 0.6
"""The same for their meanings, since the model sums up all mail of one kind much alike."""


@dataclass(frozen=True, slots=True)
class Correction:
    context: str
    text: str
    kind: str


@dataclass(frozen=True)
class EmbeddedCorrections:
    """The lessons as one model reads them."""

    lessons: Sequence[Correction]
    summaries: Floats
    chances: Floats
    """For each lesson, of each kind."""

    @classmethod
    def by(cls, model: Model, lessons: Sequence[Correction]) -> "EmbeddedCorrections | None":
        """None if the model cannot be had."""
        read = [model.label(LABELS, lesson.context, lesson.text) for lesson in lessons]
        labelled = [one for one in read if one is not None]
        if len(labelled) < len(lessons):
            return None
        kinds = [[one.chances[f"kind={kind}"] for kind in LABELS.mail["kind"]] for one in labelled]
        summaries = np.array([one.summary for one in labelled], np.float32)
        return cls(lessons, summaries, np.array(kinds, np.float32))

    def applied_to(self, labelled: Labelled, context: str, text: str, model: Model) -> Labelled:
        """The nearest lesson has the last word on a mail's kind, but never where danger shows."""
        if not labelled.clauses or any(danger_labels.signs_in(labelled)):
            return labelled
        nearness = np.where(self._contexts == context, self.summaries @ labelled.summary, -1)
        at = int(nearness.argmax())
        if nearness[at] < self._reach or not self._corrects[at]:
            return labelled
        lesson = self.lessons[at]
        if max(model.likeness(text, [lesson.text]) or [0]) < _ALIKE:
            return labelled
        kinds = {f"kind={kind}": float(kind == lesson.kind) for kind in LABELS.mail["kind"]}
        return replace(labelled, chances={**labelled.chances, **kinds})

    @cached_property
    def _contexts(self) -> "np.typing.NDArray[np.str_]":
        return np.array([lesson.context for lesson in self.lessons])

    @cached_property
    def _kinds(self) -> "np.typing.NDArray[np.intp]":
        return np.array([LABELS.mail["kind"].index(lesson.kind) for lesson in self.lessons])

    @cached_property
    def _corrects(self) -> "np.typing.NDArray[np.bool_]":
        return self.chances[np.arange(len(self.lessons)), self._kinds] < _KNOWN

    @cached_property
    def _reach(self) -> float:
        """The widest of those that do best when each lesson is read by all the others."""
        alike = self._contexts[:, None] == self._contexts
        nearness = np.where(alike, self.summaries @ self.summaries.T, -1)
        np.fill_diagonal(nearness, -1)
        nearest, kinds = nearness.argmax(axis=1), self._kinds
        gains = (kinds[nearest] == kinds).astype(int) - (self.chances.argmax(axis=1) == kinds)
        gains *= self._corrects[nearest]
        return max(_REACHES, key=lambda reach: gains[nearness.max(axis=1) >= reach].sum())
