"""How a currency is written."""

from functools import cache

from babel import numbers

_NICKNAMES = {"$": ("dollar", "buck"), "£": ("pound", "quid"), "kr": ("krona", "kronor", "kroner")}
_LOCAL = {"PLN": ("zł",), "CZK": ("kč",), "CHF": ("fr",), "USD": ("us$",), "INR": ("rs",)}


@cache
def decimals(currency: str) -> int:
    """How many digits follow the decimal mark: 2 for dollars, 0 for yen."""
    return numbers.get_currency_precision(currency)


@cache
def symbol(currency: str) -> str:
    """The sign its own people write, so a Canadian household reads `$` and not `CA$`."""
    sign = numbers.get_currency_symbol(currency, locale="en")
    return "$" if sign.endswith("$") and currency != "BRL" else sign


@cache
def units(currency: str) -> frozenset[str]:
    """Its signs and names, in lower case."""
    sign = symbol(currency).lower()
    name = numbers.get_currency_name(currency, locale="en").split()[-1].lower()
    signs = {sign, numbers.get_currency_symbol(currency, locale="en").lower()}
    if name in ("krona", "krone", "króna"):
        signs.add(sign := "kr")
    nicknames = (*_NICKNAMES.get(sign, ()), *_LOCAL.get(currency, ()))
    return frozenset({currency.lower(), name, *signs, *nicknames})
