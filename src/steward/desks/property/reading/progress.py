"""What a resident says about a repair that is under way."""

import re

from steward.desks.property.reading.plain import before, plain
from steward.desks.property.reading.sentences import is_question, sentences
from steward.desks.property.reading.words import updates


def permission_to_enter(text: str) -> bool | None:
    """Whether a worker may go in with nobody home; None if unsaid. A refusal always wins."""
    told = {words: updates.BESIDE_THE_POINT.without(plain(words)) for words in sentences(text)}
    if updates.KEEP_OUT.search(" , ".join(told.values())):
        return False
    stated = " , ".join(said for words, said in told.items() if not words.endswith("?"))
    return True if updates.COME_IN.search(stated) else None


def asks_for_status(text: str) -> bool:
    return any(updates.STATUS.search(plain(sentence)) for sentence in sentences(text))


def says_fixed(text: str) -> bool:
    """Whether the work is done or no longer wanted. Any word to the contrary makes it false."""
    if says_not_fixed(text) or updates.EXCEPT.search(plain(text)):
        return False
    for sentence in sentences(text):
        said = updates.THANKS_FOR_GETTING.without(plain(sentence), "thanks ,")
        if is_question(sentence) and not re.search(r"(?:you|please) (?:cancel|close)\b", said):
            continue
        if any(not updates.NOT_YET.search(before(found)) for found in updates.FIXED.every(said)):
            return True
    return False


def says_not_fixed(text: str) -> bool:
    """Whether the fault is still there or is back, or nobody came."""
    return any(
        not updates.SUPPOSING.search(before(found))
        for sentence in sentences(text)
        for found in updates.NOT_FIXED.every(plain(sentence))
    )
