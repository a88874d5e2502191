"""A receipt's lines as labels and prices."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import filterfalse

from steward.core.money import Money
from steward.language.currencies import decimals
from steward.tables.numbers import is_foreign

_CODES = (
    "USD|EUR|GBP|CAD|AUD|NZD|CHF|JPY|CNY|MXN|BRL|INR|SEK|NOK|DKK|PLN|CZK|HUF|SGD|HKD|ZAR|THB|KRW"
)
_UNIT = (
    r"(?:(?<![A-Za-z])(?:US ?|CA ?|AU ?|NZ|MX|HK|[CARS]))?\$|[€£¥₹₩₺₪฿円]"
    rf"|(?<![A-Za-z])(?:{_CODES}|kr|zł|Kč|Euro)(?![A-Za-z])"
)
_PRICE = re.compile(
    rf"(?P<minus>(?<!\w)-|\()?"
    rf"(?:(?P<before>(?:(?:{_CODES}) ?)?(?:{_UNIT}))\.? ?(?P<inner>-)?|(?<![\w.,/#:'’]))"
    r"(?P<number>\d{1,3}(?: \d{3})+(?:,\d\d|(?= (?:kr|Kč|zł)))"
    r"|\d(?:[\d.,'’]{0,14}\d)?)(?:[,.]-)?(?![\d%]|/(?!mo|y(?:ea)?r|week)|[.,:]\d| %)"
    # In "Visa 4417 $34.12" and "2 € 35,00" the sign belongs to the number after it.
    rf"(?(before)|(?:(?:(?<=[.,]\d\d)|(?! ?(?:{_UNIT}) ?\d)) ?(?P<after>{_UNIT})(?!\d))?)"
    rf"(?:(?:(?<=[.,]\d\d)|(?<=\D)|(?! \w+ \d)) ?(?P<code>{_CODES})\b)?"
    r"(?P<trailing>-(?!\w)|\))?"
)
_NOTE = re.compile(r"\(?(?:includ(?:es|ing)|incl\.|inkl\.) [^\d]*|[x•]+[- ]?\d{4}", re.IGNORECASE)
_MEASURE = re.compile(r" ?(?:oz|fl|lbs?|kg|g|ml|l|mi|miles|km|gal|kwh|in|cm|mm|min|[ap]m)\b", re.I)


@dataclass(frozen=True, slots=True)
class PrintedPrice:
    money: Money | None
    """Never negative. None if it is in another currency."""
    is_negative: bool
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class ReceiptRow:
    text: str
    prices: tuple[PrintedPrice, ...]

    @property
    def label(self) -> str:
        """The words before the first price."""
        return self.text[: self.prices[0].start if self.prices else None].strip(" :-=")

    @property
    def rest(self) -> str:
        """The words after the last price."""
        return self.text[self.prices[-1].end :].strip(" .:") if self.prices else ""


def rows_of(lines: Sequence[str], currency: str) -> list[ReceiptRow]:
    """A price without a sign is in the currency of the prices that have one."""
    lines = _with_signs_rejoined(lines)
    units = {unit for line in lines for found in _PRICE.finditer(line) if (unit := _unit(found))}
    units |= set(re.findall(rf"(?:\bin |\(|(?i:currency|total):? )({_CODES})\b", "\n".join(lines)))
    foreign = {unit for unit in units if _is_foreign(unit, currency)}
    # Once a receipt has said CAD, its plain dollars are Canadian too.
    other_dollars = currency not in units and any(map(_is_dollar, foreign))
    doubted = {"$"} if other_dollars else set()
    doubted |= {""} if foreign and not units - foreign - doubted else set()
    return [ReceiptRow(line, tuple(_prices(line, currency, foreign | doubted))) for line in lines]


def with_price_below(rows: Sequence[ReceiptRow], n: int) -> ReceiptRow:
    """Tables often come apart, with each cell on a line of its own."""
    row = rows[n]
    if row.prices or n + 1 == len(rows) or not rows[n + 1].prices or rows[n + 1].label:
        return row
    below, shift = rows[n + 1], len(row.text) + 1
    prices = (
        replace(each, start=each.start + shift, end=each.end + shift) for each in below.prices
    )
    return ReceiptRow(f"{row.text} {below.text}", tuple(prices))


def _with_signs_rejoined(lines: Sequence[str]) -> list[str]:
    """Also without any note or card number between a total and its amount."""
    joined: list[str] = []
    for line in filterfalse(_NOTE.fullmatch, lines):
        if joined and joined[-1] in ("$", "€", "£") and line[0].isdigit():
            joined[-1] += line
        else:
            joined.append(line)
    return joined


def _prices(line: str, currency: str, foreign: set[str]) -> Iterator[PrintedPrice]:
    for found in _PRICE.finditer(line):
        unit, number = _unit(found), found["number"]
        if not unit and (not _looks_priced(number, currency) or _MEASURE.match(line, found.end())):
            continue
        money = None if unit in foreign else _money(number, currency)
        if money is not None or unit in foreign:
            is_bracketed = found["minus"] == "(" and found["trailing"] == ")"
            is_negative = is_bracketed or "-" in (found["minus"], found["inner"], found["trailing"])
            yield PrintedPrice(money, is_negative, found.start(), found.end())


def _looks_priced(number: str, currency: str) -> bool:
    return re.fullmatch(rf"[\d.,'’ ]+[.,]\d{{{decimals(currency) or 3}}}", number) is not None


def _money(number: str, currency: str) -> Money | None:
    if not number.strip("0.,"):
        return Money(0, currency)
    return Money.typed(number, currency)


def _unit(found: re.Match[str]) -> str:
    """The most exact one: a code before a sign."""
    written = " ".join(filter(None, found.group("before", "after", "code")))
    code = re.search(_CODES, written)
    return code[0] if code else (found["before"] or found["after"] or "").replace(" ", "")


@cache
def _is_foreign(unit: str, currency: str) -> bool:
    return is_foreign(unit, currency)


def _is_dollar(unit: str) -> bool:
    return unit.endswith("$") or unit in ("USD", "CAD", "AUD", "NZD", "MXN", "SGD", "HKD")
