"""Danger and urgency as the model reads them, in each clause and in the mail as a whole."""

from collections.abc import Iterator, Sequence

from steward.desks.property.conditions import Condition
from steward.desks.property.reading.acts import Sign
from steward.desks.property.reading.clauses import hazard_chance
from steward.desks.property.reading.labels import DANGERS, SAME_DAY_FAULTS, URGENT_FAULTS
from steward.desks.property.reading.recheck import together
from steward.models.heads import check_name
from steward.models.labels import Clause, Labelled

ALARM = 0.3
"""The chance of danger or an urgent fault at which somebody is paged."""
DANGER_TO_LIFE = 0.12
"""The same for danger alone, which is far worse to miss, in mail that is surely about our homes."""
A_TRACE = 0.03
"""The chance at first sight from which a mail gets a second look."""
_GRAVE = 0.3
"""The share of that chance which makes it an emergency. The graver mistake is to call it urgent."""
_LIKELY = 0.5
_TIERS = {"emergency": DANGERS, "urgent": URGENT_FAULTS}


def needs_a_second_look(labelled: Labelled) -> bool:
    return bool(labelled.chances) and alarm_chance(labelled) >= A_TRACE


def signs_in(
    first: Labelled, second: Labelled | None = None, *, may_be_astray: bool = False
) -> Iterator[Sign]:
    """`first` is the reader's opinion, and `second` the checker's, if it was asked."""
    clauses = first.clauses
    if not clauses:
        return
    either, danger = alarm_chance(first, second), alarm_chance(first, second, ("emergency",))
    if either >= ALARM or (danger >= DANGER_TO_LIFE and not may_be_astray):
        hazards = DANGERS if danger >= _GRAVE * either else URGENT_FAULTS
        likeliest = max(clauses, key=lambda one: hazard_chance(one, hazards))
        yield _sign(likeliest, hazards)
        for clause in clauses:
            for tier in (DANGERS, URGENT_FAULTS):
                if clause is not likeliest and hazard_chance(clause, tier) >= _LIKELY:
                    yield _sign(clause, tier)
    for clause in clauses:
        if hazard_chance(clause, SAME_DAY_FAULTS) >= _LIKELY:
            yield _sign(clause, SAME_DAY_FAULTS)


def alarm_chance(
    first: Labelled, second: Labelled | None = None, tiers: Sequence[str] = (*_TIERS,)
) -> float:
    """The reader and the checker have half of the say each."""
    if second is None or not second.chances:
        return _as_read(first, tiers)
    checked = sum(second.chances.get(check_name("alarm", tier), 0) for tier in tiers)
    return together(_as_read(first, tiers), checked)


def _as_read(labelled: Labelled, tiers: Sequence[str]) -> float:
    """By the whole mail and by its gravest clause, so that it needs some of both."""
    hazards = [hazard for tier in tiers for hazard in _TIERS[tier]]
    in_a_clause = max((hazard_chance(clause, hazards) for clause in labelled.clauses), default=0)
    return together(sum(labelled.chances.get(f"alarm={tier}", 0) for tier in tiers), in_a_clause)


def _sign(clause: Clause, hazards: Sequence[str]) -> Sign:
    hazard = max(hazards, key=lambda one: clause.chance("hazard", one))
    # The safety text fits the danger, so one that is only guessed at stays unnamed.
    is_a_guess = clause.chance("hazard", hazard) < _LIKELY * hazard_chance(clause, hazards)
    if hazards == DANGERS and (is_a_guess or hazard == "intruder"):
        return Sign(Condition.DANGER, clause.span, is_an_intruder=not is_a_guess)
    return Sign(Condition(hazard), clause.span)
