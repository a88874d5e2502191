"""Whether two reports speak of the same thing, and a clause made fit to stand alone."""

import re

from steward.language.words import bare
from steward.models.labels import Model

_ROOMS = {
    "kitchen": "kitchen cocina",
    "bathroom": "bathroom bath restroom baño",
    "bedroom": "bedroom recámara cuarto",
    "living room": "living lounge sala",
    "hall": "hall hallway pasillo",
    "laundry": "laundry",
    "lobby": "lobby",
}
_WHICH = {name: name for name in ("master", "guest", "front", "back", "upstairs", "downstairs")}
_PLACES = [
    {word: name for name, words in kind.items() for word in words.split()}
    for kind in (_ROOMS, _WHICH)
]
_NO_THING = frozenset(("the", "my", "our", "a", "in", "of", "room", "la", "el", "de", "del"))
_ONE_THING = (
    "tap faucet spigot llave grifo",
    "sink basin fregadero lavabo",
    "toilet commode loo flapper inodoro taza",
    "tub bathtub tina",
    "shower showerhead regadera ducha",
    "fridge refrigerator freezer refri refrigerador nevera",
    "stove oven range burner cooker stovetop estufa horno",
    "outlet socket plug enchufe",
    "light bulb lamp fixture luz foco",
    "heat heating heater furnace boiler radiator thermostat calefacción",
    "ac air conditioner conditioning aire",
    "mouse mice rodent rat dropping ratón",
)
_NAMES = {word: words.split()[0] for words in _ONE_THING for word in words.split()}
_ALIKE = 0.72
"""Lower, and the model takes a washer for a dryer. It misses the other names above at any bar."""
_JOINING = re.compile(
    r"^(?:[\s,;:*•–—-]|\(?\d\)|\d\.\s|(?:and|also|but|plus|so|oh|steward|y|pero)\b)+", re.IGNORECASE
)
_DANGLING = re.compile(r"(?:[\s,;:–—-]|\b(?:and|but|so|because)\b)+$", re.IGNORECASE)


def is_same_thing(one: str, other: str, model: Model) -> bool:
    """ "The tap" is the kitchen faucet, and the bathroom's is another."""
    first, second = bare(one).split(), bare(other).split()
    if _is_elsewhere(first, second):
        return False
    ours, theirs = _naming(first), _naming(second)
    if not (ours and theirs):
        return False
    if {*map(_usual_name, ours)} & {*map(_usual_name, theirs)}:
        return True
    (likeness,) = model.likeness(" ".join(ours), [" ".join(theirs)]) or [0]
    return likeness >= _ALIKE


def is_named_in(words: str, thing: str) -> bool:
    """Whether the words hold the last word of its name, as "the bar is up" does of a towel bar."""
    said = bare(words).split()
    names = (_naming(bare(one).split()) for one in thing.split(", "))
    ends = {_usual_name(name[-1]) for name in names if name and name[-1][2:]}
    return not _is_elsewhere(said, bare(thing).split()) and not ends.isdisjoint(
        map(_usual_name, said)
    )


def words_of(thing: str) -> set[str]:
    return set(map(_usual_name, bare(thing).split()))


def as_a_sentence(clause: str) -> str:
    """Without the words that joined it to its neighbours."""
    words = _DANGLING.sub("", _JOINING.sub("", clause[:4000])) or clause.strip()
    return f"{words[:1].upper()}{words[1:]}{'.' if words[-1:].isalnum() else ''}"


def _is_elsewhere(first: list[str], second: list[str]) -> bool:
    for places in _PLACES:
        here, there = ({places[w] for w in words if w in places} for words in (first, second))
        if here and there and not here & there:
            return True
    return False


def _usual_name(word: str) -> str:
    singular = word.removesuffix("s")
    return _NAMES.get(word) or _NAMES.get(singular, singular)


def _naming(words: list[str]) -> list[str]:
    return [w for w in words if w not in _NO_THING and not any(w in places for places in _PLACES)]
