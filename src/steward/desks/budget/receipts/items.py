"""What was bought."""

import re
from collections.abc import Iterator, Sequence

from steward.desks.budget.receipts.days import has_date
from steward.desks.budget.receipts.labels import Sum, sum_named
from steward.desks.budget.receipts.receipt import Item, shortened
from steward.desks.budget.receipts.rows import Row, with_price_below

MOST_ITEMS = 200
LONGEST_NAME = 80
_QUANTITY = re.compile(
    r"\b(?:qty|quantity|menge|anzahl|quantité|cantidad|aantal)\W{0,3}(\d{1,3})\b", re.I
)
_COUNT = re.compile(
    r"^(\d{1,2}) ?(?:[x×] ?| of: | (?=[^\W\d]))|(?: [x×] ?| )(\d{1,2})(?: ?[x×@])?$"
)
_DETAIL = re.compile(
    r"(?:sold by|shipped by|fulfilled by|condition|colou?r|size|style|sku|upc|item ?(?:#|no|number)"
    r"|art(?:ikel)?\W*(?:nr|nummer)|réf|model|renews|verkauf|größe|farbe|taille|report a problem"
    r"|write a review|return (?:or|by|window|eligible)|unit price|price$|each$|monthly$|in-app)"
    r"|[^\w]*$|[\d\W]+(?:x|ea|each|lb|kg)?\W*$|[•+-] ",
    re.IGNORECASE,
)
_NO_ITEM = re.compile(
    r"(?:hi|hello|dear|thanks?|you|your|we|view|track|manage|order|invoice|receipt|payments?|paid"
    r"|bill(?:ed|ing)|ship(?:ping|ped|s)? (?:to|address|method)|deliver(?:y|ed|ing)|arriving|date"
    r"|description|items?|summary|amount|total|transaction|account|previous|was|save|refund|from"
    r"|(?:trip|base) fare|distance|time|auth\w*|approv\w+|ihre?|vielen|votre|merci)\b",
    re.IGNORECASE,
)
_CODE = re.compile(r"\b\d{8,}[A-Z]{0,2}\b(?: [A-Z]$)?|\S+@\S+|\bwww\.\S+")
_SUMMING_UP = (Sum.SUBTOTAL, Sum.TOTAL, Sum.GRAND, Sum.DUE, Sum.CHARGED, Sum.REFUND)
_ADVERTS = re.compile(
    r"you (?:might|may) (?:also )?like|recommend|customers (?:who|also)|buy it again|related to"
    r"|top picks|deals|keep shopping|continue shopping",
    re.IGNORECASE,
)
_IN_SUBJECT = re.compile(
    r"""(?:order of|ordered:|shipped:|refund for) (?:\d+ x? ?)?["“](.+?)[.…]*["”]""", re.I
)


def find_items(rows: Sequence[Row], subject: str) -> tuple[Item, ...]:
    items = list(_priced(rows))[:MOST_ITEMS]
    if not items and (named := _IN_SUBJECT.search(subject)) and (name := _name(named[1])):
        return (Item(name, None),)
    return tuple(items)


def _priced(rows: Sequence[Row]) -> Iterator[Item]:
    above: list[str] = []
    quantity, has_items, skip = 1, False, False
    for n, row in enumerate(rows):
        if skip:
            skip = False
            continue
        whole = with_price_below(rows, n)
        kind = sum_named(whole.label) if whole.prices else None
        if (has_items and kind in _SUMMING_UP) or (not row.prices and _ADVERTS.search(row.text)):
            return
        if kind:
            above, skip = [], whole is not row
            continue
        if counted := _QUANTITY.search(row.text):
            quantity = int(counted[1]) or 1
        label = _QUANTITY.sub("", row.label).strip()
        if _NO_ITEM.match(label) or has_date(label[:20]):
            above, skip = [], False
            continue
        if not _DETAIL.match(label):
            above.append(label)
        if not row.prices:
            continue
        price = row.prices[-1]
        is_each = len(row.prices) == 1 and re.match(r"/? ?(?:ea|each)\b", row.rest)
        if above and price.money and not price.is_negative and len(row.rest) <= 8:
            name = _name(above[-1] if label == above[-1] else max(above[-2:], key=len))
            if name:
                has_items = True
                yield Item(name, price.money * (quantity if is_each else 1))
        above, quantity = [], 1


def _name(label: str) -> str:
    name = " ".join("".join(filter(str.isprintable, _CODE.sub(" ", label))).split())
    name = _COUNT.sub("", name).strip(" ,:-•@")
    return shortened(name, LONGEST_NAME) if sum(map(str.isalpha, name)) > 1 else ""
