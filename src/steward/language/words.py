"""A text as words and signs."""

import re
import unicodedata
from collections.abc import Iterable

from steward.language.spans import Span

_WORD = re.compile(
    r"\d+(?:[.,:/]\d+)+|[^\W_](?:[^\W_]|[\u0300-\u036f])*(?:['’][^\W_]+)*|[-=]+>|\.{2,}|\n\s*"
    r"|[^\s\u200b-\u200d\ufe0f\ufffc\U0001f3fb-\U0001f3ff]"
)
_PLAINER = str.maketrans({"’": "'", "‘": "'", "\u00a0": " ", "？": "?"})
_WRAPPED = re.compile(r"(?<=[^\n]{55})(?<![.!?:])\n(?=[^\s\d*•#-])")


def words_in(text: str) -> list[Span]:
    """Each word, number, sign and line break."""
    return [Span(*word.span()) for word in _WORD.finditer(unwrapped(text))]


def unwrapped(text: str) -> str:
    """A break after a long line is a mail client's, and becomes a space."""
    return _WRAPPED.sub(" ", text) if "\n" in text else text


def plain(text: str) -> str:
    """Lower case and straight apostrophes, at the same length, so that positions still hold."""
    if text.isascii():
        return text.lower()
    return "".join(char.lower()[0] for char in text).translate(_PLAINER)


def bare(text: str) -> str:
    """Only the words, for matching a short text as a whole."""
    return " ".join(re.findall(r"[^\W_]+(?:'[^\W_]+)?", plain(text)))


def blanked(text: str, spans: Iterable[Span], mark: str = " ") -> str:
    for start, end in spans:
        text = text[:start] + mark * (end - start) + text[end:]
    return text


def signs_in(text: str) -> set[str]:
    """Emoji and their like."""
    signs = {char for char in text if unicodedata.category(char) == "So" or char in "‼⁉"}
    return signs - {"\ufffc"}


def any_of(alternatives: str) -> re.Pattern[str]:
    """Matches one of them as whole words."""
    return re.compile(rf"(?<![\w'])(?:{alternatives})(?!\w)")
