"""A model that labels as it is told to, so that a test of deciding does not rest on the weights."""

from steward.language.spans import Span
from steward.models.labels import Clause, Labelled, Role
from steward.models.local import LocalModel
from training import notation


class Scripted:
    def __init__(self, labels):
        self._labels, self._real, self._known = labels, LocalModel(), {}
        self.likeness, self.fit = self._real.likeness, self._real.fit
        self.points = self._real.points

    def expecting(self, tagged):
        """Takes a mail in the training notation, and returns its plain text."""
        line = notation.parse(f"{next(iter(self._labels.contexts))} :: {tagged}", self._labels)
        text = line.text.rstrip()
        self._known[text] = Labelled(tuple(self._clause(text, *one) for one in line.placed()))
        return text

    def label(self, labels, context, text, marks=()):
        return self._known.get(text.rstrip()) or self._real.label(labels, context, text, marks)

    def _clause(self, text, segment, span, roles):
        facets = {
            f"{facet}={value}": 1.0
            for facet, values in self._labels.facets.items()
            for value in segment.facets
            if value in values
        }
        span = Span(span.start, span.start + len(span.of(text).rstrip()))
        roles = tuple(Role(role.name, role.span) for role in roles)
        return Clause(span, segment.act, 1.0, roles, {segment.act: 1.0} | facets)
