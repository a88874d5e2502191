"""The day of a purchase, among the other dates on its receipt."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from steward.tables.dates import readings

_MONTH = r"[^\W\d_]{3,10}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|er|\.)?"
# A look-ahead, so that "Order 12 March 3, 2026" hides no date behind a false start.
_DATE = re.compile(
    rf"(?<![\w/.-])(?=(\d{{4}}[-/.]\d\d?[-/.]\d\d?(?!\d)|\d\d?([-/.])\d\d?\2(?:\d\d){{1,2}}(?![\d-])"
    rf"|{_MONTH} {_DAY},? \d{{4}}\b|{_DAY}[ -]?(?:de |of )?{_MONTH},?[ -]?(?:de )?\d{{4}}\b"
    rf"|\d\d?-{_MONTH}-\d\d\b))",
    re.IGNORECASE,
)
_PAID = re.compile(
    r"\b(?:paid|payment date|date of payment|charged"
    r"|transaction date|bezahlt|zahlungsdatum|payé|date de paiement|fecha de pago)\b"
)
_PAYMENT = re.compile(r"\b(?:payment|paid|visa|mastercard|amex)\b", re.IGNORECASE)
_REFUNDED = re.compile(r"\b(?:refund|credit|\w*erstatt|rembours)\w*")
_ORDERED = re.compile(
    r"\b(?:order(?:ed)?|placed|purchased?|booked|booking date|invoice|issued?|receipt|sale"
    r"|(?:bestell|rechnungs|kauf|buchungs)datum|bestellung|commande|pedido|ordine|besteldatum)\b"
)
_OTHER_DAY = re.compile(
    r"\b(?:deliver|arriv|ship|dispatch|estimat|expect|return|due\b|expir|valid|renew|next|until"
    r"|through|depart|flight|check-? ?(?:in|out)|pick ?up|period|since|statement|event|starts?\b"
    r"|ends?\b|by\b|before|liefer|zustell|fällig|gültig|livr|entrega|consegna|bezorg|lever)"
)
_UNEXPLAINED = 2
_RECENT = timedelta(days=7)
_OLDEST = timedelta(days=400)
_TIME_ZONES = timedelta(days=1)


def first_date(text: str, day_first: bool) -> date | None:
    return next((days[0] for _, days in _dates(text, day_first)), None)


def has_date(text: str) -> bool:
    return first_date(text, day_first=True) is not None


def purchase_date(
    lines: Sequence[str], sent: date | None, today: date, *, day_first: bool, of_refund: bool
) -> date:
    """A receipt is sent after its purchase, so any later date on it is of something else."""
    latest = min(sent, today + _TIME_ZONES) if sent else today
    found: list[tuple[int, date]] = []
    for above, line in zip(("", *lines), lines, strict=False):
        since = 0
        for start, days in _dates(line, day_first):
            before, since = line[since:start], start
            is_headed = start == 0 and len(above) < 60 and not has_date(above)
            rank = _rank(above if is_headed else before, of_refund)
            if start == 0 and rank == _UNEXPLAINED and _PAYMENT.search(line):
                rank = 0  # A statement's row: the day, then what happened on it.
            limit = latest if rank == _UNEXPLAINED else latest + _TIME_ZONES
            past = [day for day in days if timedelta(0) <= limit - day <= _OLDEST]
            if sent:  # 03/04 is whichever reading is nearer to the mail.
                past.sort(key=lambda day: abs(latest - day))
            # An unexplained date long before the mail is more likely a period's start.
            if (
                past
                and rank is not None
                and (rank < _UNEXPLAINED or not sent or sent - past[0] <= _RECENT)
            ):
                found.append((rank, past[0]))
    return min(found, key=lambda each: each[0])[1] if found else latest


def _rank(label: str, of_refund: bool) -> int | None:
    """Lower is better, and None is a day of something else. The nearest cue decides."""
    ranks = (None, None, 0) if of_refund else (0, 1, None)
    label = label[-60:].lower()
    cues = [
        (cue.end(), rank)
        for rank, pattern in zip(
            (*ranks, None), (_PAID, _ORDERED, _REFUNDED, _OTHER_DAY), strict=True
        )
        for cue in pattern.finditer(label)
    ]
    return max(cues, key=lambda cue: cue[0])[1] if cues else _UNEXPLAINED


def _dates(text: str, day_first: bool) -> Iterator[tuple[int, list[date]]]:
    """Where each date starts, and its readings, the customary one first."""
    for found in _DATE.finditer(text):
        dmy, mdy, _ = readings(found[1])
        days = (dmy,) if found[2] == "." and dmy else (dmy, mdy) if day_first else (mdy, dmy)
        if any(days):
            yield found.start(), [day for day in days if day]
