"""Hears what a colleague says of the records, in sentences that give no other order."""

import re
from dataclasses import replace

from steward.desks.property.reading import acts
from steward.desks.property.reading.acts import PropertyAct, PropertyReading
from steward.desks.property.reading.labels import OF_THE_RECORDS, RECORD_CHANGES
from steward.desks.property.reading.staff_commands import sentences_of
from steward.language.consent import has_a_hedge, is_slippery
from steward.language.spans import Span
from steward.models.heads import check_name
from steward.models.labels import Model

_LIKELY, _SURE = 0.6, 0.9
_LONGEST, _MOST_SENTENCES = 200, 8
_OUR_NAME = re.compile(r"^\W*(?:\w+\W+)?steward\b\W*", re.IGNORECASE)
_IDLE: tuple[type[PropertyAct], ...] = (
    acts.Aside,
    acts.Mine,
    acts.Detail,
    acts.Other,
    acts.Question,
    acts.Hedge,
)
_TAKEN_FOR: dict[str, tuple[type[PropertyAct], ...]] = {
    "vendor": (acts.Dispatch, acts.Policy),
    "visit": (acts.Time, acts.Dispatch, acts.Status),
    "no_tours": (acts.Cancel, acts.Time, acts.Cannot, acts.Policy),
    "tours_again": (acts.Time, acts.Status, acts.Policy),
    "arrears": (acts.AsksBalance, acts.Status),
}
"""The reader has no acts for the records, so it gives these in their place. They give
way only where the checker is sure."""


def without_our_name(words: str) -> str:
    return _OUR_NAME.sub("", words).strip()


def with_records_heard(reading: PropertyReading, model: Model) -> PropertyReading:
    """For a mail that is addressed to Steward. Colleagues tell each other such things too."""
    for sentence in sentences_of(reading.text)[:_MOST_SENTENCES]:
        said = [act for act in (*reading.acts, *reading.held) if act.span.overlaps(sentence)]
        is_exact = any(act.confidence == 1 for act in said)
        if is_exact or not all(sentence.holds(act.span) for act in said):
            continue
        choice, chance = _likeliest(without_our_name(sentence.of(reading.text)), model)
        gives_way = (*_IDLE, *(_TAKEN_FOR.get(choice, ()) if chance >= _SURE else ()))
        if chance >= _LIKELY and all(isinstance(act, gives_way) for act in said):
            reading = _with(reading, _act(choice, chance, sentence, reading.text), said)
    return reading


def _likeliest(words: str, model: Model) -> tuple[str, float]:
    labelled = model.label(OF_THE_RECORDS, "team", words) if 0 < len(words) <= _LONGEST else None
    chances = labelled.chances if labelled else {}
    found = {one: chances.get(check_name("record", one), 0) for one in (*RECORD_CHANGES, "arrears")}
    return max(found.items(), key=lambda pair: pair[1])


def _act(choice: str, chance: float, span: Span, text: str) -> PropertyAct:
    words = span.of(text).strip()
    if choice == "arrears":
        return acts.AsksArrears(span=span, confidence=chance, words=words)
    is_sure = chance >= _SURE and not (has_a_hedge(words) or is_slippery(words))
    what = acts.Amendable(choice)
    return acts.Amend(span=span, confidence=chance, words=words, what=what, is_sure=is_sure)


def _with(
    reading: PropertyReading, act: PropertyAct, instead_of: list[PropertyAct]
) -> PropertyReading:
    kept = (one for one in reading.acts if one not in instead_of)
    return replace(
        reading,
        acts=tuple(sorted((*kept, act), key=lambda one: one.span)),
        held=tuple(one for one in reading.held if one not in instead_of),
        small_talk=tuple(span for span in reading.small_talk if not act.span.holds(span)),
        unread=tuple(span for span in reading.unread if not act.span.holds(span)),
    )
