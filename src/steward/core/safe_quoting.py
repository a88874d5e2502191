"""Quotes other people's words so that they cannot be mistaken for our request for consent."""

import re

from steward.mail.document import Block, paragraph, quote

_LONGEST_QUOTE = 8000


def theirs(text: str) -> Block:
    """Returns somebody's words as a quoted block for our mail."""
    shown = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]} [cut short]"
    return quote(without_shouting(shown)) or paragraph("(no text)")


def without_shouting(text: str) -> str:
    """Lowers YES and NO in other people's words, since in our mail the capitals ask for consent."""
    return re.sub(r"\b(?:YES|NO)\b", lambda word: word[0].capitalize(), text)
