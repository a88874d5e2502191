"""Tells which language a mail is in, and puts it into rough English, word by word."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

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


@lru_cache(maxsize=32)
def language_of(text: str) -> str | None:
    """None if there is too little to tell by, as in "ok" or "2"."""
    words = _words(text)[:_MOST_WORDS]
    english = sum(word in _COMMON_ENGLISH for word in words)
    for code in languages():
        own = sum(weight for _, weight in _looked_up(words, code))
        if own > 2 * english and own >= min(max(2, len(words) * 0.3), len(words)):
            return code
    return ENGLISH if english > 1 else None


@lru_cache(maxsize=1024)
def in_english(text: str, code: str | None = None) -> str:
    """Good enough to compare meanings, and never shown. An unlisted word stays as it is."""
    code = code or language_of(text) or ENGLISH
    if code == ENGLISH:
        return text
    gloss = " ".join(word for word, _ in _looked_up(_words(text), code) if word)
    return gloss + "?" * ("?" in text)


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


def _looked_up(words: list[str], code: str) -> Iterator[tuple[str, float]]:
    """The English of each word or phrase, and how far it shows the language."""
    glossary, at = _glossary(code), 0
    while at < len(words):
        word = words[at]
        phrases = (" ".join(words[at : at + n]) for n in range(_LONGEST_PHRASE, 0, -1))
        stems = (f"{word[:n]}*" for n in range(len(word), _SHORTEST_STEM - 1, -1))
        key = next((one for one in (*phrases, *stems) if one in glossary), word)
        english, weight = glossary.get(key, (word, 0))
        # A stem that both languages have, as in "included", shows nothing.
        yield english, 0 if key[-1] == "*" and english.startswith(key[:-1]) else weight
        at += key.count(" ") + 1


@cache
def _glossary(code: str) -> dict[str, tuple[str, float]]:
    lines = (LOCALES / code / "glossary.txt").read_text(encoding="utf-8").splitlines()
    entries = (line.split(": ") for line in lines if line and not line.startswith("#"))
    return {
        word.removeprefix("~"): (english, 0.5 if word.startswith("~") else 1)
        for english, words in entries
        for word in words.split(", ")
    }
