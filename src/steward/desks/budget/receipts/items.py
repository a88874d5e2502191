"""What was bought."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, islice

from steward.core.money import Money
from steward.desks.budget.receipts.days import has_date
from steward.desks.budget.receipts.labels import Sum, sum_named
from steward.desks.budget.receipts.receipt import Item, shortened
from steward.desks.budget.receipts.rows import Row, with_price_below
from steward.desks.budget.receipts.totals import find_subtotal

MOST_ITEMS = 200
LONGEST_NAME = 80
_QUANTITY = re.compile(
    r"(?i:\b(?:qty|quantity|menge|anzahl|quantité|cantidad|aantal))\W{0,3}(\d{1,3})\b"
    r"|^(\d{1,2}) ?(?:[x×](?: |$)|of: | (?=[^\W\d])|$)|(?: [x×] ?| )(\d{1,2})(?: ?[x×@])?$"
)
# Said of the item above, and no name itself.
_DETAIL = re.compile(
    r"(?:(?:sold|shipped|fulfilled) by|sku|upc|item ?(?:#|no\b|number)|renews|report a problem"
    r"|write a review|return (?:or|by|window|eligible)|in-app|art(?:ikel)?\W*(?:nr|nummer))"
    r"|(?:unit price|price|each|monthly|yearly|annual)$|[^\W\d]+ ?: |[•+] "
    r"|[\d\W]*(?:x|ea|each|lb|kg)?\W*$",
    re.IGNORECASE,
)
_NO_ITEM = re.compile(
    r"(?:hi|hello|dear|thanks?|you|your|we|view|track|manage|order|invoice|receipt|payments?|paid"
    r"|bill(?:ed|ing)|ship(?:ping|ped|s)? (?:to|address|method)|deliver(?:y|ed|ing)|arriving|date:"
    r"|description|items?|summary|amount|transaction|account|previous|was|save|refund|from"
    r"|(?:trip|base) fare|distance|time$|auth|approval|ihre?|vielen|votre|merci)\b|.*[?!]$",
    re.IGNORECASE,
)
_CODE = re.compile(r"\b\d{8,}[A-Z]{0,2}\b(?: [A-Z]$)?|\S+@\S+|\bwww\.\S+")
_SUMMING_UP = (Sum.SUBTOTAL, Sum.TOTAL, Sum.GRAND, Sum.DUE, Sum.CHARGED, Sum.REFUND)
_ADVERTS = re.compile(
    r"you (?:might|may) (?:also )?like|recommend(?:ed for|ations)|customers (?:who|also)"
    r"|related to items|top picks|(?:keep|continue) shopping for",
    re.IGNORECASE,
)
_IN_SUBJECT = re.compile(
    r"""(?:order of|ordered:|shipped:|refund for) (?:\d+ x? ?)?["“](.+?)[.…]*["”]""", re.IGNORECASE
)
_LONGEST_AFTERWORD = 8


@dataclass(frozen=True, slots=True)
class _Line:
    name: str
    price: Money
    quantity: int
    """One, unless the price may be that of a single piece."""


def find_items(rows: Sequence[Row], subject: str, total: Money) -> tuple[Item, ...]:
    if lines := list(islice(_priced(rows), MOST_ITEMS)):
        return _tied_out(lines, find_subtotal(rows), total)
    named = _IN_SUBJECT.search(subject)
    return (Item(name, None),) if named and (name := _name(named[1])) else ()


def _tied_out(lines: list[_Line], subtotal: Money | None, total: Money) -> tuple[Item, ...]:
    """The subtotal shows whether prices are per piece, and which lines were no items after all."""
    printed = tuple(Item(line.name, line.price) for line in lines)
    multiplied = tuple(Item(line.name, line.price * line.quantity) for line in lines)
    if subtotal:
        for items in (printed, multiplied):
            sums = list(
                accumulate((item.amount or total.zero for item in items), initial=total.zero)
            )
            for start, before in enumerate(sums):
                if before + subtotal in sums:
                    return items[start : sums.index(before + subtotal)]
    whole = Money.total((line.price * line.quantity for line in lines), total.currency)
    return multiplied if whole <= (subtotal or total) else printed


def _priced(rows: Sequence[Row]) -> Iterator[_Line]:
    """A price belongs to the name on its line, or else to a name just above it."""
    names: list[str] = []
    quantity = 1
    last: _Line | None = None
    for n, row in enumerate(rows):
        whole = with_price_below(rows, n)
        kind = sum_named(whole.label) if whole.prices else None
        if (last and kind in _SUMMING_UP) or (not row.prices and _ADVERTS.search(row.text)):
            break
        if counted := _QUANTITY.search(row.label):
            quantity = int(counted[counted.lastindex or 0]) or 1
        label = _QUANTITY.sub("", row.label).strip()
        is_detail = _DETAIL.match(label)
        if kind or _NO_ITEM.match(label) or (not is_detail and has_date(label[:30])):
            names, quantity = [], 1
            continue
        if not is_detail:
            names = [label] if row.prices else [*names[-1:], label]
        if not row.prices:
            continue
        price = row.prices[-1]
        if price.money and not price.is_negative and len(row.rest) <= _LONGEST_AFTERWORD:
            if name := _name(max(names, key=len, default="")):
                yield from filter(None, [last])
                last = _Line(name, price.money, quantity if len(row.prices) == 1 else 1)
            elif last and price.money == last.price * max(quantity, last.quantity):
                last = replace(last, price=price.money, quantity=1)  # The row's last cell.
        names, quantity = [], 1
    yield from filter(None, [last])


def _name(label: str) -> str:
    """With no address to follow, and no start that a spreadsheet would take for a formula."""
    name = " ".join("".join(filter(str.isprintable, _CODE.sub(" ", label))).split())
    name = name.lstrip(" ,:-•@=+>").rstrip(" ,:-•@")
    return shortened(name, LONGEST_NAME) if sum(map(str.isalpha, name)) > 1 else ""
