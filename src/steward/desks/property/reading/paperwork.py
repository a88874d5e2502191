"""The numbers and dates on an invoice or a certificate, which are worth keeping."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal

from steward.language.result_cache import remembered
from steward.language.times.days import DayForm
from steward.language.times.mentions import TimeMention, mentions, nearest, respelled_sentences
from steward.language.times.spelling import LONGEST

_NUMBER = r"(?<![\d.,])(\d{1,3}(?:,\d{3}){1,3}|\d{1,9})(\.\d\d?)?(?!\d|[.,]\d)"
_AMOUNT = re.compile(
    rf"(?:[$€£]|\b(?:usd|cad|eur|gbp)) ?{_NUMBER}(?![km]\b| million)"
    rf"|{_NUMBER} ?(?:dollars|usd|bucks)\b"
    rf"|\b(?:total|amount|balance)(?: due)?(?: is|:)? (?=[\d,]{{1,13}}\.\d\d){_NUMBER}"
)
_OWED = re.compile(
    r"\b(?:(?:amount|balance|total) (?:now )?(?:due|owed|payable)|grand total)\W*\w*\W*$"
)
_TOTAL = re.compile(r"\b(?:total|comes to|amount|invoice \S+ for)\b[^$€£]{0,25}$")
_NO_CHARGE = re.compile(r"\b(?:limits?|coverage|aggregate|occurrence|late fee|save)\b[^$€£]{0,25}$")
_INVOICE = re.compile(
    r"\b(?:(?:invoice|factura|inv)\b(?: ?(?:number|num|no|id)\b\.?)?[ :#]{1,4}|(?=inv-?\d))"
    r"(?!wo-)((?:[a-z]{1,5}-?)?\d[a-z\d-]{0,20})(?<!-)(?![\w/]|[.,]\d| days?\b)",
    re.IGNORECASE,
)
_DUE = re.compile(r"\b(?:due(?! to)(?: date)?|pay(?:able|ment)? (?:\w+ )?by|remit by|vence)\b")
_ISSUED = re.compile(r"\b(?:invoice date|dated|issued|date of invoice|^date)\b")
_TERMS = re.compile(r"\bnet[ -]?(\d{1,3})\b|\b(?:due|payable|pay) (?:with)?in (\d{1,3}) days\b")
_ON_RECEIPT = re.compile(r"\bdue (?:up)?on receipt\b")
_EXPIRES = re.compile(
    r"\b(?:expir\w+(?: date)?|exp|(?:valid|good|effective|runs|in force) (?:through|to)|lapses"
    r"|valid|ends|renews|(?:policy|coverage) (?:period|term)|through)\b"
)
_COVER = re.compile(
    r"\b(?:certificat\w+|coi|insur\w+|licen[sc]e|permit|policy|coverage|bond|registration"
    r"|warranty)\b"
)


_NO_ALARM = re.compile(
    r"\b(?:invoice|receipt|statement|payment|newsletter|survey|(?:month|week|quarter)ly \w+"
    r"|test(?: signal| ok| passed)|no (?:alarms?|action)|(?:system|all) (?:is )?(?:normal|clear)"
    r"|restored|upgrade|sale|discount|\d+ ?% off|save \d+|account (?:rep|manager)|packages?"
    r"|unsubscribe)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Papers:
    invoice_number: str | None = None
    amount: Decimal | None = None
    due: date | None = None
    expires: date | None = None


@remembered
def read_papers(subject: str, text: str, now: datetime) -> Papers:
    whole = f"{subject[:300]}.\n\n{text[:LONGEST]}"
    everything, dates = "\n".join(respelled_sentences(whole)), mentions(whole, now)
    invoice = _INVOICE.search(text[:LONGEST]) or _INVOICE.search(subject[:300])
    return Papers(
        invoice_number=invoice[1] if invoice else None,
        amount=_amount(everything),
        due=_due(dates, everything, now.date()),
        expires=_expiry(dates) if _COVER.search(everything) else None,
    )


def is_no_alarm(subject: str, text: str) -> bool:
    """For an alarm service's mail, all of which is an alarm but its bills, tests and adverts."""
    return bool(_NO_ALARM.search(f"{subject}\n{text[:300]}"))


def _amount(text: str) -> Decimal | None:
    """What is owed, else the total, else the only figure. Of several bare figures, none."""
    ranked: dict[int, list[Decimal]] = {}
    for found in _AMOUNT.finditer(text):
        whole, *cents = filter(None, found.groups())
        first_digit = found.start(found.groups().index(whole) + 1)
        label = text[max(first_digit - 60, 0) : first_digit].rstrip("$€£ ").rpartition("\n")[2]
        if not _NO_CHARGE.search(label):
            rank = 0 if _OWED.search(label) else 1 if _TOTAL.search(label) else 2
            ranked.setdefault(rank, []).append(Decimal(whole.replace(",", "") + "".join(cents)))
    if not ranked:
        return None
    best = ranked[min(ranked)]
    return best[-1] if min(ranked) < 2 or len(set(best)) == 1 else None


def _labelled(found: Sequence[TimeMention], label: re.Pattern[str]) -> list[TimeMention]:
    labels = (label, _DUE, _ISSUED, _EXPIRES)
    return [each for each in found if each.days and nearest(each.before, "", *labels) is label]


def _due(found: Sequence[TimeMention], text: str, today: date) -> date | None:
    def day_of(label: re.Pattern[str]) -> date | None:
        named = (each.days for each in _labelled(found, label) if each.days)
        return next((days.dates[-1] for days in named if days.named is not DayForm.STRETCH), None)

    if terms := _TERMS.search(text):
        reckoned = (day_of(_ISSUED) or today) + timedelta(days=int(terms[1] or terms[2]))
        return reckoned if terms[2] else day_of(_DUE) or reckoned
    return day_of(_DUE) or ((day_of(_ISSUED) or today) if _ON_RECEIPT.search(text) else None)


def _expiry(found: Sequence[TimeMention]) -> date | None:
    """Of several, the first to run out."""
    named = (each.days.last for each in _labelled(found, _EXPIRES) if each.days)
    return min(filter(None, named), default=None)
