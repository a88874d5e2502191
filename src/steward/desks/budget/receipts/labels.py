"""What shops call the sums on a receipt."""

import re
from enum import Enum, auto


class Sum(Enum):
    REFUND = auto()
    CHARGED = auto()
    CARD = auto()
    GRAND = auto()
    TOTAL = auto()
    AMOUNT = auto()
    DUE = auto()
    GIFT = auto()
    TIP = auto()
    SUBTOTAL = auto()
    EXTRA = auto()
    """Tax, shipping, savings and the like."""


_CARDS = (
    r"visa|master ?card|amex|american express|discover|maestro|girocard|(?:credit|debit) card"
    r"|debit|apple pay|google pay|redcard|kreditkarte|carte bancaire"
)
_CARD_DETAILS = r"[\W\dx]|\b(?:ending|in|with|card|credit|debit|tend|payment|charge|[ap]m)\b"
_ADDED_OR_TAKEN = (
    r"tax(?:es)?|vat|gst|hst|mwst|ust|tva|iva|btw|moms|fees?|surcharge|discounts?|savings|coupons?"
    r"|promotions?|promo|balance|points"
)
# One pattern a line, matched at the start of a label. The first kind that fits names it.
_WORDINGS = {
    Sum.DUE: r"""
        (?:total |amount |balance )+(?:due|payable|to pay)
    """,
    Sum.SUBTOTAL: r"""
        (?:[\w()]+ ){0,2}sub[ -]?total
        (?:items?|merchandise|products?)(?:\(s\))? total|items?(?: \(\d+\))?$
        total\W+(?:before|excl\w*|ex|net|ht|hors)
        zwischensumme|netto\w*|summe netto|sous-total|subtotaal|subtotale|base imponible
    """,
    Sum.REFUND: r"""
        (?:total |estimated )+refund(?:ed)?|refund(?:ed)?(?: total| amount|$)|amount refunded
        (?:rück)?erstattung\w*|(?:total |montant )rembours\w+|reembolso
    """,
    Sum.GRAND: r"""
        (?:grand|order|new|updated|final) total
        (?:\w+ )?total\W+(?:incl\w*|inc|with|after|ttc)
        gesamt(?:betrag|summe|preis)|rechnungsbetrag|endbetrag|zu zahlen
    """,
    Sum.GIFT: r"""
        (?:\w+ ){0,2}e?-?gift ?(?:card|certificate)s?(?: amount| applied)?[\W\dx]*$
        (?:\w+ )?gift ?card\W+(?:payment|used|tend|ending)|store credit
        (?:geschenk)?gutschein$|carte cadeau$
    """,
    Sum.TIP: r"""
        (?:\w+ )?(?:tip|gratuity|trinkgeld|pourboire|propina)(?: amount)?[\W\d]*$
    """,
    Sum.CHARGED: r"""
        (?:total |amount )+(?:charged|paid|billed)|charged to|charge amount|you paid
        (?:total )?payment (?:amount|total|received)|total payment|(?:charged|paid|payment)$
        bezahlt|gezahlt|(?:montant|total) payé|total pagado|betaald
    """,
    Sum.CARD: rf"""
        (?:(?:paid|payment)(?: with| by| method)?:? )?(?:\w+ )?(?:{_CARDS})(?:{_CARD_DETAILS})*$
    """,
    Sum.TOTAL: r"""
        (?:(?:estimated|invoice|purchase|shipment|trip|booking|ticket|sale|bill) )?total[\W\d]*$
        total(?= ?\()|total (?:amount|price|cost|fare|charges?|purchase|for|of|is|was|usd|eur|gbp)
        gesamt|summe|totaal(?:bedrag)?|totale|totalt|(?:montant|importe) total
    """,
    Sum.EXTRA: rf"""
        total (?:\w+ )?(?:{_ADDED_OR_TAKEN}|saved|items?|rewards|shipping|weight|qty|quantity)
        (?:[\w.%&/]+ ){{0,3}}(?:{_ADDED_OR_TAKEN})(?: total| applied| earned| to be collected)?\W*$
        (?:[\w.%&/]+ ){{0,3}}(?:{_ADDED_OR_TAKEN})(?: ?[(\d@].*| code.*)
        (?:\w+ )?(?:shipping|delivery|postage)(?: ?[(&].*| and \w+| charges?| costs?)?$
        (?:tax(?:es)?|fees),? (?:and|&|fees)
        you saved?|change(?: due)?$|cash(?: back)?$|service charge
        versand\w*|livraison|frais de|envío|gastos de|spedizione|verzend\w+|rabatt|remise
    """,
    Sum.AMOUNT: r"""
        (?:(?:transaction )?amount|betrag|montant|importe)$
    """,
}
_PATTERNS = {
    kind: re.compile(
        rf"(?:your |the )?(?:{'|'.join(map(str.strip, lines.strip().splitlines()))})(?!\w)"
    )
    for kind, lines in _WORDINGS.items()
}
_LONGEST_LABEL = 60


def sum_named(label: str) -> Sum | None:
    label = label.lower().strip(" :•")
    if len(label) > _LONGEST_LABEL:
        return None
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.match(label)), None)
