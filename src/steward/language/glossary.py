"""Tells which language a mail is in, and puts it into rough English, word by word."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

ENGLISH = "en"
LOCALES = Path(__file__).parent.parent / "locales"
"""It has a folder for each language but English."""

_MOST_WORDS = 200
_LONGEST_PHRASE = 3
_SHORTEST_STEM = 3
_COMMON_ENGLISH = frozenset(
    re.findall(
        r"\w+",
        """the is are was i you we my our your it this that and or but to of in on at for with
        have has do does can could would will please thanks thank yes what when where how not
        there be if hi hello any""",
    )
)


class _Entry(NamedTuple):
    english: str
    weight: float
    """How far it shows the language."""
    length: int
    """The number of words that it stands for."""


@lru_cache(maxsize=32)
def language_of(text: str) -> str | None:
    """None if there is too little to tell by, as in "ok" or "2"."""
    words = _words(text)[:_MOST_WORDS]
    english = sum(word in _COMMON_ENGLISH for word in words)
    for code in languages():
        own = sum(entry.weight for entry in _looked_up(words, code))
        if own > 2 * english and own >= min(max(2, len(words) * 0.3), len(words)):
            return code
    return ENGLISH if english > 1 else None


@lru_cache(maxsize=1024)
def in_english(text: str, code: str | None = None) -> str:
    """Good enough to compare meanings, and never shown. An unlisted word stays as it is."""
    code = code or language_of(text) or ENGLISH
    if code == ENGLISH:
        return text
    gloss = " ".join(one.english for one in _looked_up(_words(text), code) if one.english)
    return gloss + "?" * ("?" in text)


def word_for_word(words: Sequence[str], code: str) -> list[str]:
    """One gloss for each word, so that a label on the gloss is a label on the word.

    The English of a phrase is spread over its words. A word with no English stays as it is.
    """
    glosses: list[str] = []
    for english, weight, length in _looked_up([unaccented(word) for word in words], code):
        own, parts = words[len(glosses) : len(glosses) + length], english.split()
        if not (weight and parts):
            glosses += own
        elif len(parts) < length:
            glosses += [*own[: length - len(parts)], *parts]
        else:
            glosses += [*parts[: length - 1], " ".join(parts[length - 1 :])]
    return glosses


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(file.parent.name for file in LOCALES.glob("*/glossary.txt")))


def unaccented(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", unaccented(text[: _MOST_WORDS * 10]))


def _looked_up(words: list[str], code: str) -> Iterator[_Entry]:
    """The entry for each word or phrase in turn."""
    glossary, at = _glossary(code), 0
    while at < len(words):
        lengths = range(_LONGEST_PHRASE, 1, -1) if words[at] in _first_words(code) else ()
        phrases = (glossary.get(" ".join(words[at : at + n])) for n in lengths)
        entry = next(filter(None, phrases), None) or _of_one_word(words[at], code)
        yield entry
        at += entry.length


@lru_cache(maxsize=20_000)
def _of_one_word(word: str, code: str) -> _Entry:
    glossary = _glossary(code)
    if word in glossary:
        return glossary[word]
    for stem in (word[:n] for n in range(len(word), _SHORTEST_STEM - 1, -1)):
        if entry := glossary.get(f"{stem}*"):
            # A stem that both languages have, as in "included", shows nothing.
            return entry._replace(weight=0) if entry.english.startswith(stem) else entry
    return _Entry(word, 0, 1)


@cache
def _first_words(code: str) -> frozenset[str]:
    return frozenset(phrase.split()[0] for phrase in _glossary(code) if " " in phrase)


@cache
def _glossary(code: str) -> dict[str, _Entry]:
    lines = (LOCALES / code / "glossary.txt").read_text(encoding="utf-8").splitlines()
    entries = (line.split(": ") for line in lines if line and not line.startswith("#"))
    return {
        word.removeprefix("~"): _Entry(english, 0.5 if word[0] == "~" else 1, len(word.split()))
        for english, words in entries
        for word in words.split(", ")
    }
