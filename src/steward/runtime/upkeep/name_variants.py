"""The ways in which people write one name: in any case, without accents, surname first."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

_WITHOUT_A_BASE = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"}
    | {"þ": "th", "’": "'", "\u02bc": "'", "\u00ad": ""}
)
"""What Unicode does not take apart into a plain letter and its accent."""
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_BETWEEN_WORDS = r"[\s\u2010\u2011-]+"


class _Plain(dict[int, str]):
    """A table for `str.translate` that fills itself."""

    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", chr(code)).casefold()
        letters = "".join(one for one in parts if not unicodedata.combining(one))
        self[code] = letters.translate(_WITHOUT_A_BASE)
        return self[code]


_PLAIN = _Plain()


class Spellings:
    def __init__(self, names: Iterable[str]) -> None:
        forms = {form for name in names for form in _forms(name)}
        longest_first = sorted(forms, key=lambda form: (-len(form), form))
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(longest_first) or '(?!)'})(?!\w)")

    def are_in(self, text: str) -> bool:
        return bool(self._pattern.search(_plain(text)))

    def include(self, name: str) -> bool:
        return bool(self._pattern.fullmatch(_plain(name).strip()))

    def replaced(self, text: str, by: str) -> str:
        """Replaces each spelling of the name, and leaves the rest of the text exactly as it was."""
        found = list(self._pattern.finditer(_plain(text)))
        if not found:
            return text
        # Where each letter begins in the plain text. A loose accent goes with the letter before it.
        starts = list(accumulate((len(_PLAIN[ord(letter)]) for letter in text), initial=0))
        pieces, done = [], 0
        for match in found:
            pieces += [text[done : bisect_right(starts, match.start()) - 1], by]
            done = bisect_right(starts, match.end()) - 1
        return "".join(pieces) + text[done:]


def _plain(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_PLAIN)


def _forms(name: str) -> Iterator[str]:
    """Yields a pattern for each way to write the name. Any of its last words may be the surname."""
    surname, _, given = unicodedata.normalize("NFC", name).lower().partition(",")
    for spelling in (f"{given} {surname}", f"{given} {surname}".translate(_SPELLED_OUT)):
        words = [_word(one) for one in re.split(_BETWEEN_WORDS, _plain(spelling)) if one]
        if words:
            yield _BETWEEN_WORDS.join(words)
        for first in range(1, len(words)):
            yield rf"{_BETWEEN_WORDS.join(words[first:])},\s*{_BETWEEN_WORDS.join(words[:first])}"


def _word(word: str) -> str:
    """An apostrophe, or the stop after an initial, is often left out."""
    return re.escape(word).replace("'", "'?").replace(r"\.", r"\.?")
