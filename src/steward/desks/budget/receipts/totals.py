"""The amount that was really charged, among all the sums on a receipt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from steward.core.money import Money
from steward.desks.budget.receipts.labels import Sum, sum_named
from steward.desks.budget.receipts.rows import Price, Row, with_price_below

_SAID_PAID = re.compile(
    r"\b(?:you(?:'ve| have)? (?:paid|sent)|(?:payment|charge|purchase) (?:of|for)|charged"
    r"(?: your [\w ]{1,30})?|in the amount of|zahlung über|paiement de)$"
)
_SAID_REFUNDED = re.compile(r"\b(?:refund (?:of|for)|refunded(?: you)?|rückzahlung über)$")


@dataclass(frozen=True, slots=True)
class Total:
    money: Money | None
    """Never negative. None if it is in another currency."""
    is_refund: bool
    is_paid: bool
    """Whether its own label says that money moved."""


@dataclass(frozen=True, slots=True)
class _Line:
    kind: Sum
    price: Price
    position: int


def find_total(rows: Sequence[Row]) -> Total | None:
    lines = list(_sums(rows))
    for kind in (Sum.REFUND, Sum.CHARGED, Sum.GRAND, Sum.TOTAL, Sum.CARD, Sum.AMOUNT, Sum.DUE):
        found = [line for line in lines if line.kind is kind and not _is_zero(line.price)]
        if kind is Sum.GRAND and not found and any(line.kind is kind for line in lines):
            return None  # A gift card paid for it all, and the bank will show nothing.
        if found:
            chosen = _chosen(found, lines)
            money = chosen.price.money
            if money and kind in (Sum.GRAND, Sum.TOTAL):
                money = _as_charged(money, chosen.position, lines)
            is_credit = chosen.price.is_negative and kind in (Sum.GRAND, Sum.TOTAL)
            is_paid = kind in (Sum.REFUND, Sum.CHARGED, Sum.CARD)
            return Total(money, kind is Sum.REFUND or is_credit, is_paid)
    return None


def _chosen(found: list[_Line], lines: list[_Line]) -> _Line:
    """The last, since totals build up; and ours, where one is also given converted."""
    return next((line for line in reversed(found) if line.price.money), found[-1])


def _as_charged(total: Money, position: int, lines: list[_Line]) -> Money:
    """What stands below the total may still change it: a gift card, a tip, the card's share."""
    below = [line for line in lines if line.position > position]

    def amounts(kind: Sum, among: list[_Line]) -> list[Money]:
        return [line.price.money for line in among if line.kind is kind and line.price.money]

    if cards := amounts(Sum.CARD, below):
        return total if total in cards else max(cards)
    if any(line.kind is Sum.SUBTOTAL for line in below):
        return total  # It is a headline, and the sums below lead up to it.
    tips, gifts = (
        Money.total(amounts(kind, below), total.currency) for kind in (Sum.TIP, Sum.GIFT)
    )
    is_headline = not any(line.position < position for line in lines) and len(below) > 2
    return total if is_headline else (total + tips - gifts).at_least_zero()


def _sums(rows: Sequence[Row]) -> Iterator[_Line]:
    for n in range(len(rows)):
        row = with_price_below(rows, n)
        if not row.prices:
            continue
        if kind := sum_named(row.label):
            ours = (price for price in row.prices if price.money is not None)
            yield _Line(kind, next(ours, row.prices[0]), n)
            continue
        for price in row.prices:
            before = row.text[: price.start].lower().rstrip(" :")
            if _SAID_REFUNDED.search(before):
                yield _Line(Sum.REFUND, price, n)
            elif _SAID_PAID.search(before):
                yield _Line(Sum.CHARGED, price, n)


def _is_zero(price: Price) -> bool:
    return price.money is not None and not price.money
