"""The lengths of lease and the rents in what a tenant says of a renewal."""

import re
from collections.abc import Collection, Sequence
from decimal import Decimal

from steward.core.money import Money
from steward.desks.property.reading.acts import Renew
from steward.language.amounts import find_amounts
from steward.language.numbers import spelt_numbers
from steward.language.sentences import is_question
from steward.language.times.spelling import either, respelled

_NAMED = (
    (
        either(
            r"month[ -](?:to|2|by)[ -]month|mtm|m2m|mes a mes",
            r"go monthly|monthly (?:option|one|lease)",
        ),
        1,
    ),
    (either(r"(?:a |one |1 |un )?(?:year and a half|ano y medio)|1\.5 years?"), 18),
    (either(r"half[ -](?:a )?year|medio ano"), 6),
)
_COUNTED = either(r"(\d\d?|un)[ -]?(?:(years?|yrs?|anos?)|months?|mos?|mths?|meses)")
_A_YEAR = either(r"year|annual|yearly|ano|anual")
_BARE = re.compile(r"(?<![\w$,.])\d\d?(?![\w,]|\.\d)")
_LONGER, _SHORTER = either(r"long(?:er|est)?|larg[oa]"), either(r"short(?:er|est)?|cort[oa]")


def terms_named(act: Renew, offered: Collection[int]) -> set[int]:
    """In months. Month-to-month is 1, and "the longer one" is among those `offered`."""
    rest = act.words
    for words in act.ruled_out:
        rest = rest.replace(words, "", 1)
    marked = {months for words in act.terms for months in _months(words, offered, is_marked=True)}
    # The clause holds a term whole where the reader marked only a part, such as "2" of "2 years".
    whole = _months(rest, offered, is_marked=False)
    is_meant = marked or picks_a_term(act)
    return whole if len(whole) == 1 and len(act.terms) <= 1 and is_meant else marked


def picks_a_term(act: Renew) -> bool:
    """A read-back follows, so a term that is stated and not asked about may be taken as chosen."""
    return act.is_choice or not is_question(act.words)


def names_another_rent(act: Renew, offered: Sequence[Money]) -> bool:
    """A choice at a price that was never offered is a counter-offer."""
    rents = [rent.decimal for rent in offered]
    named = (one.value for one in find_amounts(act.words, offered[0].currency) if one.value)
    return any(
        value not in rents and min(rents) / 2 <= value <= max(rents) * Decimal("1.2")
        for value in named
    )


def names_a_sum(words: str, currency: str) -> bool:
    return any(not one.is_bare for one in find_amounts(words, currency))


def without_the_term(text: str, months: int) -> str:
    """So that "Yes, 12 months" is an exact yes to a read-back of 12 months."""
    return re.sub(rf"(?i)\b(?:to )?(?:the )?{months}[- ]months?(?: lease| term)?", "", text)


def _months(words: str, offered: Collection[int], *, is_marked: bool) -> set[int]:
    for number in reversed(spelt_numbers(words)):
        words = f"{words[: number.span.start]}{number.value}{words[number.span.end :]}"
    said, found = respelled(words), set()
    for pattern, months in _NAMED:
        said, count = pattern.subn("", said)
        found |= {months} if count else set()
    for figure, years in _COUNTED.findall(said):
        found.add((1 if figure == "un" else int(figure)) * (12 if years else 1))
    said = _COUNTED.sub("", said)
    found |= {12} if _A_YEAR.search(said) else set()
    found |= {int(one) for one in _BARE.findall(said) if is_marked or int(one) in offered}
    for pattern, end in ((_LONGER, max), (_SHORTER, min)) if offered and not found else ():
        found |= {end(offered)} if pattern.search(said) else set()
    return found
