"""Reads a clause a second time, without what is known to mislead the model about it."""

from collections.abc import Sequence
from dataclasses import replace

from steward.desks.budget.reading.confidence import TALK, pooled, together
from steward.desks.budget.reading.labels import LABELS
from steward.desks.budget.reading.questions import FIGURES
from steward.desks.budget.reading.situation import Situation
from steward.language.consent import has_a_hedge
from steward.language.names import find_mentions, keys_of
from steward.language.spans import Span
from steward.language.times.days import find_days
from steward.language.words import blanked, plain
from steward.models.labels import Clause, Mark

_POSSIBLE, _SMALL_TALK = 0.25, 0.85


def read_again(
    clause: Clause, text: str, marks: Sequence[Mark], situation: Situation
) -> Sequence[Clause]:
    """The ledger cannot say what a person spent, but it can tell of that person's envelope."""
    if clause.act != "other" or not clause.confidence:
        return [clause]
    people = [one.span for one in marks if one.name == "owner" and clause.span.holds(one.span)]
    names = {word for span in people for word in keys_of(span.of(text))}
    mentions = find_mentions(clause.span.of(blanked(text, people)), situation.letter.names)
    if not any(names & set(keys_of(name)) for one in mentions for name in one.candidates):
        return [clause]
    for start, end in people:
        text = text[:start] + "we".ljust(end - start)[: end - start] + text[end:]
    again = _alone(clause.span, text, [one for one in marks if one.span not in people], situation)
    is_answerable = again and all(one.act in FIGURES and one.having("about") for one in again)
    return again if is_answerable else [clause]


def without_false_delays(
    clauses: Sequence[Clause], text: str, marks: Sequence[Mark], situation: Situation
) -> list[Clause]:
    """After an APPLY, the model suspects a delay in any day, even that of "See you on Friday".

    Such a sentence is small talk if it would be so in a mail of its own.
    """

    def is_small_talk(clause: Clause) -> bool:
        words = clause.span.of(text)
        if clause.act not in (*TALK, "hedge") or together(clause, TALK) < _POSSIBLE:
            return False
        if has_a_hedge(words) or any(clause.span.holds(one.span) for one in marks):
            return False
        if not find_days(plain(words), situation.letter.now):
            return False
        again = _alone(clause.span, text, (), situation)
        return bool(again) and all(together(one, TALK) >= _SMALL_TALK for one in again)

    return [
        replace(pooled(one, "chat", ["hedge"]), roles=()) if is_small_talk(one) else one
        for one in clauses
    ]


def _alone(span: Span, text: str, marks: Sequence[Mark], situation: Situation) -> Sequence[Clause]:
    """As a mail of its own, with the positions that it has in the whole text."""
    labelled = situation.model.label(LABELS, "new", " " * span.start + span.of(text), marks)
    return labelled.clauses if labelled else ()
