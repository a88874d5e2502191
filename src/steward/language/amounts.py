"""The one reader of amounts of money, in figures or in words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache

from steward.language.currencies import decimals, symbol, units
from steward.language.numbers import spelt_numbers
from steward.language.spans import Span
from steward.language.words import plain

_SIGNS = "$€£¥₹₩₽₺₪₫₱₴฿"
_OTHER_MONEY = ("dollar", "buck", "euro", "pound", "quid", "yen", "franc", "peso", "rupee")
_OTHER_CODES = ("usd", "eur", "gbp", "cad", "aud", "chf", "jpy", "mxn", "inr", "sek", "nok", "dkk")
_NUMBER = (
    r"(?P<number>\d{1,3}(?:[ \u00a0\u202f'’]\d{3}){1,3}(?:[.,]\d{1,3})?(?![\d/:]|[.,]\d)"
    r"|\d(?:[\d.,]{0,20}\d)?|(?<![\w.])\.\d\d)(?P<scale>(?:k| grand| thousand| hundred)\b)?"
)
_NO_MONEY_AFTER = re.compile(r"(?!ish\b)\w|[/:]\d| ?%| (?:days?|weeks?|months?|years?|[ap]m)\b")
_CENTS = re.compile(r" ?(?:cents?|pence)\b")
_LARGEST = Decimal(10) ** 12


@dataclass(frozen=True, slots=True)
class Amount:
    span: Span
    typed: str
    value: Decimal | None
    """None if it is in another currency, or could be read in two ways."""
    is_bare: bool = False
    """It has no sign or unit, and so may be no money at all."""
    otherwise: Decimal | None = None
    """What it may also be, as "two fifty" may be 2.50."""


def find_amounts(text: str, currency: str) -> list[Amount]:
    """In order of appearance."""
    lowered = plain(text)
    found = sorted(
        [*_in_figures(lowered, currency), *_in_words(lowered, currency)], key=lambda one: one.span
    )
    amounts: list[Amount] = []
    for amount in found:
        last = amounts[-1] if amounts else None
        if last and last.span.overlaps(amount.span):
            continue
        if (cents := _CENTS.match(lowered, amount.span.end)) and amount.value is not None:
            span = Span(amount.span.start, cents.end())
            amount = Amount(span, "", amount.value / 100)
            if last and last.value and lowered[last.span.end : span.start] in (" ", " and "):
                span = Span(amounts.pop().span.start, span.end)
                amount = Amount(span, "", last.value + (amount.value or 0))
        amounts.append(amount)
    return [_checked(replace(one, typed=one.span.of(text)), currency) for one in amounts]


def _checked(amount: Amount, currency: str) -> Amount:
    value = amount.value
    is_money = value is not None and value < _LARGEST and value == round(value, decimals(currency))
    return amount if is_money else replace(amount, value=None)


def _in_figures(text: str, currency: str) -> Iterator[Amount]:
    for match in _pattern(currency).finditer(text):
        unit, before = match["before"] or match["after"], text[: match.start()][-1:]
        is_in_a_word = before.isalnum() or before == "#" or text[: match.start()][-2:-1].isdigit()
        if unit is None and (
            (is_in_a_word and before not in " \n") or _NO_MONEY_AFTER.match(text, match.end())
        ):
            continue
        is_ours = _is_ours(unit, currency) and not (unit == "$" and before.isalpha())  # As C$50.
        figures = _plain_number(re.sub(r"[ \u00a0\u202f'’]", "", match["number"]), currency)
        scale = {None: 1, " hundred": 100}.get(match["scale"], 1000)
        value = Decimal(figures) * scale if is_ours and figures else None
        yield Amount(Span(*match.span()), "", value, is_bare=unit is None)


def _in_words(text: str, currency: str) -> Iterator[Amount]:
    for number in spelt_numbers(text):
        if _NO_MONEY_AFTER.match(text, number.span.end):
            continue
        unit = _unit_pattern(currency).match(text, number.span.end)
        span = Span(number.span.start, unit.end() if unit else number.span.end)
        value = number.value if _is_ours(unit and unit[1], currency) else None
        yield Amount(span, "", value, is_bare=unit is None, otherwise=number.otherwise)


def _is_ours(unit: str | None, currency: str) -> bool:
    return unit is None or not units(currency).isdisjoint((unit, unit.removesuffix("s")))


def _plain_number(number: str, currency: str) -> str | None:
    """The last mark is the decimal one, unless three digits follow it."""
    whole, fraction = number, ""
    if last := re.fullmatch(r"(.*)([.,])(\d+)", number):
        head, mark, tail = last.groups()
        is_lone_point = mark == "." and head.isdigit()
        if len(tail) != 3 or (decimals(currency) == 3 and mark == "."):
            if mark in head:
                return None
            whole, fraction = head, tail
        elif is_lone_point and symbol(currency) in ("$", "£"):
            return None  # $1.200 is a slip of the finger as likely as twelve hundred.
    # Groups of two are India's: 1,20,000.
    if not re.fullmatch(r"\d*|[1-9]\d{0,2}([.,])(?:\d{2,3}\1)*\d{3}", whole):
        return None
    return f"{re.sub('[.,]', '', whole) or 0}.{fraction or 0}"


def _unit_words(currency: str) -> str:
    known = sorted({*units(currency), *_OTHER_MONEY, *_OTHER_CODES}, key=len, reverse=True)
    return "|".join(re.escape(unit) for unit in known if unit[0].isalpha())


@cache
def _unit_pattern(currency: str) -> re.Pattern[str]:
    return re.compile(rf"[ -]((?:{_unit_words(currency)})s?)(?!\w)")


@cache
def _pattern(currency: str) -> re.Pattern[str]:
    words = _unit_words(currency)
    return re.compile(
        rf"(?:(?P<before>(?<![^\W\d])(?:{words})|[{_SIGNS}])(?:(?<=[a-z])\.)?"
        rf"[ \u00a0]?-?(?=[\d.]))?{_NUMBER}"
        rf"(?(before)|(?:[ \u00a0]?(?P<after>[{_SIGNS}](?! ?\d)|(?:{words})s?(?!\w)))?)"
    )
