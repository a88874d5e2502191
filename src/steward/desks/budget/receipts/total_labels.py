"""What shops call the sums on a receipt."""

import re
from enum import Enum, auto


class TotalKind(Enum):
    REFUND = auto()
    CHARGED = auto()
    CARD = auto()
    GRAND = auto()
    TOTAL = auto()
    SOME_TOTAL = auto()
    """Any other label with the word in it, which may also be a product's name."""
    AMOUNT = auto()
    DUE = auto()
    GIFT = auto()
    TIP = auto()
    SUBTOTAL = auto()
    EXTRA = auto()
    """Tax, shipping, savings and the like."""


_CARDS = (
    r"visa|master ?card|amex|american express|discover|maestro|girocard|(?:credit|debit) card"
    r"|debit|eftpos|interac|apple pay|google pay|redcard|kreditkarte|carte bancaire|card ending"
)
_NO_CARD = r"points|miles|rewards?|gift ?\w+(?: balance)?|vouchers?|(?:store|account) credit"
_CARD_DETAILS = r"[\W\dx]|ending|in|with|card|credit|debit|tend|payment|charge|[ap]m"
_TAXES = r"tax(?:es)?|vat|gst|hst|[pq]st|mwst|ust|tva|iva|btw|moms"
_ADDED_OR_TAKEN = (
    rf"{_TAXES}|fees?|surcharge|discounts?|savings|coupons?|promotions?|promo|balance|points"
)
_NO_PAYMENT = (
    r"saved|savings?|discounts?|points|rewards?|miles|earned|shipping|weight|value|year|month"
    r"|spent|spending|ytd|date|balance|remaining|limit|before|tips?"
)
# One pattern a line, matched at the start of a label. The first kind that fits names it.
_WORDINGS = {
    TotalKind.DUE: r"""
        (?:total |amount |balance )+(?:due|payable|to pay)
    """,
    TotalKind.SUBTOTAL: r"""
        (?:[\w()]+ ){0,2}sub[ -]?total
        (?:items?|merchandise|products?|goods)(?:\(s\))?(?: total|(?: \(\d+\w*.*\))?$)
        total\W+(?:before|excl\w*|ex|net|ht|hors|items? price)
        (?:basket|cart|bag) value
        zwischensumme|netto\w*|summe (?:netto|ohne)|sous-total|subtotaal|subtotale
        base imponible|delsumma
    """,
    TotalKind.REFUND: r"""
        (?:total |estimated )+refund(?:ed)?|refund(?:ed)?(?: total| amount|$)|amount refunded
        (?:total|amount) credit(?:ed)?$|(?:refunded|credited) to
        (?:rück)?erstattung\w*|(?:total |montant )rembours\w+|reembolso
    """,
    TotalKind.GRAND: r"""
        (?:grand|order|new|updated|final) total(?! savings| before)
        (?:\w+ )?total\W+(?:incl|including|inc|with|after|ttc|a pagar|à payer)
        gesamt\w*(?:betrag|summe|preis|wert)|rechnungsbetrag|endbetrag|zu zahlen
        att betala|te betalen
    """,
    TotalKind.GIFT: rf"""
        (?:\w+ ){{0,2}}e?-?gift ?(?:card|certificate)s?(?: amount| applied)?[\W\dx]*$
        (?:\w+ )?gift ?card\W+(?:payment|used|tend|ending)|store credit
        (?:geschenk)?gutschein$|carte cadeau$
        (?:total |amount )?(?:paid|payment) (?:by|with|from|in) (?:\w+ ){{0,2}}(?:{_NO_CARD})$
    """,
    TotalKind.TIP: r"""
        (?:\w+ )?(?:tip|gratuity|trinkgeld|pourboire|propina)(?: amount)?[\W\d]*$
    """,
    TotalKind.CHARGED: r"""
        (?:total |amount )+(?:charged|paid|billed)|charged to|charge amount|you pa(?:id|y)$
        (?:total )?payment (?:amount|total|received)|total payment|(?:charged|paid|payment)$
        bezahlt|gezahlt|(?:montant|total) payé|total pagado|betaald
    """,
    TotalKind.CARD: rf"""
        (?:(?:paid|payment)(?: with| by| method)?:? )?(?:\S+ )?(?:{_CARDS})(?:{_CARD_DETAILS})*$
        charge$
    """,
    TotalKind.EXTRA: rf"""
        total\W+(?:\w+ ){{0,2}}(?:{_TAXES}|{_NO_PAYMENT})|total (?:items?|qty|quantity)$
        (?:\w+ ){{0,2}}(?:{_TAXES}|{_NO_PAYMENT}) total
        (?!total)(?:[\w.%&/]+ ){{0,3}}(?:{_ADDED_OR_TAKEN})(?: ?[(\d@].*|\W*$)
        (?:\w+ ){{0,3}}(?:{_ADDED_OR_TAKEN}) (?:at \d\S*|applied|earned|to be|code|inclu\w+|amount)
        (?:[\w-]+ )?(?:shipping|delivery|postage)(?: ?[(&].*| and \w+| charges?| costs?)?$
        (?:tax(?:es)?|fees),? (?:and|&|fees)|you saved?|change(?: due)?$|cash(?: back)?$
        service charge|versand\w*|livraison|frais de|envío|gastos de|spedizione|verzend\w+
        frakt|frete
        spese di|(?:account|store) credit|rabatt|remise|descuento|sconto|korting
    """,
    TotalKind.TOTAL: r"""
        total(?:[\W\d]*$|(?= ?\()| (?:amount|price|cost|fare|charges?|for|purchase))
        gesamt|summe|summa|totaal(?:bedrag)?|totale|totalt|(?:montant|importe) total
    """,
    TotalKind.SOME_TOTAL: r"""
        (?:\w+ ){1,2}total(?:[\W\d]*$|(?= ?\())|total \w+(?: \S+){0,3}$
        (?:final|overall) (?:cost|price|amount)$
    """,
    TotalKind.AMOUNT: r"""
        (?:\w+ )?(?:amount|betrag|montant|importe|importo|bedrag)$
    """,
}
_PATTERNS = {
    kind: re.compile(
        rf"(?:your |the )?(?:{'|'.join(map(str.strip, lines.strip().splitlines()))})(?!\w)"
    )
    for kind, lines in _WORDINGS.items()
}
_DATED = re.compile(r"^\d+[/.-]\d+[/.-]\d+ ")
_LONGEST_LABEL = 60


def sum_named(label: str) -> TotalKind | None:
    label = _DATED.sub("", label.lower()).strip(" :•")
    if len(label) > _LONGEST_LABEL:
        return None
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.match(label)), None)
