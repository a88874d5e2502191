"""Mail whose reading is given, in the notation of the training text.

A test that uses it is about what the desk decides, and holds whatever the model has learnt.
"""

import pytest

from steward.desks.property.reading.labels import DANGERS, LABELS, URGENT_FAULTS
from steward.models.labels import Clause, Labelled
from steward.models.local import LocalModel
from training import notation

UNSURE = "<hedge> ??"
"""Opens a clause that the model cannot make out."""


@pytest.fixture
def read(monkeypatch):
    """Takes a labelled text, has the model read it so, and gives its plain words.

    There is no model for any other text.
    """
    monkeypatch.setattr(LocalModel, "caution", None)
    return _scripted(monkeypatch, lambda *_: None)


@pytest.fixture
def also_read(monkeypatch):
    """The same, with the real model for any other text."""
    return _scripted(monkeypatch, LocalModel.label)


def _scripted(monkeypatch, otherwise):
    known = {}

    def label(model, labels, context, text, marks=()):
        return known.get(text) or otherwise(model, labels, context, text, marks)

    def script(text, kind="", chance=1.0):
        line = notation.parse(f"tenant :: {text}", LABELS)
        known[line.text.replace("?? ", "").strip()] = _labelled(line, kind, chance)
        return line.text.replace("?? ", "").strip()

    monkeypatch.setattr(LocalModel, "label", label)
    return script


def _labelled(line, kind, chance):
    unsure = [one.text.startswith("?? ") for one in line.segments]
    segments = [
        one.rewritten(lambda piece: piece.text.removeprefix("?? ")) for one in line.segments
    ]
    clauses, facets = [], {value for one in segments for value in one.facets}
    placed = notation.Line(line.context, tuple(segments)).placed()
    for (segment, span, roles), is_unsure in zip(placed, unsure, strict=True):
        chances = {segment.act: 0.2 if is_unsure else chance}
        for facet, values in LABELS.facets.items():
            chances |= {f"{facet}={value}": 1.0 for value in segment.facets if value in values}
        span = span._replace(end=span.start + len(segment.text.rstrip()))
        clauses.append(Clause(span, segment.act, chances[segment.act], tuple(roles), chances))
    alarm = (
        "emergency" if facets & {*DANGERS} else "urgent" if facets & {*URGENT_FAULTS} else "calm"
    )
    return Labelled(tuple(clauses), {f"alarm={alarm}": 1.0, f"kind={kind or 'maintenance'}": 0.7})
