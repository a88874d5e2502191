"""Several overspent envelopes are covered by one request, and so by one plan."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from steward.core.money import Money
from steward.desks.budget.engine.forecast import Forecast, ProblemKind
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.requests import Request, Want


def cover_of(names: Sequence[str], currency: str) -> Request:
    """Each is brought up to zero, so a fresh offer is sized by the ledger again."""
    first, *further = (Request(Want.MOVE, target=name, level=Money(0, currency)) for name in names)
    return replace(first, further=tuple(further), is_a_cover=True)


def fit_one_plan(gaps: Mapping[str, Money], abilities: Abilities) -> bool:
    largest = abilities.largest_move
    return len(gaps) > 1 and (
        largest is None or Money.total(gaps.values(), largest.currency) <= largest
    )


def as_one_cover(request: Request, outlook: Forecast, abilities: Abilities) -> Request:
    """A request that calls several envelopes short, if being overspent is all that ails them."""
    if request.want is not Want.FIX or request.is_overdue:
        return request
    gaps = {}
    for name in request.scope:
        severe = [problem for problem in outlook.problems_of(name) if problem.is_severe]
        if [problem.trouble for problem in severe] == [ProblemKind.OVERSPENT]:
            gaps[name] = severe[0].gap
    if request.primary not in gaps or not fit_one_plan(gaps, abilities):
        return request
    return replace(
        cover_of(list(gaps), outlook.budget.pool.currency),
        mentions=tuple(name for name in request.scope if outlook.problems_of(name)),
        spared=request.spared,
        modifiers=request.modifiers,
        is_shared=request.is_shared,
    )


def balances_to_cover(request: Request, outlook: Forecast) -> tuple[tuple[str, Money], ...]:
    names = request.targets if request.is_a_cover or request.funded_by else ()
    return tuple((name, outlook.budget.balance(name)) for name in names)
