"""Which unit, and which work orders, a mail names."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from steward.language.normalising import word_set

_ORDER = re.compile(r"\b(?:WO|work ?order)[ #-]{0,3}(\d{4,9})\b", re.IGNORECASE)
_TOKEN = re.compile(r"[$#]|\d++(?:[.,:/]\d++)++|[^\W\d_]++|\d++|[^\w\s]|\n")
_MARKERS = word_set(
    "# apt apartment unit flat suite ste number apto apartamento depto departamento unidad"
)
_NOT_A_UNIT_AFTER = word_set("$ wo order invoice ticket po check ext")
_PLACING = word_set("in for from at en del")
_CLOCK = re.compile(r"\.? ?m\b")
_PHRASE_ENDS = re.compile(r" ?(?:$|[\n,;:!?)]|\.(?!\d)|- |(?:is|has|and|says|needs|here)\b)")

_Doors = dict[tuple[str, ...], dict[str, frozenset[str]]]
"""For each label on a door, the units that have it, with the words of their building."""


def order_numbers(text: str) -> list[str]:
    return _ORDER.findall(text)


def unit_named(text: str, units: Sequence[str], *, besides: str = "") -> str | None:
    """Return the one of `units` that the text names, or None if it names none or several.

    The unit called `besides` is treated as if it were not among them.
    """
    text = text.casefold()
    tokens = [token for token in _TOKEN.finditer(text) if token[0] not in "-."]
    words = [token[0] for token in tokens]
    places: dict[str, list[int]] = {}
    for at, word in enumerate(words):
        places.setdefault(word, []).append(at)
    labels, buildings = _index(tuple(units))
    own_building, own_label = _parts(besides)
    same_door = labels.get(own_label[0], {}).get(own_label, ()) if own_label else ()
    own = {unit for unit in same_door if unit.casefold() == besides.casefold()}
    named_here = {word for word in places if buildings[word] > len(own) * (word in own_building)}
    found = []
    for word, ats in places.items():
        for label, doors in labels.get(word, {}).items():
            if any(_is_unit_at(at, label, tokens, named_here) for at in ats):
                candidates = {unit: building for unit, building in doors.items() if unit not in own}
                most = max((len(one & named_here) for one in candidates.values()), default=0)
                found += [
                    unit
                    for unit, building in candidates.items()
                    if len(building & named_here) == most
                    and (most or not building or not named_here)
                ]
    return found[0] if len(found) == 1 else None


def another_unit(text: str, own: str, units: Sequence[str]) -> str | None:
    """The number on a tenant's own door is their own unit, unless they name another building."""
    named = unit_named(text, units, besides=own)
    if named and _parts(named)[1] == _parts(own)[1] and unit_named(text, [own, named]) != named:
        return None
    return named


@lru_cache(maxsize=8)
def _index(units: tuple[str, ...]) -> tuple[dict[str, _Doors], Counter[str]]:
    """Indexes the units by their label's first piece, and counts their buildings' words."""
    labels: dict[str, _Doors] = {}
    words: list[str] = []
    for unit in dict.fromkeys(units):
        building, label = _parts(unit)
        if label:
            labels.setdefault(label[0], {}).setdefault(label, {})[unit] = building
            words += building
    return labels, Counter(words)


@lru_cache(maxsize=10_000)
def _parts(unit: str) -> tuple[frozenset[str], tuple[str, ...]]:
    """Return the words of the building's name, and the pieces of the label on the door."""
    *building, label = re.sub(r"(?<=\d) (?=[a-z]$)", "", unit.casefold()).split() or [""]
    words = frozenset(re.findall(r"[^\W\d_]+|\d+", " ".join(building))) - _MARKERS - {"the"}
    return words, tuple(re.findall(r"[^\W\d_]+|\d+", label))


def _is_unit_at(
    at: int, label: tuple[str, ...], tokens: list[re.Match[str]], buildings: set[str]
) -> bool:
    span = tokens[at : at + len(label)]
    if tuple(token[0] for token in span) != label:
        return False
    text, start, end = span[0].string, span[0].start(), span[-1].end()
    ahead = [token[0] for token in tokens[max(0, at - 2) : at] if token[0] != ":"]
    rest = text[end : end + 12]
    if text[start - 1 : start].isalnum() or rest[:1].isalnum() or re.match(r"-\d", rest):
        return False
    if _NOT_A_UNIT_AFTER.intersection(ahead[-2:] if "#" in ahead[-1:] else ahead[-1:]):
        return False
    if label[-1] in {"a", "p"} and _CLOCK.match(rest):
        return False
    if label == ("a",) and re.match(r" (?!is |has |and )[a-z]", rest):
        return False
    is_marked = bool(ahead) and (ahead[-1] in _MARKERS or ahead[-1] in buildings)
    if len(label) > 1:
        is_spaced = " " in text[start:end]
        return is_marked or not is_spaced or label[-1] != "a" or bool(_PHRASE_ENDS.match(rest))
    if is_marked or (label[0].isalpha() and len(label[0]) > 2):
        return True
    # A bare number is a unit only where it could not be a count, a sum or a time.
    is_placed = not ahead or ahead[-1] in {",", "\n", *_PLACING}
    return len(label[0]) > 2 and is_placed and bool(_PHRASE_ENDS.match(rest))
