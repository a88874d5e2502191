"""Acts from a line in the training notation, to test deciding apart from the model."""

from steward.desks.property.reading.clauses import read_as
from steward.desks.property.reading.labels import LABELS
from steward.language.spans import Span
from steward.models.labels import Clause, Role
from training import notation


def acts_of(marked):
    line, at, acts = notation.parse(f"tour :: {marked}", LABELS), 0, []
    for segment in line.segments:
        start, roles = at, []
        for piece in segment.pieces:
            span = Span(at, at + len(piece.text))
            roles += [Role(piece.role, span)] if piece.role else []
            at = span.end
        chances = {f"manner={facet}": 1.0 for facet in segment.facets}
        clause = Clause(Span(start, at), segment.act, 1.0, tuple(roles), chances)
        acts += filter(None, [read_as(segment.act, clause, line.text)])
    return acts
