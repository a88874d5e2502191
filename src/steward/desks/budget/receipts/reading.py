"""Read the receipt that a mail passes on. It gives facts, never orders."""

import re
from dataclasses import replace
from datetime import date

from steward.desks.budget.receipts.days import purchase_date
from steward.desks.budget.receipts.items import find_items
from steward.desks.budget.receipts.receipt import Receipt
from steward.desks.budget.receipts.rows import rows_of
from steward.desks.budget.receipts.sellers import find_merchant
from steward.desks.budget.receipts.sources import Source, sources
from steward.desks.budget.receipts.totals import find_total
from steward.mail import Mail

_PURCHASE = re.compile(
    r"\b(?:receipt|invoice|your (?:\S+ ){0,3}(?:order|purchase|payment|booking|refund|trip|ride)"
    r"|order(?:ed:| ?#| (?:number|no|id|total|confirm\w+|placed|date|summary))|sub-?total"
    r"|(?:booking|payment) (?:confirm|receiv|reference)\w*|you paid|rechnung|quittung|bestell\w+"
    r"|facture|commande|reçu|factura|pedido|recibo|ordine|ricevuta|factuur|kvitto)",
    re.IGNORECASE,
)
_REFUND = re.compile(
    r"\b(?:refund(?:ed)?|credit note|\w*erstattung|gutschrift|rembours\w+)\b", re.I
)
_ORDER = re.compile(
    r"\b(?:(?:order|receipt|invoice|transaction|confirmation|booking|commande|pedido|ordine|bestellung)"
    r"(?: (?:number|no|id|code|reference|n°|nr))?|(?:bestell|rechnungs|auftrags)(?:nummer|-?nr))"
    r"[\s:.#]{1,6}((?=[a-z-]*\d)[a-z\d][a-z\d-]{2,30})(?![\w/]|[.,]\d)",
    re.IGNORECASE,
)


def read_receipt(mail: Mail, currency: str, today: date) -> Receipt | None:
    """None if the mail holds no receipt, or none whose total is in `currency`."""
    day_first = currency != "USD"
    best: Receipt | None = None
    for source in sources(mail, day_first):
        receipt = _read(source, currency, today, day_first)
        if best is None:
            best = receipt
        elif receipt and receipt.total == best.total:
            best = replace(best, items=receipt.items, order=best.order or receipt.order)
        if best and best.items:
            break
    return best


def _read(source: Source, currency: str, today: date, day_first: bool) -> Receipt | None:
    text = "\n".join((source.subject, *source.lines))
    rows = rows_of(source.lines, currency)
    total = find_total(rows)
    if not (total and total.money and _PURCHASE.search(text)):
        return None
    if not (merchant := find_merchant(source)):
        return None
    is_refund = total.is_refund or _REFUND.search(source.subject)
    order = _ORDER.search(text)
    return Receipt(
        merchant=merchant,
        date=purchase_date(source.lines, source.sent, today, day_first),
        total=total.money if is_refund else -total.money,
        items=find_items(rows, source.subject),
        order=order[1] if order else None,
    )
