"""The rows of a rent roll that are no leases: buildings, sections, groups and totals."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from steward.desks.property.files.unit_names import LABEL, UnitName
from steward.tables import ColumnType
from steward.tables.cells import Line
from steward.tables.dates import is_date
from steward.tables.grid import Grid
from steward.tables.non_data_rows import COUNT, NOTE, ONLY_TOTAL, SAYS_TOTAL, NonDataRows
from steward.tables.numbers import is_amount

SECTION = re.compile(
    r"(current|future|past|former)(?:\W{1,3}(?:notice|vacant|applicants?|residents?|tenants?|"
    r"leases?)){0,5}:?",
    re.IGNORECASE,
)
SUMMARY = re.compile(
    r"(?:summary|averages?|avg|occupancy|(?:occupied|vacant|leased) units)\b\D*", re.IGNORECASE
)
COUNTS = re.compile(COUNT, re.IGNORECASE)
NO_BUILDING = re.compile(r"\b(?:floor|bed(?:room)?s?|studios?|all properties)\b", re.IGNORECASE)
DASH = re.compile(" [-–—] ")
GROUP_MARK = "->"


class LeaseStatus(Enum):
    PRESENT = auto()
    LAPSED = auto()
    """The unit's last lease has run out, and the file does not say whether they stayed."""
    PAST = auto()
    FUTURE = auto()
    VACANT = auto()
    OFF_MARKET = auto()


@dataclass(slots=True)
class RollRow:
    """A row with what the rows above it say about it."""

    line: Line
    building: str
    section: LeaseStatus | None
    group: str
    """The heading that names its unit, where no column does."""


@dataclass(slots=True)
class Outline:
    entries: list[RollRow] = field(default_factory=list)
    totals: list[tuple[int, Line]] = field(default_factory=list)
    """Each with the number of entries above it."""
    breaks: set[int] = field(default_factory=lambda: {0})
    """The numbers of entries after which a sum may start afresh."""


def outline_of(grid: Grid) -> Outline:
    return _Reader(grid).read()


def place_in_heading(heading: str, building: str) -> UnitName:
    """Such as `Elm Court - 12 Elm St - Unit 2A - Diaz, Omar`."""
    parts = [part.strip() for part in DASH.split(heading[:500])][:8]
    labelled = [at for at, part in enumerate(parts) if LABEL.match(part)]
    doors = [at for at, part in enumerate(parts) if _is_a_door(part)]
    numbered = [at for at, part in enumerate(parts) if re.search(r"\d\w?$", part)]
    at = (labelled or doors or numbered or [0])[-1]
    return UnitName.of(parts[at], parts[0] if at else building)


