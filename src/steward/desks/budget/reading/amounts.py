"""Reads amounts and shares, and gives each to the envelope that it goes with."""

import re
from collections.abc import Sequence
from itertools import combinations

from steward.core.money import Money
from steward.desks.budget.acts import Sum
from steward.language.amounts import Amount, find_amounts
from steward.language.names import EVERYDAY_WORDS
from steward.language.numbers import read_multiple, read_share
from steward.language.spans import Span
from steward.language.words import any_of, bare, plain
from steward.models.labels import Clause, Role

_AROUND = 30
_A_COUNT = 10
"""A bare number below this is more often a count than a sum."""
_MORE = any_of(r"more|extra|higher|another|up by|plus|add")
_LESS = any_of(r"less|fewer|lower|down by|minus|off")
_OF_IT = any_of(r"it all|all of (?:it|that)|whole (?:thing|amount|sum|lot)")
_UP = any_of(r"add\w*|another|extra|plus|up|raise|increase|bump|more|higher")
_DOWN = any_of(r"minus|off|down|reduce|lower|cut|drop|decrease|trim|subtract|less")
_COMPARED = re.compile(r" (?:more|extra|higher|less|fewer|lower)\b")
_BREAKS = re.compile(r"[,.;\n]| (?:and|but|plus) ")
_EXCEPTIONS = re.compile(r" (?:except|apart from|minus) ")


def sum_in(role: Role, text: str, currency: str, at_most: Money | None = None) -> Sum:
    """`at_most` tells whether "three fifty" is 350 or 3.50."""
    words = role.span.of(text)
    # The model may have left a sign or a unit out of the role, so the text around it is read too.
    start = max(role.span.start - _AROUND, 0)
    around = find_amounts(text[start : role.span.end + _AROUND], currency)
    amounts = [one for one in around if one.span.moved(start).overlaps(role.span)]
    share = read_share(words + "%" * text.startswith("%", role.span.end))
    if role.name == "left" and not any(one.value and not one.is_bare for one in amounts):
        return Sum(words, is_the_rest=True)
    if share is not None and (not amounts or (share != 1 and amounts[0].is_bare)):
        # "All of it" is all of the amount that was spoken of, if any was.
        said = plain(text[max(role.span.start - 3, 0) : role.span.end + 6])
        return Sum(words, share=share, times=1 if share == 1 and _OF_IT.search(said) else None)
    if (times := read_multiple(words)) and all(one.is_bare for one in amounts):
        multiple, earlier = Sum(words, times=times), sum_before(role, text, currency)
        return multiple.against(earlier) if earlier else multiple
    values = {one.value for one in amounts}
    if len(values) != 1 or not (value := values.pop()):
        return Sum(words)
    if at_most and value > at_most.decimal and amounts[0].otherwise:
        value = amounts[0].otherwise
    typed, money = amounts[0].typed, Money.of(value, currency)
    after = _COMPARED.match(plain(text), role.span.end)
    said = plain(words) + (after[0] if after else "")
    if _LESS.search(said):
        return Sum(said, times=1, plus=-money)
    return Sum(typed, money, times=1, plus=money) if _MORE.search(said) else Sum(typed, money)


def sum_before(role: Role, text: str, currency: str) -> Money | None:
    """The one amount that stands before the role, which "twice that" would be about."""
    before = text[: role.span.start]
    earlier = [one for one in find_amounts(before, currency) if is_money(one, before)]
    value = earlier[0].value if len(earlier) == 1 else None
    return Money.of(value, currency) if value else None


def is_money(amount: Amount, text: str) -> bool:
    """A bare number is, unless it is small or counts something, as in "12 cupcakes"."""
    if not amount.is_bare or "." in amount.typed:
        return True
    after = re.match(r"[ -]([a-z]+)", plain(text[amount.span.end :]))
    counts = after and after[1] not in EVERYDAY_WORDS
    return bool(amount.value and amount.value >= _A_COUNT and not counts)


def as_a_change(given: Sum, role: Role, clause: Clause, text: str) -> Sum:
    """To an offer, "add 10", "10 off" and "by 10" say how much it changes, and not what it is."""
    before = bare(text[clause.span.start : role.span.start]).split()[-1:]
    after = bare(text[role.span.end : clause.span.end]).split()[:1]
    if given.money is None or given.times:
        return given
    if before == ["by"]:
        words = plain(clause.span.of(text))
    else:
        words = " ".join(before + [word for word in after if word not in ("up", "down")])
    is_up, is_down = bool(_UP.search(words)), bool(_DOWN.search(words))
    if is_up != is_down:
        return Sum(given.typed, times=1, plus=given.money if is_up else -given.money)
    return Sum(f"by {given.typed}") if before == ["by"] else given


def paired(sums: Sequence[Span], names: Sequence[Span], text: str) -> dict[int, int]:
    """For the index of each name that has an amount, the index of that amount.

    They keep their order. Where there are more of one than of the other, the nearest pair off.
    """

    def gap(one: Span, other: Span) -> int:
        between = text[min(one.end, other.end) : max(one.start, other.start)]
        breaks = len(_BREAKS.findall(between)) + 3 * len(_EXCEPTIONS.findall(between))
        # Words between them more often lead from an amount to its name than the other way.
        is_backwards = one < other and any(map(str.isalpha, between))
        return len(between) + 20 * breaks + 10 * is_backwards

    size = min(len(sums), len(names), 6)
    pairings = (
        dict(zip(some_names, some_sums, strict=True))
        for some_names in combinations(range(min(len(names), 8)), size)
        for some_sums in combinations(range(min(len(sums), 8)), size)
    )
    return min(pairings, key=lambda pairs: sum(gap(names[n], sums[s]) for n, s in pairs.items()))
