"""What was bought."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, product

from steward.core.money import Money
from steward.desks.budget.receipts.dates import has_date
from steward.desks.budget.receipts.receipt import ReceiptItem, shortened
from steward.desks.budget.receipts.rows import ReceiptRow, with_price_below
from steward.desks.budget.receipts.total_labels import TotalKind, sum_named
from steward.desks.budget.receipts.totals import worth_of_goods

MOST_ITEMS = 200
LONGEST_NAME = 80
_OF = r"(?:\S+ )?(?:of|von|de|di|van) ?: "
_QUANTITY = re.compile(
    r"(?i:\b(?:qty|quantity|menge|anzahl|quantité|cantidad|aantal))\W{0,3}(\d{1,3})\b"
    rf"|^(\d\d?) ?(?:[x×](?: |$)|{_OF}| (?=[^\W\da-z])|$)|(?: [x×] ?| )(\d\d?)(?: ?[x×@])?$"
)
# Said of an item, on its line or below it, and no part of its name.
_DETAIL = re.compile(
    r"(?:^| )(?:(?:sold|shipped|fulfilled) by|sku\b|upc\b|item ?(?:#|no\b|number)|renews\b"
    r"|report a problem|write a review|return (?:or|by|window|eligible)|in-app|<\w>"
    r"|art(?:ikel)?\W*(?:nr|nummer)|(?:colou?r|size|style|shop|seller|condition|\w+ id) ?:"
    r"|size \S+$|[\d.,]+ ?(?:hrs?|hours?|st|stk|pcs?|ea)\.?$"
    r"|\d\d?(?:[.,]\d+)? ?[a-z]{0,3} ?@).*"
    r"|[\d.]+¢/\w+|^(?:[^\W\d]+ ?: |[•+] ).*|^(?:\w+ ){0,2}(?:price|each|monthly|yearly|annual)$"
    r"|^[\d\W]*(?:(?:x|ea|each|lb|kg|g|(?:fl )?oz|ml)\b\W*){0,2}$",
    re.IGNORECASE,
)
_NO_ITEM = re.compile(
    r"(?:hi|hello|dear|thanks?|you|your|we|view|track|manage|order|invoice|receipt|payments?|paid"
    r"|bill(?:ed|ing)|ship(?:ping|ped|s)? (?:to|address|method)|deliver(?:y|ed|ing)|arriving|date$"
    r"|description|items?|summary|amount|transaction|account|previous|was|save|refund|from|price"
    r"|next|original|here|exchange rate|\w+ fare|distance|time(?:$| \d+)|auth|ref|approval"
    r"|(?:total )?per (?:person|passenger|travell?er|guest|night)|(?:card )?ending (?:in|with)"
    r"|(?:temporary|pending|authori[sz]ation) (?:hold|charge)|(?:credit|tender(?:ed)?)$"
    r"|ihre?|vielen|votre|merci)\b"
    r"|.*(?:[?!]|\b(?:over|from|of|to|for|is|was|at))$",
    re.IGNORECASE,
)
_DATED = re.compile(r"^\d+[/.-]\d+[/.-]\d+ (?=[^\W\d]{3})")
_CODE = re.compile(
    r"^(?:[A-Z] )?\d{5,7}(?= [^\W\d])|\b\d{8,}[A-Z]{0,2}\b(?: [A-Z]$)?|\S+@\S+|\bwww\.\S+"
)
_COUNTED_NAME = re.compile(rf"^\d\d? ?(?:[x×] |{_OF})\w|\w [x×] ?\d\d?$")
_FORMER_PRICE = re.compile(r"(?:was|reg\.?|list price)$", re.IGNORECASE)
_VARIANT = re.compile(r"^\S+$| / |\((?:monthly|yearly|annual)\)$", re.IGNORECASE)
_SUMMING_UP = (
    TotalKind.SUBTOTAL,
    TotalKind.TOTAL,
    TotalKind.GRAND,
    TotalKind.DUE,
    TotalKind.CHARGED,
    TotalKind.REFUND,
)
_ADVERTS = re.compile(
    r"you (?:might|may) (?:also )?like|recommend(?:ed for|ations)|customers (?:who|also)"
    r"|related to items|top picks|(?:keep|continue) shopping for|bought together",
    re.IGNORECASE,
)
_IN_SUBJECT = re.compile(
    r"""(?:order of|ordered:|shipped:|refund for) (?:\d+ x? ?)?["“](.+?)[.…]*["”]""", re.IGNORECASE
)
_LONGEST_AFTERWORD = 8
_FULL_LINE = 50


@dataclass(slots=True)
class _Line:
    name: str
    prices: list[Money]
    """As they follow the name: perhaps a former price, that of one piece, and the line's."""
    quantity: int
    follows_the_sums: bool
    """Where shops put their adverts."""


