"""Suggest how one receipt divides among a household's categories."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from steward.core.money import Money
from steward.desks.budget.receipts.goods import (
    FOR_WHOM,
    KINDS,
    NOT_FOR_GOODS,
    NOT_FOR_WHOM,
    GoodsType,
)
from steward.desks.budget.receipts.receipt import Receipt
from steward.desks.budget.suggest.payees import words_of

# In a category's name, these say nothing of what belongs there.
_VAGUE = """
    the for of my our other misc general supplies goods stuff items care personal home house
    family fun money monthly annual new extra everyday food health kid baby car
"""


_AFTER_THE_NAME = re.compile(r",| - |\(| with | for ", re.IGNORECASE)
_ALTERNATIVES = re.compile("[&/,:+]| and ", re.IGNORECASE)


def suggest_split(
    receipt: Receipt, categories: Sequence[str], fallback: str
) -> tuple[tuple[str, Money], ...]:
    """Lines that add up to the total, largest first; none if the items do not say enough.

    Tax, shipping and discounts are shared in proportion. An item of no known kind goes to
    `fallback`, unless it is among goods that all agree and are worth at least as much.
    """
    placed = [(_category(item.name, categories), item.amount) for item in receipt.items]
    known = list(dict.fromkeys(category for category, _ in placed if category))
    if not known or not receipt.total:
        return ()
    weights: Counter[str | None] = Counter()
    for category, amount in placed:
        weights[category] += abs(amount.minor) if amount else 0
    is_priced = all(amount is not None for _, amount in placed)
    if is_priced and 2 * weights.total() < abs(receipt.total.minor):
        return ()  # These items are only a part of what was bought.
    if len(known) == 1:
        shares = weights if is_priced else Counter(category for category, _ in placed)
        if shares[known[0]] >= shares[None] or known[0] == fallback:
            return ((known[0], receipt.total),)
    if not is_priced:
        return ()
    if unknown := weights.pop(None, 0):
        if fallback not in categories:
            return ()
        weights[fallback] += unknown
    ranked = weights.most_common()
    amounts = receipt.total.allocate([weight for _, weight in ranked])
    lines = zip(ranked, amounts, strict=True)
    return tuple((category, amount) for (category, _), amount in lines if category and amount)


def _category(item: str, categories: Sequence[str]) -> str | None:
    terms = _item_terms(_AFTER_THE_NAME.split(item)[0])
    # English puts the thing itself last: a milk chocolate, a coffee mug.
    goods = [term for term in reversed(terms) if term in _kinds()]
    for_whom = [term for term in _item_terms(item) if term in FOR_WHOM]
    telling = next(iter(for_whom or goods), None)
    for_goods = [each for each in categories if _listed(NOT_FOR_GOODS).isdisjoint(_terms(each))]
    named = [each for each in for_goods if _is_named(each, {telling} if telling else set(terms))]
    if len(named) == 1:
        return named[0]
    return _category_of_kind(_kinds()[telling], for_goods) if telling else None


def _is_named(category: str, terms: set[str]) -> bool:
    """Yarn belongs in "Yarn & Fabric", but coffee beans not in "Coffee Shops"."""
    parts = (set(_item_terms(part)) - _listed(_VAGUE) for part in _ALTERNATIVES.split(category))
    return any(part and part <= terms for part in parts)


def _category_of_kind(kind: GoodsType, categories: Sequence[str]) -> str | None:
    for wanted in kind.categories.split():
        term = _term(wanted)
        # "Pet food" is not where food goes, nor "Home repairs" where towels do.
        fits = [each for each in categories if term in _terms(each) and _suits(each, kind)]
        plainest = [each for each in fits if _terms(each) == (term,)] or fits
        if plainest:
            return plainest[0] if len(plainest) == 1 else None
    return None


def _suits(category: str, kind: GoodsType) -> bool:
    named = set(_terms(category))
    if _term(kind.categories.split()[0]) in named:
        return True
    others = {term for other in KINDS for term in _listed(other.categories)}
    return named.isdisjoint(others - _listed(kind.categories) - {"home"})


def _item_terms(item: str) -> list[str]:
    """Its words, with known pairs joined."""
    words = [_singular(word) for word in words_of(item)]
    terms: list[str] = []
    for word in words:
        pair = f"{terms[-1]}-{word}" if terms else ""
        if pair in _listed(NOT_FOR_WHOM):
            terms[-1] = "sausage" if word == "dog" else word
        elif pair in _kinds():
            terms[-1] = pair
        elif word.isalpha():
            terms.append(word)
    return terms


@cache
def _terms(category: str) -> tuple[str, ...]:
    words = [_singular(word) for word in words_of(category)]
    return (*words, *map("-".join, pairwise(words)))


@cache
def _kinds() -> dict[str, GoodsType]:
    return {term: kind for kind in KINDS for term in _listed(kind.goods)}


@cache
def _listed(words: str) -> frozenset[str]:
    return frozenset(map(_term, words.split()))


def _term(listed: str) -> str:
    return "-".join(map(_singular, listed.split("-")))


def _singular(word: str) -> str:
    """One spelling for both numbers. Apples stay apart from Apple, and shorts from short."""
    if word in ("apples", "shorts", "chips") or len(word) < 4 or word.endswith("ss"):
        return word
    if word.endswith(("ies", "ie")):
        return word.removesuffix("s")[:-2] + "y"
    return (
        word[:-2]
        if word.endswith(("oes", "shes", "ches")) and word != "shoes"
        else word.removesuffix("s")
    )
