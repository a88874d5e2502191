"""Other people's words in our mail, where they must never pass for a request for consent."""

import re

from steward.mail.document import Block, paragraph, quote

_LONGEST_QUOTE = 8000


def theirs(text: str) -> Block:
    """Somebody's words as a block of our mail."""
    shown = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]} [cut short]"
    return quote(without_shouting(shown)) or paragraph("(no text)")


def without_shouting(text: str) -> str:
    """For other people's words in our mail, where YES and NO in capitals ask for consent."""
    return re.sub(r"\b(?:YES|NO)\b", lambda word: word[0].capitalize(), text)
