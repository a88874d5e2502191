"""One name for a unit, however each file spells it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import islice
from typing import Generic, TypeAlias, TypeVar

from steward.desks.property.directory import Balance, Offer, Tenant, Unit
from steward.desks.property.files.people import people_in
from steward.tables import Column, Row, Table

T = TypeVar("T")
OnFile: TypeAlias = Unit | Tenant | Balance | Offer
Identity: TypeAlias = tuple[tuple[str, ...], str]
"""The words of a building, and a door."""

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
class UnitName:
    building: str
    number: str

    @classmethod
    @lru_cache(maxsize=2**12)
    def of(cls, unit: str, building: str = "") -> "UnitName":
        """`Apt 2a`, `#2A` and `2-A` are 2A, and `Elm, Apt 2A` is in Elm."""
        text = " ".join(LABEL.sub(" ", unit[:200]).split()).strip(" ,:-") or unit
        text = re.sub(r"^(\d+)\.0$", r"\1", text)  # A program took 101 for a float.
        if not (match := NUMBER.search(text)):
            return cls(building, text)
        number = match[1] if re.match(r"[a-z]{3}", match[1], re.I) else match[1].upper()
        number = re.sub(r"(?<=\d)[ -](?=[A-Z]$)", "", number)
        before = text[: match.start()].strip(" ,:/-")
        if before and {*_words(before)} <= {*_words(building)}:
            before = ""
        return cls(f"{building} {before}".strip(), number)

    @property
    def door(self) -> str:
        """The number without what spelling and spreadsheets change: `B-02` is `b2`."""
        return " ".join(
            p.lstrip("0") or "0" for p in re.findall(r"\d+|[^\W\d_]+", self.number.lower())
        )

    @property
    def identity(self) -> Identity:
        return _words(self.building), self.door

    def __str__(self) -> str:
        return f"{self.building} {self.number}".strip()


def place_in(table: Table, row: Row, building: str = "") -> UnitName:
    if isinstance(table.cell(row, "unit"), date):
        raise table.error(row, "unit", "was made a date by a spreadsheet. Format it as text")
    if not any(map(str.isalnum, row.values["unit"])):
        raise table.error(row, "unit", "is blank. Name the unit, or remove the row")
    return UnitName.of(row.values["unit"], row.values.get("building") or building)


class UnitNames:
    """Calls the places of one file what the records on file already call them.

    `Elm` may be `Elm Court`, and a building that is not given may be any.
    """

    def __init__(self, on_file: Iterable[OnFile], in_file: Iterable[UnitName]) -> None:
        known: dict[str, Identity] = {}
        self._homes: dict[tuple[str, frozenset[str]], set[str]] = defaultdict(set)
        for record in on_file:
            name = record.name if isinstance(record, Unit) else record.unit
            place = UnitName.of(name)
            if name not in known or not known[name][0]:
                known[name] = _words(record.building or place.building), place.door
            for person in people_in(record.name if isinstance(record, Tenant | Balance) else ""):
                self._homes[place.door, person].add(name)
        self._known = known
        self._doors = {door for _, door in known.values()}
        self._on_file = _Buildings(known.items())
        identities = {place.identity for place in in_file}
        self._in_file = _Buildings((identity, identity) for identity in identities)
        self._is_one_building = len({building for building, _ in identities}) == 1

    def in_row(self, table: Table, row: Row, place: UnitName, people: str = "") -> str:
        """`people`, who live there, settle what the buildings leave open."""
        identity = place.identity
        fitting = self._on_file.exactly(identity)
        if len(fitting) != 1:
            homes = set().union(*(self._homes.get((place.door, p), ()) for p in people_in(people)))
            fitting = list(homes) if len(homes) == 1 else fitting or self._only_ours(identity)
        if len(fitting) > 1:
            column = "unit" if table.has("unit") else "payer"
            problem = f"could be in {fitting[0]} or {fitting[1]}. Add a column with its building"
            raise table.error(row, column, problem)
        if fitting:
            return fitting[0]
        is_plain = self._is_one_building and place.door not in self._doors
        return place.number if is_plain else str(place)

    def _only_ours(self, identity: Identity) -> list[str]:
        """A known unit that two buildings of this file may hold goes to neither."""
        names = islice(self._on_file.perhaps(identity), 10)
        return [
            n for n in names if len(list(islice(self._in_file.perhaps(self._known[n]), 2))) == 1
        ]


class _Buildings(Generic[T]):
    """Things by door and building, also found by a longer or shorter name of the building."""

    def __init__(self, things: Iterable[tuple[T, Identity]]) -> None:
        self._at: dict[Identity, list[T]] = defaultdict(list)
        self._below: dict[Identity, list[T]] = defaultdict(list)
        for thing, (words, door) in things:
            self._at[words, door].append(thing)
            for length in range(len(words)):
                self._below[words[:length], door].append(thing)

    def exactly(self, identity: Identity) -> list[T]:
        return self._at.get(identity, [])

    def perhaps(self, identity: Identity) -> Iterator[T]:
        words, door = identity
        for length in range(len(words) + 1):
            yield from self.exactly((words[:length], door))
        yield from self._below.get(identity, [])


@lru_cache(maxsize=2**12)
def _words(building: str) -> tuple[str, ...]:
    words = re.findall(r"\w+", building.casefold())[:12]
    return tuple(SHORT_FORMS.get(word, word) for word in words if word not in SAYS_NOTHING)
