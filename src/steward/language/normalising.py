"""One plain spelling of what people type, so that a rule need know only that one."""

import re
import unicodedata
from functools import cached_property, lru_cache

from steward.language.spellings import spelling_of

LONGEST_WORD = 30
"""Longer runs are cut, which bounds the work that a rule can do at any one place."""

_APOSTROPHES = str.maketrans("’‘`´", "''''")
_ACCENTS = re.compile("[\u0300-\u036f\u00ad\u200b-\u200d\ufeff]")
_LINK = re.compile(r"(?:https?://|www\.)\S+")
_TOKEN = re.compile(r"a/c\b|\d++(?:[.,:]\d++)++[a-z]*|[a-z0-9]++(?:'[a-z]++)?|[,;:(]| -+ |[—–$%]")
_STRETCHED = re.compile(r"([a-z])\1{2,}")
_SKIPPED = r"(?: (?!not? |never )\S++)"
_IS = re.compile(
    r"(?<=[a-z])'s(?= (?:(?!ceiling|building|living|dining|parking|heating|wiring|washing"
    r"|hearing)[a-z]{2,20}ing|been|not|on|out|off|still|broken|dead|stuck|gone|fixed|full|got"
    r"|an?)\b)"
)
_ENDINGS = {"'m": " am", "'re": " are", "'ve": " have", "'ll": " will", "'d": " would", "'s": "s"}


def plain(text: str) -> str:
    """Return lower-case words and numbers, one space apart, without accents or contractions.

    Every pause inside a sentence becomes a comma that stands alone, as `$` and `%` do.
    """
    text = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES)).lower()
    text = _IS.sub(" is", _LINK.sub(" ", _ACCENTS.sub("", text)))
    return " ".join(map(_spelled, _TOKEN.findall(text)))


@lru_cache(maxsize=8192)
def _spelled(token: str) -> str:
    if not token[0].isalnum():
        return token if token in "$%" else ","
    token = _STRETCHED.sub(r"\1", token[:LONGEST_WORD])
    if known := spelling_of(token.replace("'", "")):
        return known
    stem, mark, ending = token.partition("'")
    return stem + _ENDINGS.get(mark + ending, ending)


class Phrases:
    """Regular expressions over plain text that match whole words, compiled on first use.

    In them, `~` between spaces stands for up to four words and `~~` for up to nine. Neither
    passes over a "not", which would turn the meaning round.
    """

    def __init__(self, alternatives: tuple[str, ...]) -> None:
        self._alternatives = alternatives

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        source = "|".join(self._alternatives)
        source = source.replace(" ~~ ", _SKIPPED + "{0,9}? ").replace(" ~ ", _SKIPPED + "{0,4}? ")
        return re.compile(rf"(?<!\S)(?:{source})(?!\S)")

    def search(self, said: str) -> re.Match[str] | None:
        return self.pattern.search(said)

    def every(self, said: str) -> list[re.Match[str]]:
        return list(self.pattern.finditer(said))

    def without(self, said: str, blank: str = "_") -> str:
        """Return the text with a blank for each of these phrases."""
        return self.pattern.sub(blank, said)


def any_of(*alternatives: str) -> Phrases:
    return Phrases(alternatives)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