class _Reader:
    def __init__(self, grid: Grid) -> None:
        self._grid, self._furniture, self._outline = grid, NonDataRows(grid), Outline()
        self._places = grid.header.places
        self._amounts = [
            self._places[c.name]
            for c in grid.columns
            if c.kind is ColumnType.AMOUNT and c.name in self._places
        ]
        self._building = self._group = ""
        self._section: LeaseStatus | None = None
        self._has_banners = self._in_summary = False
        self._unnamed_from = 0

    def read(self) -> Outline:
        body = self._grid.body
        for at, line in enumerate(body):
            texts = self._texts(line)
            if self._is_in_summary(line, texts) or self._furniture.is_repeated(line):
                continue
            following = body[at + 1] if at + 1 < len(body) else None
            if self._take_heading(line, texts, following) or self._take_total(line, texts):
                self._outline.breaks.add(len(self._outline.entries))
            elif self._is_unit(self._unit(line)) or not self._furniture.includes(line):
                self._outline.entries.append(
                    RollRow(line, self._building, self._section, self._group)
                )
        return self._outline

    def _is_in_summary(self, line: Line, texts: list[str]) -> bool:
        """Figures about the leases. After a total, they last until the next heading or unit."""
        label = self._unit(line) or texts[0]
        if SUMMARY.fullmatch(label) or (len(texts) > 1 and SECTION.fullmatch(label)):
            totals = self._outline.totals
            self._in_summary = bool(totals) and totals[-1][0] == len(self._outline.entries)
            return True
        if self._in_summary:
            is_unit = re.search(r"\d", self._unit(line)) and not SAYS_TOTAL.search(label)
            is_heading = texts == [self._unit(line)]
            self._in_summary = not (is_heading or (is_unit and not COUNTS.fullmatch(label)))
        return self._in_summary

    def _take_heading(self, line: Line, texts: list[str], following: Line | None) -> bool:
        if texts[0].startswith(GROUP_MARK):
            heading = texts[0].removeprefix(GROUP_MARK).strip() or "".join(texts[1:2])
            has_subheading = following and str(following.cells[0]).startswith(GROUP_MARK)
            if "unit" in self._places or has_subheading:
                self._building = _building_in(heading)
            self._group = heading
        elif len(texts) > 1 or following is None:
            return False
        elif section := SECTION.fullmatch(texts[0]):
            word = section[1].lower()
            self._section = {"current": None, "future": LeaseStatus.FUTURE}.get(
                word, LeaseStatus.PAST
            )
        elif self._is_banner(texts[0], following):
            self._building, self._section, self._has_banners = _building_in(texts[0]), None, True
        else:
            return False
        return True

    def _is_banner(self, text: str, following: Line) -> bool:
        """A lone name could also be a unit with nothing filled in, so banners start at the top."""
        if _is_a_door(text) or SAYS_TOTAL.search(text) or NOTE.match(text) or is_amount(text):
            return False
        beside = UnitName.of(self._unit(following))
        if beside.building and beside.building == UnitName.of(text).building:
            return False
        if self._furniture.is_repeated(following) and not self._has_banners and self._grid.titles:
            # A table for each building: the first one's name stands over the header.
            first = _building_in(next(str(c) for c in self._grid.titles[-1].cells if c != ""))
            for entry in self._outline.entries:
                entry.building = first
            return True
        return self._has_banners or not self._outline.entries

    def _take_total(self, line: Line, texts: list[str]) -> bool:
        words = [text for text in texts if not (is_amount(text) or is_date(text) or "%" in text)]
        label = self._unit(line) or "".join(words[:1])
        is_total = ONLY_TOTAL.fullmatch(label) or COUNTS.fullmatch(label)
        if "unit" in self._places:
            is_total = is_total or SAYS_TOTAL.search(label)
        if not (is_total or (not label and self._has_amount(line))):
            return False
        entries = self._outline.entries
        if not self._unit(line) and len(words) > 1 and label.lower() == "total":
            # Yardi names a building only in its total.
            for entry in entries[self._unnamed_from :]:
                entry.building = entry.building or _building_in(words[1])
            self._unnamed_from, self._section = len(entries), None
        self._outline.totals.append((len(entries), line))
        return True

    def _texts(self, line: Line) -> list[str]:
        """The first cell and those that we read, once each: a merged cell may be repeated."""
        filled = [at for at, cell in enumerate(line.cells) if cell != ""]
        ours = {filled[0], *self._places.values()}
        if str(line.cells[filled[0]]) == GROUP_MARK:
            ours.update(filled[1:2])
        return list(dict.fromkeys(str(line.cells[at]) for at in filled if at in ours))

    def _unit(self, line: Line) -> str:
        return str(line.cells[self._places["unit"]]) if "unit" in self._places else ""

    def _is_unit(self, text: str) -> bool:
        return _is_a_door(text) or (len(text) < 12 and bool(LABEL.match(text)))

    def _has_amount(self, line: Line) -> bool:
        return any(is_amount(line.cells[at]) for at in self._amounts)


def _is_a_door(text: str) -> bool:
    place = UnitName.of(text)
    return not place.building and bool(re.fullmatch(r"[A-Z]|\S{0,5}\d\S{0,5}", place.number))


def _building_in(banner: str) -> str:
    """`Property: Elm Court - 12 Elm St` and `Elm Court (elm)` are Elm Court."""
    name = re.sub(r"^(?:property|building):|\(.*| [-–—] .*", "", banner[:200], flags=re.IGNORECASE)
    return "" if NO_BUILDING.search(name) else name.strip()
