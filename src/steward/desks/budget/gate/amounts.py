"""Amounts of money, as people type them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from babel import numbers

from steward.core.money import Money, decimals, symbol

_SIGNS = "$€£¥₹₩₽₺₪₫₱₴฿"
_NICKNAMES = {"$": ("dollar", "buck"), "£": ("pound", "quid"), "kr": ("krona", "kronor", "kroner")}
_OTHER_MONEY = ("dollar", "buck", "euro", "pound", "quid", "yen", "franc", "peso", "rupee")
_OTHER_CODES = ("usd", "eur", "gbp", "cad", "aud", "chf", "jpy", "mxn", "inr", "sek", "nok", "dkk")
_NUMBER = (
    r"(?P<number>\d{1,3}(?:[ \u00a0\u202f'’]\d{3}){1,3}(?:[.,]\d{1,3})?(?![\d/:]|[.,]\d)"
    r"|\d(?:[\d.,]{0,20}\d)?|(?<![\w.])\.\d\d)(?P<thousands>(?:k| grand| thousand)\b)?"
)
_BEFORE_A_BARE_AMOUNT = re.compile(
    r"\b(?:mov(?:e|ed|ing)|mv|xfer|grab|stick|transfer(?:red|ed)?|shift(?:ed)?|sen[dt]"
    r"|add(?:ed)?|put|take|took"
    r"|borrow(?:ed)?|pull(?:ed)?|short|needs?|another|over|overspent|overdrawn|under|down|missing"
    r"|(?:short|over|overspent|overdrawn|under|down|up|it) by|deposit(?:ed)?(?: of)?"
    r"|pay ?che(?:ck|que)(?: of| was)?|got paid|amount:|just(?: do)?|only"
    r"|make (?:it|that))"
    r"(?: (?:about|around|like|roughly))? ?-?$|(?:\ue000|\bis|\bat|\bshows):? -$"
    r"|\ue000 (?:up )?(?:by|with) $"
)
_AFTER_A_BARE_AMOUNT = re.compile(
    r" ?(?:short|over|under|behind|overspent|more|from|out of|light|shy|in the red)\b"
)
_NOT_MONEY_AFTER = re.compile(r"[\w/:%-]| (?:days?|weeks?|months?|deposits?|paychecks?|[ap]m)\b")
_ONES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TEENS, _TENS = (
    "sixteen seventeen eighteen nineteen",
    "twenty thirty forty fifty sixty seventy eighty ninety",
)
_SPELT = {word: n for n, word in enumerate(f"{_ONES} {_TEENS}".split(), start=1)} | {
    word: n * 10 for n, word in enumerate(_TENS.split(), start=2)
}
_A_NUMBER = "|".join([*_SPELT, "hundred", "thousand"])
_SPELT_OUT = re.compile(
    rf"\b(?:a (?=hundred|thousand))?(?:{_A_NUMBER})(?:(?:[ -]| and )(?:{_A_NUMBER})){{0,6}}"
    rf"(?= (?:{'|'.join(_OTHER_MONEY)})s?\b)"
)
_LARGEST = Decimal(10) ** 12


@dataclass(frozen=True, slots=True)
class Amount:
    typed: str
    money: Money | None
    """None if it is in another currency, or could be read in two ways."""
    start: int
    end: int


def find_amounts(text: str, currency: str, *, expected: bool = False) -> list[Amount]:
    """Those with a sign or unit come first. If one is `expected`, any bare number will do."""
    found = list(_amounts(_in_figures(text.lower()), currency, expected))
    return [amount for is_bare in (False, True) for bare, amount in found if bare is is_bare]


def _in_figures(text: str) -> str:
    """Rewrites "fifty dollars" at the same length, so that positions still hold."""

    def figures(match: re.Match[str]) -> str:
        total = group = 0
        for word in re.findall(r"[a-z]+", match[0]):
            if word == "thousand":
                total, group = total + max(group, 1) * 1000, 0
            elif word == "hundred":
                group = max(group, 1) * 100
            elif word in _SPELT:
                skips_the_hundred = 0 < group < 100 and _SPELT[word] >= 10  # As in "one fifty".
                group = group * (100 if skips_the_hundred else 1) + _SPELT[word]
        return str(total + group).rjust(len(match[0]))

    return _SPELT_OUT.sub(figures, text)


def _amounts(text: str, currency: str, expected: bool) -> Iterator[tuple[bool, Amount]]:
    ours = _own_units(currency)
    for match in _pattern(currency).finditer(text):
        unit = match["before"] or match["after"]
        before, after = text[max(match.start() - 40, 0) : match.start()], text[match.end() :][:40]
        if unit is None:
            hinted = _BEFORE_A_BARE_AMOUNT.search(before) or _AFTER_A_BARE_AMOUNT.match(after)
            in_a_date_or_word = before[-1:].isalnum() or before[-1:] in ("/", "#")
            if in_a_date_or_word or _NOT_MONEY_AFTER.match(after) or not (hinted or expected):
                continue
        is_ours = unit is None or unit in ours or unit.removesuffix("s") in ours
        is_ours &= not (unit == "$" and before[-1:].isalpha())  # As in C$50.
        money = _money(match["number"], bool(match["thousands"]), currency) if is_ours else None
        if unit is None and after.startswith(" cents") and money:
            money = money.divided_down(100)
        if money is None or money:
            yield unit is None, Amount(match[0], money, match.start(), match.end())


def _money(number: str, in_thousands: bool, currency: str) -> Money | None:
    plain = _plain_number(re.sub(r"[ \u00a0\u202f'’]", "", number), currency)
    if plain is None or Decimal(plain) >= _LARGEST:
        return None
    try:
        return Money.of(Decimal(plain) * (1000 if in_thousands else 1), currency)
    except ValueError:
        return None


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


@cache
def _own_units(currency: str) -> frozenset[str]:
    sign = symbol(currency).lower()
    name = numbers.get_currency_name(currency, locale="en").split()[-1].lower()
    signs = {sign, numbers.get_currency_symbol(currency, locale="en").lower()}
    if name in ("krona", "krone", "króna"):
        signs.add(sign := "kr")
    local = {"PLN": ("zł",), "CZK": ("kč",), "CHF": ("fr",), "USD": ("us$",), "INR": ("rs",)}
    return frozenset(
        {currency.lower(), name, *signs, *_NICKNAMES.get(sign, ()), *local.get(currency, ())}
    )


@cache
def _pattern(currency: str) -> re.Pattern[str]:
    units = sorted({*_own_units(currency), *_OTHER_MONEY, *_OTHER_CODES}, key=len, reverse=True)
    words = "|".join(re.escape(unit) for unit in units if unit[0].isalpha())
    return re.compile(
        rf"(?:(?P<before>(?<![^\W\d])(?:{words})|[{_SIGNS}])(?:(?<=[a-z])\.)?"
        rf"[ \u00a0]?-?(?=[\d.]))?{_NUMBER}"
        rf"(?(before)|(?:[ \u00a0]?(?P<after>[{_SIGNS}]|(?:{words})s?(?!\w)))?)"
    )
