"""Numbers in words, and shares such as "half" or "30%"."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from steward.language.spans import Span
from steward.language.words import any_of, plain

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PLACES = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
CARDINALS = {word: n for n, word in enumerate(_SMALL.split(), start=1)} | {
    word: n * 10 for n, word in enumerate(_TENS.split(), start=2)
}
ORDINALS = {word: n for n, word in enumerate(_PLACES.split(), start=1)} | {"thirtieth": 30}
_VALUES = CARDINALS | {"fourty": 40, "couple": 2}
_SCALES = {"hundred": 100, "thousand": 1000, "grand": 1000}
_SLANG = {"fiver": 5, "tenner": 10}
_ONE = "|".join([*CARDINALS, "fourty"])
_SCALE = "|".join(_SCALES)
_SPELT = re.compile(
    rf"\b(?:(?:a )?couple(?: of)? (?={_SCALE})|a (?={_SCALE}))?(?:{_ONE}|{_SCALE})"
    rf"(?:(?:[ -]|(?:(?<=hundred)|(?<=thousand)) and | oh )(?:{_ONE}|{_SCALE})){{0,6}}\b"
    rf"|\b(?:{'|'.join(_SLANG)})\b"
)
_FRACTIONS = {
    "half": 2,
    "halve": 2,
    "mitad": 2,
    "halves": 2,
    "third": 3,
    "quarter": 4,
    "fourth": 4,
    "fifth": 5,
    "tenth": 10,
}
_FRACTION = any_of(rf"(?:(?P<count>one|two|three|four)[ -])?(?P<kind>{'|'.join(_FRACTIONS)})s?")
_PERCENT = re.compile(r"(\d{1,3}(?:\.\d+)?) ?(?:%|per ?cent|pct)")
_RATIO = re.compile(r"(?<![\d.])\d{1,2}(?: ?[/:-] ?\d{1,2})+(?![\d.]\d)")
_EVENLY = any_of(
    r"even(?:ly)?|equal(?:ly)?|fifty[ /-]fifty|half (?:and|&|n) half|down the middle|in (?:half"
    r"|two|three)|halve[sd]?(?:ies)?|halfsies|(?:two|three|four|\d) ways"
)
_ALL = any_of(
    r"all|every\w*|whole|entire\w*|full|what\w*'?s?|balance|left\w*|remain\w*|rest|lot|anything"
    r"|empty|drain|sweep|zero|clear|clean"
)
_MULTIPLES = {"double": 2, "doble": 2, "twice": 2, "triple": 3, "thrice": 3, "same": 1}
_MULTIPLE = any_of(
    rf"(?P<word>{'|'.join(_MULTIPLES)})|(?P<count>[2-9]|two|three|four) ?(?:x|times)"
    r"|(?:that|this|as) (?:much|amount)|^(?:that|it)$"
)


@dataclass(frozen=True, slots=True)
class Spelt:
    span: Span
    value: Decimal
    otherwise: Decimal | None = None
    """As "two fifty" is 250, or otherwise 2.50."""


def spelt_numbers(text: str) -> list[Spelt]:
    return [_spelt(match) for match in _SPELT.finditer(plain(text))]


def read_share(words: str) -> Fraction | None:
    """The part of a whole that the words name. "Everything" is all of it."""
    said = plain(words)
    for number in reversed(spelt_numbers(said) if re.search("per ?cent", said) else []):
        said = f"{said[: number.span.start]}{number.value}{said[number.span.end :]}"
    if percent := _PERCENT.search(said):
        return Fraction(percent[1]) / 100
    if fraction := _FRACTION.search(said):
        return Fraction(CARDINALS.get(fraction["count"], 1), _FRACTIONS[fraction["kind"]])
    if figures := re.search(r"\b([1-4])/([2-5])\b", said.replace("½", "1/2")):
        return Fraction(int(figures[1]), int(figures[2]))
    return Fraction(1) if _ALL.search(said) else None


def read_multiple(words: str) -> int | None:
    """How many times an earlier amount the words name: 2 for "twice that", 1 for "the same"."""
    if not (match := _MULTIPLE.search(plain(words))):
        return None
    if count := match["count"]:
        return CARDINALS.get(count) or int(count)
    return _MULTIPLES.get(match["word"], 1)


def read_ratio(words: str) -> tuple[int, ...] | None:
    """The weights in "60/40", or no weights at all for "evenly"."""
    if ratio := _RATIO.search(words):
        weights = tuple(map(int, re.findall(r"\d+", ratio[0])))
        return weights if sum(weights) in (99, 100) else None
    return () if _EVENLY.search(plain(words)) else None


def find_evenly(text: str) -> Span | None:
    """Words that ask for equal shares. "Even" alone more often means something else."""
    found = (match for match in _EVENLY.finditer(plain(text)) if match[0] != "even")
    return next((Span(*match.span()) for match in found), None)


def _spelt(match: re.Match[str]) -> Spelt:
    span = Span(*match.span())
    if match[0] in _SLANG:
        return Spelt(span, Decimal(_SLANG[match[0]]))
    total, group, earlier = 0, 0, None
    for word in re.findall(r"[a-z]+", match[0]):
        if word in _SCALES:
            group = max(group, 1) * _SCALES[word]
            total, group = (total + group, 0) if _SCALES[word] == 1000 else (total, group)
        elif word == "oh":  # As in "twelve oh five".
            earlier, total, group = total + group, 0, 0
        elif word in _VALUES:
            # A second number begins where a ten or a teen cannot be added, as in "one fifty".
            if group % 100 and _VALUES[word] >= 10:
                earlier = total + group if earlier is None else earlier * 100 + group
                total = group = 0
            group += _VALUES[word]
    if earlier is None:
        return Spelt(span, Decimal(total + group))
    whole = Decimal(earlier * 100 + total + group)
    return Spelt(span, whole, whole / 100) if earlier < 10 else Spelt(span, whole / 100, whole)
