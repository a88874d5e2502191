"""Courtesies that need no answer, and the language to answer in."""

import re

from steward.desks.property.reading.plain import any_of, plain
from steward.desks.property.reading.words import courtesies, trades

LONGEST_THANKS = 400
_UNREAD = re.compile(r"[?¿]|[^\W\x00-\u024f]")
"""A question, or a script that these rules cannot read."""
_EMOJI = re.compile("[👍🙏👌😊🙂❤✅]")
_PROPER_NAME = re.compile(r"(?<=[a-z,] )(?:(?:de|del|la|los) ){0,2}[A-Z][a-z]+")
_UNIT = any_of(r"(?:apartment|unit|apto) \w+|\d+[a-z]")


def is_bare_thanks(text: str) -> bool:
    """Whether it thanks or acknowledges, and says nothing else. A doubt makes it false."""
    if len(text) > LONGEST_THANKS or _UNREAD.search(text):
        return False
    return has_thanks(text) and all(_is_courtesy(line) for line in re.split(r"[\n.!]+", text))


def has_thanks(text: str) -> bool:
    return bool(courtesies.THANKS.search(plain(text)) or _EMOJI.search(text))


def is_spanish(text: str) -> bool:
    """Whether more of its everyday words are Spanish than English."""
    words = plain(_PROPER_NAME.sub(" ", text[:4000])).split()
    spanish = sum(word in courtesies.SPANISH for word in words) + ("¿" in text or "¡" in text)
    return spanish > sum(word in courtesies.ENGLISH for word in words)


def _is_courtesy(line: str) -> bool:
    """Whether nothing but a name is left once the courtesies are gone."""
    said = plain(line)
    rest = courtesies.TRIMMINGS.without(courtesies.THANKS.without(said))
    if not courtesies.THANKS.search(said):
        rest = _UNIT.without(rest)
    left = [word for word in rest.split() if word not in {"_", ","}]
    name = " ".join(left)
    if len(left) > 3 or courtesies.NO_NAME.search(name) or courtesies.ENGLISH.intersection(left):
        return False
    if trades.FAULT.search(name) or any(thing.phrases.search(name) for thing in trades.THINGS):
        return False
    capitals = plain(" ".join(word for word in re.findall(r"\w+", line) if word.istitle())).split()
    return len(left) == 1 or set(left) <= set(capitals)
