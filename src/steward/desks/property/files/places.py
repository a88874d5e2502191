"""One name for a unit, however each file spells it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from steward.desks.property.directory import Balance, Offer, Tenant, Unit
from steward.desks.property.files.people import share_a_person
from steward.tables import Column, Row, Table

# fmt: off
UNIT = Column("unit", required=True, synonyms=(
    "unit number", "unit no", "unit name", "unit id", "unit code", "apt", "apt no", "apt number",
    "apartment", "apartment number", "apartment no", "flat", "suite", "bldg/unit",
    "building/unit", "property/unit"))
BUILDING = Column("building", synonyms=(
    "building name", "bldg", "property", "property name", "community", "property address"))
# fmt: on
LABEL = re.compile(
    r"\b(?:apartment|apt|unit|suite|ste|flat|no|number)(?:\b\.?|(?=\d))|#", re.IGNORECASE
)
NUMBER = re.compile(
    r"(?:^|[\s,:/-])((?:(?:garage|parking|storage|locker|lot|room|ph|[a-z])[ -]?)?"
    r"\d[\w.]*(?:-\w+| [a-z])*|[a-z]{1,3}\d\w*|[a-z])$",
    re.IGNORECASE,
)
SAYS_NOTHING = {"the", "building", "bldg", "apartments", "apts"}
SHORT_FORMS = {
    "street": "st", "avenue": "ave", "road": "rd", "court": "ct", "drive": "dr", "lane": "ln",
    "place": "pl", "boulevard": "blvd", "north": "n", "south": "s", "east": "e", "west": "w",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Place:
    building: str
    number: str

    @classmethod
    def of(cls, unit: str, building: str = "") -> "Place":
        """`Apt 2a`, `#2A` and `2-A` are 2A, and `Elm, Apt 2A` is in Elm."""
        text = " ".join(LABEL.sub(" ", unit[:200]).split()).strip(" ,:-") or unit
        if not (match := NUMBER.search(text)):
            return cls(building, text)
        number = match[1] if re.match(r"[a-z]{3}", match[1], re.I) else match[1].upper()
        number = re.sub(r"(?<=\d)[ -](?=[A-Z]$)", "", number)
        before = text[: match.start()].strip(" ,:/-")
        if before and _words(before) <= _words(building):
            before = ""
        return cls(f"{building} {before}".strip(), number)

    @property
    def door(self) -> str:
        """The number without what spelling and spreadsheets change: `B-02` is `b2`."""
        return " ".join(
            p.lstrip("0") or "0" for p in re.findall(r"\d+|[^\W\d_]+", self.number.lower())
        )

    @property
    def identity(self) -> tuple[frozenset[str], str]:
        return _words(self.building), self.door

    def __str__(self) -> str:
        return f"{self.building} {self.number}".strip()


def place_in(table: Table, row: Row, building: str = "") -> Place:
    if isinstance(table.cell(row, "unit"), date):
        raise table.error(row, "unit", "was made a date by a spreadsheet. Format it as text")
    if not any(map(str.isalnum, row.values["unit"])):
        raise table.error(row, "unit", "is blank. Name the unit, or remove the row")
    return Place.of(row.values["unit"], row.values.get("building") or building)


class Ambiguous(Exception):
    """Goes on from the unit's cell, like any problem with a value."""


class Names:
    """Calls the places of one file what the records on file already call them."""

    def __init__(
        self, on_file: Iterable[Unit | Tenant | Balance | Offer], in_file: Iterable[Place]
    ) -> None:
        self._known: dict[str, dict[str, frozenset[str]]] = defaultdict(dict)
        self._people: dict[str, list[str]] = defaultdict(list)
        for record in on_file:
            name = record.name if isinstance(record, Unit) else record.unit
            place = Place.of(name)
            known = self._known[place.door]
            known[name] = known.get(name) or _words(record.building or place.building)
            if isinstance(record, Tenant | Balance):
                self._people[name].append(record.name)
        self._buildings: dict[str, set[frozenset[str]]] = defaultdict(set)
        for place in in_file:
            self._buildings[place.door].add(_words(place.building))
        self._is_one_building = len(set().union(*self._buildings.values())) == 1
        self._given: dict[object, str] = {}

    def of(self, place: Place, people: str = "") -> str:
        """`people`, who live there, settle what the buildings leave open."""
        known, words = self._known[place.door], _words(place.building)
        same = [name for name, theirs in known.items() if theirs == words]
        if words and len(same) == 1:
            return same[0]
        theirs = [n for n in known if any(share_a_person(people, p) for p in self._people[n])]
        if len(theirs) == 1 and not same:
            return theirs[0]
        fitting = same or [name for name, theirs in known.items() if _may_be(words, theirs)]
        if not same:  # Of two buildings in this file that a known name fits, neither gets it.
            rivals = self._buildings[place.door] - {words}
            fitting = [n for n in fitting if not any(_may_be(known[n], r) for r in rivals)]
        if len(fitting) > 1:
            raise Ambiguous(f"could be {fitting[0]} or {fitting[1]}. Give its building in full")
        if fitting:
            return fitting[0]
        is_plain = self._is_one_building and not known
        return self._given.setdefault(place.identity, place.number if is_plain else str(place))

    def in_row(self, table: Table, row: Row, place: Place, people: str = "") -> str:
        try:
            return self.of(place, people)
        except Ambiguous as problem:
            raise table.error(row, "unit", str(problem)) from None


def _may_be(one: frozenset[str], other: frozenset[str]) -> bool:
    """`Elm` may be `Elm Court`, and a building that is not given may be any."""
    return one <= other or other <= one


@lru_cache(maxsize=2**12)
def _words(building: str) -> frozenset[str]:
    words = re.findall(r"\w+", building.casefold())
    return frozenset(SHORT_FORMS.get(word, word) for word in words) - SAYS_NOTHING
