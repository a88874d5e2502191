"""Read the receipt that a mail passes on. It gives facts, never orders."""

import re
from dataclasses import replace
from datetime import date

from steward.desks.budget.receipts.days import purchase_date
from steward.desks.budget.receipts.items import find_items
from steward.desks.budget.receipts.labels import Sum
from steward.desks.budget.receipts.receipt import Receipt
from steward.desks.budget.receipts.rows import Row, rows_of
from steward.desks.budget.receipts.sellers import find_merchant
from steward.desks.budget.receipts.sources import Source, sources
from steward.desks.budget.receipts.totals import Total, find_total
from steward.mail import Mail

_DOCUMENT = (
    r"e?receipt|invoice|rechnung|quittung|\w*beleg|facture|reçu|factura|recibo|ricevuta|fattura"
    r"|folio|factuur|kvitto"
)
_NAMES_DOCUMENT = re.compile(rf"\b(?:{_DOCUMENT})\b", re.IGNORECASE)
# Any advert speaks of orders and payments. A receipt says that one has happened.
_SAYS_DONE = re.compile(
    rf"(?:^|\byour |\bthis )(?:\w+ )?(?:{_DOCUMENT})\b"
    r"|\b(?:thanks?|dank|merci|gracias|grazie|bedankt)\b.{0,30}"
    r"\b(?:order|purchas|shopping|pay|book|rid(?:e|ing)|bestell|einkauf|commande|achat|pedido)"
    r"|\b(?:order|payment|purchase|booking|autopay)(?: #\S+)?(?: (?:is|was|has been))?"
    r" (?:confirm|receiv|placed|success|complete|processed|date)"
    r"|\b(?:received|processed) your\b|\byou(?:.ve)? (?:paid|sent)\b|\bpaid (?:with|by|on)\b"
    r"|\b(?:we|was|been|successfully) (?:charged|billed|renewed)|^payment method\b",
    re.IGNORECASE | re.MULTILINE,
)
_YOUR_ORDER = re.compile(
    r"^(?:your|ihre|deine|votre|tu|uw|je) (?:\S+ ){0,3}"
    r"(?:order|purchase|payment|trip|ride|bestell|commande|pedido)|^(?:ordered|shipped):"
    r"|\b(?:conferma|confirmación|confirmation)",
    re.IGNORECASE,
)
_NOTHING_PAID = re.compile(
    r"\b(?:declined|failed|unsuccessful|(?:in|to) your (?:\w+ )?(?:cart|basket|bag)|left something"
    r"|complete your (?:order|purchase)|estimate|quote|quotation|pro ?forma|statement|reminder"
    r"|(?:will|about to) (?:be )?(?:renew|charge)\w*|renews (?:soon|on|in)|upcoming|scheduled"
    r"|pay ?(?:stub|slip)|(?:spending|weekly|monthly|account) (?:summary|report)|deals"
    r"|deposit is|direct deposit|\d+%? off|(?:sent|paid) you|you(?:.ve)? (?:received|earned)"
    r"|(?:past|is|now) due|overdue|cancell?ed|request(?:s|ed)|angebot|warenkorb|devis|panier)\b",
    re.IGNORECASE,
)
_STILL_TO_PAY = re.compile(
    r"\b(?:(?:return|proceed|continue|go) to (?:checkout|(?:your |my )?(?:cart|basket|bag))"
    r"|(?:saved|still in|left in|waiting in) your (?:cart|basket|bag)"
    r"|(?:complete|finish) (?:your|my) (?:order|purchase|checkout)|we will charge)\b",
    re.IGNORECASE,
)
_REFUND = re.compile(
    r"\b(?:refund(?:ed)?|credit note|\w*erstattung|gutschrift|rembours\w+)\b", re.IGNORECASE
)
# An order's own number comes before that of a paper about it.
_REFERENCES = tuple(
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
_ORDER_HEADING = re.compile(r"order ?#\s?([\d-]{5,30})", re.IGNORECASE)
_LINES_IN_A_TITLE = 4
_LONGEST_TITLE = 30


def read_receipt(mail: Mail, currency: str, today: date) -> Receipt | None:
    """None if the mail holds no receipt, or none whose total is in `currency`."""
    day_first = currency != "USD"
    best: Receipt | None = None
    for source in sources(mail, day_first):
        receipt = _read(source, currency, today, day_first)
        if best is None:
            best = receipt
        elif receipt and receipt.total == best.total:  # The details may be in the attachment.
            best = replace(best, items=receipt.items, order=best.order or receipt.order)
        if best and best.items:
            break
    return best


def _read(source: Source, currency: str, today: date, day_first: bool) -> Receipt | None:
    rows = _first_order(rows_of(source.lines, currency))
    lines = [row.text for row in rows]
    total = find_total(rows, of_refund=_is_titled(source, _REFUND))
    if not (total and total.money and _is_receipt(source, total)):
        return None
    if not (merchant := find_merchant(source)):
        return None
    return Receipt(
        merchant=merchant,
        date=purchase_date(
            lines, source.sent, today, day_first=day_first, of_refund=total.is_refund
        ),
        total=total.money if total.is_refund else -total.money,
        items=find_items(rows, source.subject, total.money),
        order=_reference("\n".join((*lines, source.subject))),
    )


def _is_receipt(source: Source, total: Total) -> bool:
    """The less a total looks like a till's, the more the title has to say."""
    is_named = _is_titled(source, _NAMES_DOCUMENT)
    is_settled = total.is_refund or total.label in (Sum.CHARGED, Sum.CARD)
    is_surely_paid = is_settled or "receipt" in source.subject.lower()
    if _is_titled(source, _NOTHING_PAID) and not is_surely_paid:
        return False
    if is_named or total.label is Sum.DUE or (source.is_from_a_person and not source.is_file):
        return is_named
    is_done = is_settled or _reference(source.text) or _is_titled(source, _SAYS_DONE)
    if _STILL_TO_PAY.search(source.text) and not is_done:
        return False
    if total.label is None:
        return _is_titled(source, _SAYS_DONE)
    if is_settled or _SAYS_DONE.search(source.text) or _reference(source.text):
        return True
    return total.label is not Sum.AMOUNT and _is_titled(source, _YOUR_ORDER)


def _reference(text: str) -> str | None:
    return next((found[1] for pattern in _REFERENCES if (found := pattern.search(text))), None)


def _is_titled(source: Source, wording: re.Pattern[str]) -> bool:
    """Products are named in quotation marks, and may be called anything."""
    top = source.lines[:_LINES_IN_A_TITLE] if source.is_file else ()
    titles = (source.subject, *(line[:_LONGEST_TITLE] for line in top))
    return any(wording.search(re.sub('["“].*["”]', "", title)) for title in titles)


def _first_order(rows: list[Row]) -> list[Row]:
    """Amazon confirms several orders in one mail, and charges each by itself."""
    current = None
    for n in range(len(rows)):
        if heading := _ORDER_HEADING.match(" ".join(each.text for each in rows[n : n + 2])):
            if current not in (None, heading[1]) and any(each.prices for each in rows[:n]):
                return rows[:n]
            current = heading[1]
    return rows
