"""The one clause cutter. It cuts at punctuation; the model cuts further where there is none."""

import re
from functools import lru_cache
from itertools import pairwise

from steward.language.spans import Span
from steward.language.words import unwrapped

_SHORT_FORMS = r"(?<!\b(?:st|dr|mr|ms|mt|co|vs))(?<!\b(?:mrs|apt|a\.m|p\.m|e\.g|i\.e))"
_SENTENCE_END = rf"\n|{_SHORT_FORMS}\.(?=\s|$)|(?:[!?？…]|\.\.)[.!?？…]*"
_SENTENCES = re.compile(_SENTENCE_END, re.IGNORECASE)
_CLAUSES = re.compile(rf"{_SENTENCE_END}|[,;:](?!\d)|\s[-–—]+(?![\d>])", re.IGNORECASE)


def sentences_in(text: str) -> list[Span]:
    """Each with the marks that end it, and without the space around it."""
    return list(_cut(text, _SENTENCES))


def clauses_in(text: str) -> list[Span]:
    """Like `sentences_in`, and also cut at commas, colons and dashes."""
    return list(_cut(text, _CLAUSES))


@lru_cache(maxsize=32)
def _cut(text: str, ends: re.Pattern[str]) -> list[Span]:
    cuts = [0, *(end.end() for end in ends.finditer(unwrapped(text))), len(text)]
    spans = []
    for start, end in pairwise(cuts):
        piece = text[start:end]
        if piece.strip():
            spans.append(Span(end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans
