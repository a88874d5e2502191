"""A shop may confirm several orders in one mail, and charge each by itself."""

import re
from collections.abc import Sequence
from itertools import pairwise

from steward.core.money import Money
from steward.desks.budget.receipts.rows import ReceiptRow
from steward.desks.budget.receipts.totals import find_total

# An order's own number comes before that of a paper about it.
_ORDER, _PAPER = (
    re.compile(
        rf"\b(?:{names})(?: ?(?:number|no|id|code|reference|n°?|-?nr|nummer))?"
        r"(?: is)?[\s:.#]{1,6}"
        r"(?!\d+[.,]\d\d\b|\d+[/.]\d+[/.]\d+\b)((?=[a-z./-]*\d)[a-z\d][a-z\d./-]{1,38}[a-z\d])\b",
        re.IGNORECASE,
    )
    for names in (
        "order|bestell?|bestellung|auftrags|commande|pedido|ordine",
        "receipt|invoice|transaction|confirmation|booking|rechnungs?|facture|factura",
    )
)
_MOST_ORDERS = 20


def reference_in(text: str) -> str | None:
    found = _ORDER.search(text) or _PAPER.search(text)
    return found[1] if found else None


def split_orders(rows: Sequence[ReceiptRow]) -> list[Sequence[ReceiptRow]]:
    """The rows of each order that has a number and a total of its own, or else all as one."""
    starts: dict[str, int] = {}
    for n in range(len(rows)):
        heading = _ORDER.match(" ".join(row.text for row in rows[n : n + 2]))
        if heading and len(starts) < _MOST_ORDERS:
            starts.setdefault(heading[1], n)
    parts = [rows[start:stop] for start, stop in pairwise((*starts.values(), len(rows)))]
    orders = [part for part in parts if _charge(part)] if len(parts) > 1 else []
    if len(orders) < 2:
        return [rows]
    return [*orders[:-1], _without_the_sum_of_all(orders)]


def _charge(rows: Sequence[ReceiptRow]) -> Money | None:
    total = find_total(rows, of_refund=False)
    return total.money if total and total.label else None


def _without_the_sum_of_all(orders: list[Sequence[ReceiptRow]]) -> Sequence[ReceiptRow]:
    """The last order, cut off before a closing total of the whole mail."""
    *earlier, closing = filter(None, map(_charge, orders))
    last = orders[-1]
    cuts = (n for n, row in enumerate(last) if any(p.money == closing for p in row.prices))
    cut = last[: next(cuts, None)]
    return cut if _charge(cut) == closing - Money.total(earlier, closing.currency) else last
