"""Amounts as they are written around the world."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from babel.numbers import get_currency_symbol, is_currency

from steward.language.currencies import decimals, symbol
from steward.tables.cells import BadCell, Cell, OpenCell

MARKS = {"point": ".", "comma": ","}
PLAIN = str.maketrans({**dict.fromkeys("−–—‐‑‒", "-"), **dict.fromkeys("’ʼ'", " ")})
AMOUNT = re.compile(r"(\D*?)((?:\d|(?<![^\W\d])[.,](?=\d))(?:[\d., ]*\d)?)(?:[.,]-{1,2}|\.)?(\D*)")
BARE = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")
SIDE = re.compile(r"\b(cr|dr|db)\b\.?", re.IGNORECASE)
GROUPED = re.compile(r"\d*|[1-9]\d{0,2}(?:(?:_\d{3})+|(?:_\d\d)+_\d{3})")  # India groups by two.
EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
PER_MONTH = re.compile(r" ?(?:/ ?|per |a )(?:mo|mth|month)\.?$", re.IGNORECASE)
MAX_DIGITS = 13
# Signs that people write at home and Babel's English tables leave out.
LOCAL_SIGNS = {
    "kr": "SEK NOK DKK ISK", "zł": "PLN", "kč": "CZK", "ft": "HUF", "fr": "CHF", "sfr": "CHF",
    "r": "ZAR", "rs": "INR PKR LKR NPR", "lei": "RON", "₽": "RUB", "руб": "RUB", "₺": "TRY",
    "tl": "TRY", "₴": "UAH", "฿": "THB", "₦": "NGN", "rp": "IDR", "rm": "MYR", "円": "JPY",
    "¥": "JPY CNY", "元": "CNY", "us$": "USD", "c$": "CAD", "au$": "AUD", "s$": "SGD", "kd": "KWD",
    "$": "SGD ARS CLP COP UYU", "euro": "EUR", "euros": "EUR", "dollars": "USD CAD AUD NZD",
}  # fmt: skip
POINT_CURRENCIES = {"USD", "GBP", "AUD", "NZD", "INR", "MXN", "SGD", "HKD", "CNY", "PHP", "ILS"}


class WrittenAmount(NamedTuple):
    """An amount taken apart, before the file's decimal mark is known."""

    digits: str
    negative: bool
    currency_sign: str
    side: str
    """`debit` or `credit` where the cell says DR or CR."""


def take_apart(text: str) -> WrittenAmount | None:
    """None if the text is no amount."""
    if len(text) > 60:
        return None
    if BARE.fullmatch(text):  # Most cells, and several times quicker than what follows.
        return WrittenAmount(text.removeprefix("-"), text.startswith("-"), "", "")
    text = PER_MONTH.sub("", unicodedata.normalize("NFKC", text).translate(PLAIN).strip())
    if "-" in text and not any(map(str.isalnum, text)) and len(text) < 6:
        text = text.replace("-", "0", 1).replace("-", "")  # Excel's accounting format for zero.
    if not (match := AMOUNT.fullmatch(text)):
        return None
    before, digits, after = match.groups()
    side = SIDE.search(f"{before} {after}")
    around = SIDE.sub("", f"{before} {after}")
    bracketed = "(" in before and ")" in after
    if bracketed:
        around = around.replace("(", "", 1).replace(")", "", 1)
    if around.count("-") + around.count("+") > 1:
        return None
    signs = around.replace("-", " ").replace("+", " ").replace(".", " ").split()
    if not all(map(_is_currency_sign, signs)):
        return None
    named_side = "" if not side else "credit" if side[1].lower() == "cr" else "debit"
    negative = bracketed or "-" in around or named_side == "debit"
    return WrittenAmount(digits, negative, max(signs, key=len, default=""), named_side)


def is_amount(cell: Cell) -> bool:
    return isinstance(cell, Decimal) or (isinstance(cell, str) and take_apart(cell) is not None)


@cache
def _is_currency_sign(sign: str) -> bool:
    if len(sign) <= 3 and unicodedata.category(sign[-1]) == "Sc":
        return True
    return sign.lower() in LOCAL_SIGNS or is_currency(sign.upper())


@cache
def is_foreign(sign: str, currency: str) -> bool:
    """Whether this is the sign or code of some other currency."""
    own = (currency, symbol(currency), get_currency_symbol(currency, locale="en"))
    if not sign or sign.upper() in own or currency in LOCAL_SIGNS.get(sign.lower(), ""):
        return False
    return _is_currency_sign(sign)


def proven_mark(amounts: Iterable[WrittenAmount]) -> str | None:
    """The decimal mark that most amounts prove. `1,250` proves nothing."""
    proven: Counter[str] = Counter()
    for amount in amounts:
        marks = [char for char in amount.digits if char in ".,"]
        if marks and not EITHER_WAY.fullmatch(amount.digits):
            proven[_other(marks[-1]) if marks.count(marks[-1]) > 1 else marks[-1]] += 1
    return proven.most_common(1)[0][0] if proven else None


def customary_mark(
    amounts: Iterable[WrittenAmount], separator: str, currency: str | None
) -> str | None:
    """For a file whose amounts all read like `1,250`."""
    open_marks = {char for amount in amounts for char in amount.digits if char in ".,"}
    places = decimals(currency) if currency else None
    if open_marks == {","} and places != 3:
        return "." if places == 0 or separator == "," or currency in POINT_CURRENCIES else None
    if open_marks == {"."} and places in (3, None) and separator == ",":
        return "."
    return None


def value_of(amount: WrittenAmount, mark: str | None) -> Decimal:
    if mark is None and EITHER_WAY.fullmatch(amount.digits):
        raise OpenCell(
            "could have a thousands mark or a decimal mark",
            "Say which is the decimal mark with --decimal point or --decimal comma",
            "decimal",
        )
    mark = mark or "."
    whole, _, fraction = amount.digits.partition(mark)
    whole = whole.replace(_other(mark), "_").replace(" ", "_")
    if not GROUPED.fullmatch(whole) or (fraction and not fraction.isdecimal()):
        ours, other = ("point", "comma") if mark == "." else ("comma", "point")
        raise OpenCell(
            f"is no amount in a file read with a decimal {ours}",
            f"Write it like 1234{mark}50, or pass --decimal {other} if the whole file is so",
            "decimal",
        )
    value = Decimal(f"{whole.replace('_', '') or 0}.{fraction or 0}")
    if len(fraction) > 9 and value.adjusted() < MAX_DIGITS:
        value = round(value, 9)  # A program printed a float: 57.310000000000002.
    return -value if amount.negative else value


def value_or_zero(cell: Cell, mark: str | None) -> Decimal:
    """For sizing up a column. Reading it later reports the faults."""
    if isinstance(cell, Decimal):
        return cell
    try:
        return value_of(amount, mark) if (amount := take_apart(str(cell))) else Decimal(0)
    except BadCell:
        return Decimal(0)


def check_size(value: Decimal, currency: str | None) -> Decimal:
    if not value.is_finite() or value.adjusted() >= MAX_DIGITS:
        raise BadCell("is too large to be an amount. Check that it is in the right column")
    places = decimals(currency) if currency else 3
    if value != round(value, places):
        raise OpenCell(
            f"has more than the {places} decimal places of {currency or 'any currency'}",
            "Round it, or pass --decimal if its mark is for thousands",
            "decimal",
        )
    return value


def _other(mark: str) -> str:
    return "," if mark == "." else "."
