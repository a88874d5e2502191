"""Read the receipt that a mail passes on. It gives facts, never orders."""

import re
from dataclasses import replace
from datetime import date

from steward.desks.budget.receipts.dates import purchase_date
from steward.desks.budget.receipts.items import find_items
from steward.desks.budget.receipts.orders import reference_in, split_orders
from steward.desks.budget.receipts.receipt import Receipt
from steward.desks.budget.receipts.rows import rows_of
from steward.desks.budget.receipts.sellers import find_merchant
from steward.desks.budget.receipts.sources import ReceiptSource, one_forward_each, sources
from steward.desks.budget.receipts.total_labels import TotalKind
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
_LINES_IN_A_TITLE = 4
_LONGEST_TITLE = 30


def read_receipt(mail: Mail, currency: str, today: date) -> Receipt | None:
    """None if the mail holds no receipt, or none whose total is in `currency`.

    Of several purchases it gives the first, which carries the others.
    """
    found = [one for each in one_forward_each(mail) for one in _purchases(each, currency, today)]
    return replace(found[0], others=tuple(found[1:])) if found else None


def _purchases(mail: Mail, currency: str, today: date) -> list[Receipt]:
    day_first = currency != "USD"
    found: list[Receipt] = []
    is_from_a_file = False
    for source in sources(mail, day_first):
        if found and found[0].items and not (source.is_file and is_from_a_file):
            break
        receipts = _read(source, currency, today, day_first)
        if not found:
            found, is_from_a_file = receipts, source.is_file
            continue
        for receipt in receipts:
            known = next((n for n, one in enumerate(found) if one.total == receipt.total), None)
            if known is None:
                found += [receipt] if is_from_a_file else []
            elif not found[known].items:  # The details may be in the attachment.
                order = found[known].order or receipt.order
                found[known] = replace(found[known], items=receipt.items, order=order)
    return found


def _read(source: ReceiptSource, currency: str, today: date, day_first: bool) -> list[Receipt]:
    everything = rows_of(source.lines, currency)
    receipts: list[Receipt] = []
    for rows in (orders := split_orders(everything)):
        total = find_total(rows, of_refund=_is_titled(source, _REFUND))
        if not (total and total.money and _is_receipt(source, total)):
            continue
        if not (merchant := find_merchant(source)):
            break
        lines = [row.text for row in rows]
        # A date that stands above all the orders holds for those that have none.
        dated = lines + [row.text for row in everything] if len(orders) > 1 else lines
        receipt = Receipt(
            merchant=merchant,
            date=purchase_date(
                dated, source.sent, today, day_first=day_first, of_refund=total.is_refund
            ),
            total=total.money if total.is_refund else -total.money,
            items=find_items(rows, source.subject if not receipts else "", total.money),
            order=reference_in("\n".join((*lines, source.subject))),
        )
        receipts.append(receipt)
    return receipts


def _is_receipt(source: ReceiptSource, total: Total) -> bool:
    """The less a total looks like a till's, the more the title has to say."""
    is_named = _is_titled(source, _NAMES_DOCUMENT)
    is_settled = total.is_refund or total.label in (TotalKind.CHARGED, TotalKind.CARD)
    is_surely_paid = is_settled or "receipt" in source.subject.lower()
    if _is_titled(source, _NOTHING_PAID) and not is_surely_paid:
        return False
    if is_named or total.label is TotalKind.DUE or (source.is_from_a_person and not source.is_file):
        return is_named
    is_done = is_settled or reference_in(source.text) or _is_titled(source, _SAYS_DONE)
    if _STILL_TO_PAY.search(source.text) and not is_done:
        return False
    if total.label is None:
        return _is_titled(source, _SAYS_DONE)
    if is_settled or _SAYS_DONE.search(source.text) or reference_in(source.text):
        return True
    return total.label is not TotalKind.AMOUNT and _is_titled(source, _YOUR_ORDER)


def _is_titled(source: ReceiptSource, wording: re.Pattern[str]) -> bool:
    """Products are named in quotation marks, and may be called anything."""
    top = source.lines[:_LINES_IN_A_TITLE] if source.is_file else ()
    titles = (source.subject, *(line[:_LONGEST_TITLE] for line in top))
    return any(wording.search(re.sub('["“].*["”]', "", title)) for title in titles)
