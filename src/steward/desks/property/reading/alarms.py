"""Danger and urgency as the model reads them, in each clause and in the mail as a whole."""

from collections.abc import Iterator, Sequence
from math import sqrt

from steward.desks.property.conditions import Condition
from steward.desks.property.reading.acts import Sign
from steward.desks.property.reading.clauses import hazard_chance
from steward.desks.property.reading.labels import DANGERS, SAME_DAY_FAULTS, URGENT_FAULTS
from steward.models.labels import Clause, Labelled

ALARM = 0.27
"""The chance of danger or an urgent fault at which somebody is paged."""
_GRAVE = 0.3
"""The share of that chance which makes it an emergency. The graver mistake is to call it urgent."""
_LIKELY = 0.5


def signs_in(labelled: Labelled) -> Iterator[Sign]:
    clauses = labelled.clauses
    if not clauses:
        return
    grave = _chance(labelled, ("emergency",), DANGERS)
    either = _chance(labelled, ("emergency", "urgent"), (*DANGERS, *URGENT_FAULTS))
    if either >= ALARM:
        hazards = DANGERS if grave >= _GRAVE * either else URGENT_FAULTS
        likeliest = max(clauses, key=lambda one: hazard_chance(one, hazards))
        yield _sign(likeliest, hazards)
        for clause in clauses:
            for tier in (DANGERS, URGENT_FAULTS):
                if clause is not likeliest and hazard_chance(clause, tier) >= _LIKELY:
                    yield _sign(clause, tier)
    for clause in clauses:
        if hazard_chance(clause, SAME_DAY_FAULTS) >= _LIKELY:
            yield _sign(clause, SAME_DAY_FAULTS)


def _chance(labelled: Labelled, alarms: Sequence[str], hazards: Sequence[str]) -> float:
    """The geometric mean of the whole mail's and its gravest clause's, so it needs some of both."""
    in_a_clause = max(hazard_chance(clause, hazards) for clause in labelled.clauses)
    return sqrt(sum(labelled.chances.get(f"alarm={one}", 0) for one in alarms) * in_a_clause)


def _sign(clause: Clause, hazards: Sequence[str]) -> Sign:
    hazard = max(hazards, key=lambda one: clause.chance("hazard", one))
    # The safety text fits the danger, so one that is only guessed at stays unnamed.
    is_a_guess = clause.chance("hazard", hazard) < _LIKELY * hazard_chance(clause, hazards)
    if hazards == DANGERS and (is_a_guess or hazard == "intruder"):
        return Sign(Condition.DANGER, clause.span, is_an_intruder=not is_a_guess)
    return Sign(Condition(hazard), clause.span)
