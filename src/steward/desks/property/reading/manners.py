"""Courtesies that need no answer, and the language to answer in."""

import re

from steward.desks.property.reading.plain import any_of, plain
from steward.desks.property.reading.words import courtesies

LONGEST_THANKS = 400
_EMOJI = re.compile("[👍🙏👌😊🙂❤✅]")
_UNIT = any_of(r"(?:apartment|unit|apto) \w+|\d+[a-z]")


def is_bare_thanks(text: str) -> bool:
    """Whether it thanks or acknowledges, and says nothing else. A doubt makes it false."""
    if len(text) > LONGEST_THANKS or "?" in text or "¿" in text:
        return False
    if not (courtesies.THANKS.search(plain(text)) or _EMOJI.search(text)):
        return False
    return all(_is_courtesy(line) for line in re.split(r"[\n.!]+", text))


def is_spanish(text: str) -> bool:
    """Whether more of its everyday words are Spanish than English."""
    words = plain(text[:4000]).split()
    spanish = sum(word in courtesies.SPANISH for word in words) + ("¿" in text or "¡" in text)
    return spanish > sum(word in courtesies.ENGLISH for word in words)


def _is_courtesy(line: str) -> bool:
    rest = _UNIT.without(courtesies.TRIMMINGS.without(courtesies.THANKS.without(plain(line))))
    left = [word for word in rest.split() if word not in {"_", ","}]
    capitals = set(plain(" ".join(re.findall(r"\b[^\W\d_a-z]\w*", line))).split())
    if len(left) > 3 or courtesies.NO_NAME.search(" ".join(left)):
        return False
    return all(word in capitals for word in left) and not (left and line.isupper())
