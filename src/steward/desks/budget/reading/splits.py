"""Reads where a transaction is to go: under one envelope, or divided among several."""

from collections.abc import Sequence
from itertools import pairwise

from steward.core.money import Money
from steward.desks.budget.acts import Name, Split, Sum
from steward.desks.budget.reading.amounts import paired, sum_in
from steward.desks.budget.reading.clause_joining import BUT
from steward.desks.budget.reading.envelopes import envelope_for, like_its_neighbours
from steward.desks.budget.reading.situation import Situation
from steward.desks.budget.splits import SplitPart
from steward.language.numbers import read_ratio
from steward.language.words import plain
from steward.models.labels import Clause, Role

_WHOLE = 6000
"""Halves, thirds and per cents of it are all whole numbers."""


def split_in(clause: Clause, text: str, situation: Situation, cost: Money | None) -> Split:
    """A part without a category stands for the one that the transaction has, or was offered."""
    roles, amounts = clause.having("to"), clause.having("amount", "left")
    roles = _with_goods(roles, clause, amounts)
    names = [
        envelope_for(role.span.of(text), situation.letter.categories, situation) for role in roles
    ]
    names = [like_its_neighbours(name, names, situation) for name in names]
    if not amounts and len(names) > 1:
        names = _without_goods(names)
    if doubt := next((name for name in names if name.envelope is None), None):
        return Split(doubt=doubt)
    named_surely = {name.envelope for name in names if not name.is_a_guess}
    guess = next((name for name in names if name.envelope not in named_surely), None)
    categories = [name.label for name in names]
    ratios = [read_ratio(role.span.of(text)) for role in amounts]
    if len(amounts) == 1 and (ratio := ratios[0]) is not None:
        weights = ratio or (1,) * max(len(categories), 2)
        if len(weights) != len(categories):
            return Split(tuple(map(SplitPart, categories)), weights, guess)
        shares = zip(categories, weights, strict=True)
        return Split(tuple(SplitPart(name, weight=weight) for name, weight in shares), doubt=guess)
    amounts = [role for role, ratio in zip(amounts, ratios, strict=True) if ratio is None]
    if len(set(categories)) == 1 and not amounts:
        return Split((SplitPart(categories[0]),), doubt=guess)
    sums = [sum_in(role, text, situation.currency, cost) for role in amounts]
    if _is_all_but(amounts, roles, text):
        left_out = categories[1] if categories[1:] else ""
        return Split(_parts([(categories[0], None), (left_out, sums[1])]), doubt=guess)
    if len(sums) == 1 and len(categories) > 1 and (clause.having("each") and sums[0].share):
        return Split(_parts([(name, sums[0]) for name in categories]), doubt=guess)
    if cost and any(one.money for one in sums):
        sums = [_as_money(one, cost) for one in sums]
    pairs_ = paired([role.span for role in amounts], [role.span for role in roles], text)
    own = [sums[pairs_[at]] if at in pairs_ else None for at in range(len(categories))]
    spare = [one for at, one in enumerate(sums) if at not in pairs_.values()]
    pairs = list(zip(categories, own, strict=True))
    # A part that is said twice over is one part.
    once = {(name, (one and one.money) or at): (name, one) for at, (name, one) in enumerate(pairs)}
    named = list(once.values())
    given = [*named, *(("", one) for one in spare)]
    if not categories and sums:
        return Split(_parts(given))
    is_undivided = own.count(None) > 1 or any(one.is_unclear for one in sums)
    # "The rest" of a part that has no amount could be anything.
    is_undivided |= None in own and any(one and one.is_the_rest for one in own)
    is_undivided |= any(not one.is_the_rest and one.money != cost for one in spare)
    return Split(_parts(named), doubt=guess, is_undivided=is_undivided)


def _is_all_but(amounts: list[Role], names: list[Role], text: str) -> bool:
    """In "all but $5 is gifts", the amount is the one part that the envelope does not get."""
    if len(amounts) < 2 or len(names) not in (1, 2) or amounts[0].name != "left":
        return False
    lead = plain(text[amounts[0].span.start : amounts[1].span.start])
    return amounts[1].span < names[0].span and bool(BUT.search(lead))


def _as_money(given: Sum, cost: Money) -> Sum:
    """Beside amounts, a share is of the whole cost, and not of what the amounts leave."""
    if not given.share or given.share >= 1:
        return given
    own, whole = given.share.as_integer_ratio()
    return Sum(given.typed, cost.allocate([own, whole - own])[0])


def _with_goods(envelopes: list[Role], clause: Clause, amounts: list[Role]) -> list[Role]:
    """A part that is named only by what was bought goes where that belongs."""
    if len(envelopes) >= max(len(amounts), 1):
        return envelopes
    starts = [clause.span.start, *(role.span.start for role in amounts[1:])]
    found = list(envelopes)
    for start, end in pairwise([*starts, clause.span.end]):
        if not any(start <= role.span.start < end for role in envelopes):
            found += [role for role in clause.having("memo") if start <= role.span.start < end][:1]
    return sorted(found, key=lambda role: role.span)


def _without_goods(names: Sequence[Name]) -> list[Name]:
    """In "dog food, so pets", only the last is meant as an envelope, or both mean the same one."""
    return [name for name in names if name.candidates and not name.is_a_guess] or [names[-1]]


def _parts(given: Sequence[tuple[str, Sum | None]]) -> tuple[SplitPart, ...]:
    """Shares that leave something over keep a nameless part for it."""
    shares = [one.share for _, one in given if one and one.share and one.share != 1]
    left = int((1 - sum(shares)) * _WHOLE) if shares else 0
    parts = []
    for category, one in given:
        if one and one.money:
            parts.append(SplitPart(category, one.money))
        elif one and one.share and one.share != 1:
            parts.append(SplitPart(category, weight=int(one.share * _WHOLE)))
        else:
            parts.append(SplitPart(category, weight=left if left > 0 else None))
            left = 0
    return (*parts, SplitPart("", weight=left)) if left > _WHOLE // 50 else tuple(parts)