def find_items(rows: Sequence[ReceiptRow], subject: str, total: Money) -> tuple[ReceiptItem, ...]:
    lines = _priced(rows, total)
    if lines and (items := _tied_out(lines, worth_of_goods(rows, total))):
        return items
    named = _IN_SUBJECT.search(subject)
    return (ReceiptItem(name, None),) if named and (name := _name(named[1])) else ()


def _tied_out(lines: list[_Line], worths: list[Money]) -> tuple[ReceiptItem, ...]:
    """The receipt's own sums show which price counts, and which lines were no items after all."""
    last = tuple(ReceiptItem(line.name, line.prices[-1]) for line in lines)
    first = tuple(ReceiptItem(line.name, line.prices[0]) for line in lines)
    multiplied = tuple(ReceiptItem(line.name, line.prices[0] * line.quantity) for line in lines)
    for worth, items in product(filter(None, worths), (last, multiplied, first)):
        sums = list(
            accumulate((item.amount.minor if item.amount else 0 for item in items), initial=0)
        )
        for start, before in enumerate(sums):
            if before + worth.minor in sums[start + 1 :]:
                return items[start : sums.index(before + worth.minor)]
    if lines[0].follows_the_sums:
        return ()
    whole = sum(line.prices[0].minor * line.quantity for line in lines)
    return multiplied if whole <= worths[0].minor else first


def _priced(rows: Sequence[ReceiptRow], total: Money) -> list[_Line]:
    """A price belongs to the name on its line, or else to a name just above it."""
    lines: list[_Line] = []
    names: list[str] = []
    quantity, current, is_named = 1, None, False
    kinds = [_sum_in(with_price_below(rows, n), total) for n in range(len(rows))]
    last_sum = max((n for n, kind in enumerate(kinds) if kind), default=len(rows))
    for n, (row, kind) in enumerate(zip(rows, kinds, strict=True)):
        is_advert = not row.prices and _ADVERTS.search(row.text)
        if (lines and kind in _SUMMING_UP) or is_advert or len(lines) == MOST_ITEMS:
            break
        label = _DETAIL.sub("", _QUANTITY.sub("", _DATED.sub("", row.label))).strip()
        rest = _QUANTITY.sub("", row.rest)
        is_a_reduction = _FORMER_PRICE.match(label) or all(p.is_negative for p in row.prices)
        if names and row.prices and is_a_reduction and not kind:
            continue  # It stands between a name and its price.
        if kind or _NO_ITEM.match(label) or has_date(label[:30]) or len(rest) > _LONGEST_AFTERWORD:
            names, quantity, current = [], 1, None
            continue
        # What stands between a name with its count and the price is a colour or a size.
        is_a_variant = names and is_named and not (row.prices or _COUNTED_NAME.search(row.label))
        if label and not is_a_variant:
            names, current = [label] if row.prices else [*names[-1:], label], None
            is_named = bool(_COUNTED_NAME.search(row.label))
            names = names[-1:] if is_named else names
        if counted := _QUANTITY.search(row.label) or _QUANTITY.search(row.rest):
            quantity = int(counted[counted.lastindex or 0]) or 1
        prices = [each.money for each in row.prices if each.money and not each.is_negative]
        if prices and (name := _name(_likeliest(names))):
            lines.append(current := _Line(name, [], 1, n > last_sum))
        if current:
            current.prices += prices
            current.quantity = max(current.quantity, quantity)
        if row.prices:
            names, quantity = [], 1
    # "Order value: $11.90" is some sum that we have no word for, if other lines are priced too.
    labels = _labels_of(total, rows)
    return [line for line in lines if line.name not in labels] or lines


def _labels_of(total: Money, rows: Sequence[ReceiptRow]) -> set[str]:
    priced = (row for row in rows if row.prices and row.prices[0].money == total)
    return {row.label for row in priced if row.text.startswith(f"{row.label}:")}


def _sum_in(row: ReceiptRow, total: Money) -> TotalKind | None:
    kind = sum_named(row.label) if row.prices else None
    if kind is TotalKind.SOME_TOTAL:
        return TotalKind.TOTAL if row.prices[-1].money == total else None
    return kind


def _likeliest(names: list[str]) -> str:
    """The nearest line, unless it is a variant, as "Blue / M", or the end of a wrapped name."""
    if len(names) == 2 and (_VARIANT.search(names[1]) or len(names[0]) > _FULL_LINE):
        return names[0] if names[1].endswith(")") else max(names, key=len)
    return names[-1] if names else ""


def _name(label: str) -> str:
    """With no address to follow, and no start that a spreadsheet would take for a formula."""
    name = " ".join("".join(filter(str.isprintable, _CODE.sub(" ", label))).split())
    name = name.lstrip(" ,:-•@=+>").rstrip(" ,:-•@")
    return shortened(name, LONGEST_NAME) if sum(map(str.isalpha, name)) > 1 else ""
