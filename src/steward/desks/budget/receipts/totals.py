"""The amount that was really charged, among all the sums on a receipt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from steward.core.money import Money
from steward.desks.budget.receipts.rows import PrintedPrice, ReceiptRow, with_price_below
from steward.desks.budget.receipts.total_labels import TotalKind, sum_named

_TOTALS = (TotalKind.GRAND, TotalKind.TOTAL, TotalKind.SOME_TOTAL)
_BEST_FIRST = (
    TotalKind.REFUND,
    TotalKind.CHARGED,
    *_TOTALS,
    TotalKind.CARD,
    TotalKind.AMOUNT,
    TotalKind.DUE,
)
_SAID_PAID = re.compile(
    r"\b(?:you(?:'ve| have)? (?:paid|sent)|(?:payment|charge|your purchase) (?:of|for)|charged"
    r"(?: your [\w ]{1,30})?|in the amount of|amount paid|zahlung über|paiement de)$"
)
_SAID_REFUNDED = re.compile(r"\b(?:refund (?:of|for)|refunded(?: you)?|rückzahlung über)$")
_NOT_PAID_NOW = re.compile(
    r"\b(?:next|last|previous|upcoming|will|if|minimum|balance|earn|save|changes?)\b[^.!]*$"
    r"|\b(?:from|over|up to|only|just|get) $"
)
_FULL_LINE = 50


@dataclass(frozen=True, slots=True)
class Total:
    money: Money | None
    """Never negative. None if it is in another currency."""
    label: TotalKind | None
    """None if nothing but being the only amount marks it."""
    is_refund: bool


@dataclass(frozen=True, slots=True)
class _Line:
    kind: TotalKind
    price: PrintedPrice


def find_total(rows: Sequence[ReceiptRow], *, of_refund: bool) -> Total | None:
    """A refund's mail may repeat the sums of the order, so its own amount comes first."""
    lines = list(_sums(rows))
    labels_refund = any(line.kind is TotalKind.REFUND for line in lines)
    if of_refund and not labels_refund and (said := _said(rows, _SAID_REFUNDED)):
        return Total(said.money, TotalKind.REFUND, is_refund=True)
    for kind in _BEST_FIRST:
        named = [n for n, line in enumerate(lines) if line.kind is kind]
        if kind is TotalKind.GRAND and named and _is_zero(lines[named[-1]].price):
            return None  # A gift card paid for it all, and the bank will show nothing.
        if named := [n for n in named if not _is_zero(lines[n].price)]:
            # The last, since totals build up; and ours, where one is also given converted.
            chosen = next((n for n in reversed(named) if lines[n].price.money), named[-1])
            is_credit = lines[chosen].price.is_negative and kind in _TOTALS
            is_refund = of_refund or is_credit or kind is TotalKind.REFUND
            return Total(_as_charged(lines, chosen), kind, is_refund)
    if said := _said(rows, _SAID_PAID):
        return Total(said.money, TotalKind.AMOUNT, of_refund)
    if said := _said(rows, _SAID_REFUNDED):
        return Total(said.money, TotalKind.AMOUNT, is_refund=True)
    only = _only_price(rows)
    return Total(only.money, None, of_refund) if only else None


def worth_of_goods(rows: Sequence[ReceiptRow], total: Money) -> list[Money]:
    """What the items may add up to: a subtotal, or the total less all that was added."""
    lines = list(_sums(rows))
    added = (
        -line.price.money if line.price.is_negative else line.price.money
        for line in lines
        if line.kind in (TotalKind.EXTRA, TotalKind.TIP) and line.price.money
    )
    return [*_amounts(lines, TotalKind.SUBTOTAL), total - Money.total(added, total.currency), total]


def _as_charged(lines: list[_Line], chosen: int) -> Money | None:
    """What stands below a total may still change it: the card's share, a tip, a gift card."""
    above, line, below = lines[:chosen], lines[chosen], lines[chosen + 1 :]
    total, cards = line.price.money, _amounts(below, TotalKind.CARD)
    if total is None:
        return next(iter(cards), None)
    if line.kind not in _TOTALS:
        with_fees = Money.total([total, *_amounts(below, TotalKind.EXTRA)], total.currency)
        return with_fees if with_fees in _amounts(below, *_TOTALS) else total
    if cards:
        return total if total in cards else max(cards)
    if _amounts(below, TotalKind.SUBTOTAL) or (not above and _amounts(below, TotalKind.EXTRA)):
        return total  # It is a headline, and the sums below lead up to it.

    def added(among: list[_Line], *kinds: TotalKind) -> Money:
        return Money.total(_amounts(among, *kinds), total.currency)

    # What was taken off above the total may be listed again below it, as a means of payment.
    taken_off = [each.price.money for each in above if each.price.is_negative]
    below = [
        each for each in below if each.kind is TotalKind.TIP or each.price.money not in taken_off
    ]
    change = added(below, TotalKind.TIP) - added(below, TotalKind.GIFT)
    is_counted = added(above, TotalKind.SUBTOTAL, TotalKind.EXTRA) + change == total
    return total if is_counted else (total + change).at_least_zero()


def _amounts(lines: list[_Line], *kinds: TotalKind) -> list[Money]:
    return [line.price.money for line in lines if line.kind in kinds and line.price.money]


def _sums(rows: Sequence[ReceiptRow]) -> Iterator[_Line]:
    for n in range(len(rows)):
        row = with_price_below(rows, n)
        is_wrapped = n and row.text[0].islower() and len(rows[n - 1].text) > _FULL_LINE
        if row.prices and not is_wrapped and (kind := sum_named(row.label)):
            ours = (price for price in row.prices if price.money is not None)
            yield _Line(kind, next(ours, row.prices[0]))


def _said(rows: Sequence[ReceiptRow], wording: re.Pattern[str]) -> PrintedPrice | None:
    said = (price for before, price in _in_sentences(rows) if wording.search(before.rstrip(" :")))
    return next(said, None)


def _only_price(rows: Sequence[ReceiptRow]) -> PrintedPrice | None:
    """A note of payment needs no label for the one amount in it."""
    prices = {price.money: price for _, price in _in_sentences(rows) if not _is_zero(price)}
    is_a_tax = any(
        line.kind is TotalKind.EXTRA and line.price.money in prices for line in _sums(rows)
    )
    return prices.popitem()[1] if len(prices) == 1 and not is_a_tax else None


def _in_sentences(rows: Sequence[ReceiptRow]) -> Iterator[tuple[str, PrintedPrice]]:
    """Each price of the present, and the words before it, which may have been wrapped."""
    above = ""
    for row in rows:
        for price in row.prices:
            before = f"{above} {row.text[: price.start]}"[-80:].lower().replace("’", "'")
            if not _NOT_PAID_NOW.search(before):
                yield before, price
        above = row.text if len(row.text) > _FULL_LINE or row.text[-1].islower() else ""


def _is_zero(price: PrintedPrice) -> bool:
    return price.money is not None and not price.money
