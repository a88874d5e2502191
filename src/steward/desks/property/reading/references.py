"""The people, vendors, units and work orders that a colleague's words stand for."""

import re
from collections.abc import Sequence

from steward.desks.property.directory import Trade
from steward.desks.property.reading.units import order_numbers, unit_named
from steward.language.clauses import clauses_in
from steward.language.words import any_of, bare, plain

_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}", re.ASCII)
_TRADES = {
    Trade.PLUMBING: any_of(r"plumb\w+|plomero|fontanero"),
    Trade.ELECTRICAL: any_of(r"electric\w*"),
    Trade.HVAC: any_of(r"hvac|heating|furnace|boiler|a/?c"),
    Trade.APPLIANCE: any_of(r"appliances?"),
    Trade.PEST: any_of(r"pest|exterminators?"),
    Trade.LOCKSMITH: any_of(r"locksmith|cerrajero"),
    Trade.ROOFING: any_of(r"roof\w*"),
    Trade.ELEVATOR: any_of(r"elevator|lift"),
    Trade.GROUNDS: any_of(r"grounds|landscap\w+|gardeners?"),
    Trade.CLEANING: any_of(r"clean\w+"),
    Trade.GENERAL: any_of(r"handyman|general"),
}
_ANY_VENDOR = any_of(r"vendor|contractor|tech(?:nician)?|técnico|some(?:one|body)|else|another")
_RESIDENT = any_of(r"tenants?|residents?|inquilin[oa]s?")
_EVERYONE = any_of(r"all|both|every\w*|todos|ambos")
_NO_NAME = any_of(
    r"the|a|an|our|my|in|at|of|from|for|to|and|unit|apt|apartment|mr|mrs|ms|her|him|them|it|back"
    r"|sender|lead|renter|applicant|guys?|lady|people|folks|company|both|everyone|everybody|all"
    r"|tenants?|residents?|el|la|al|del|señora?|inquilin[oa]s?|\w*\d\w*"
)
_TOUR = any_of(r"tour\w*|viewings?|showings?|visitas?")
_AS_WELL = any_of(r"too(?=\W*$)|also|as well|también")
_INSTEAD = any_of(r"instead|rather|mejor")
_A_PERSON = re.compile(r"\b[A-Z][^\W\d_]+(?=['’]s\b| (?:called|says|said|rang|reports|has)\b)")
_PROPER_NAME = re.compile(r"(?<=[\w,] )[A-Z][a-z]{2,}")
_ENCLOSES = re.compile(r"attach|enclos|photo|picture|see (?:the )?(?:image|map)", re.I)
_LISTED = re.compile(r"(?:(?:wo|work ?orders?)[ #-]{0,3}\d+(?:,? and |, | & )?)+(?P<after>\W*\w*)")
_OF_THEM_ALL = (
    "",
    "are",
    "as",
    "both",
    "all",
    "please",
    "thanks",
    "out",
    "done",
    "complete",
    "can",
)


def addresses_in(words: str) -> list[str]:
    return list(dict.fromkeys(address.lower() for address in _ADDRESS.findall(words)))


def with_addresses_as_words(words: str) -> str:
    return _ADDRESS.sub(lambda found: re.sub(r"[\W_]", "x", found[0]), words)


def without_addresses(words: str) -> str:
    return _ADDRESS.sub("", words)


def name_in(words: str) -> frozenset[str]:
    """The words of a name, in lower case. "Her" and "the people in 2A" have none."""
    said = _NO_NAME.sub("", bare(without_addresses(words)).replace("'s", ""))
    return frozenset(word for word in said.split() if word[1:])


def trade_called(words: str) -> Trade | None:
    return next((trade for trade, name in _TRADES.items() if name.search(plain(words))), None)


def is_any_vendor(words: str) -> bool:
    return bool(_ANY_VENDOR.search(plain(words)))


def is_the_resident(words: str) -> bool:
    return bool(_RESIDENT.search(plain(words)))


def is_everyone(words: str) -> bool:
    return bool(_EVERYONE.search(plain(words)))


def speaks_of_tours(words: str) -> bool:
    return bool(_TOUR.search(plain(words)))


def says_as_well(words: str) -> bool:
    return bool(_AS_WELL.search(plain(words))) and not says_instead(words)


def says_instead(words: str) -> bool:
    return bool(_INSTEAD.search(plain(words)))


def people_in(words: str) -> set[str]:
    """Words that are used as a person's name, as in "Wei's sink" and "Wei called"."""
    return set(_A_PERSON.findall(words))


def mentions_a_picture(words: str) -> bool:
    return bool(_ENCLOSES.search(words))


def units_in(words: str, units: Sequence[str]) -> list[str]:
    """At most one for each clause, in order."""
    return [unit for clause in clauses_in(words) if (unit := unit_named(clause.of(words), units))]


def proper_names_in(words: str) -> set[str]:
    """Capitalised words that open no sentence."""
    return set(_PROPER_NAME.findall(words))


def ids_to_close(words: str) -> list[str]:
    """In "close WO-1, a duplicate of WO-2" the second is only spoken of. In doubt there is none."""
    numbers, listed = order_numbers(words), _LISTED.search(plain(words))
    if listed and len(set(numbers)) > 1:
        numbers = order_numbers(listed[0])
        is_the_object = len(bare(words[: listed.start()]).replace("steward", "").split()) <= 2
        is_of_them_all = bare(listed["after"]) in _OF_THEM_ALL or "." in listed["after"]
        numbers = numbers if is_the_object and (is_of_them_all or not numbers[1:]) else []
    return [f"WO-{number}" for number in dict.fromkeys(numbers)]
