"""Declared columns, and finding them in a file's header."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from itertools import zip_longest

from steward.tables.cells import Cell, Line, Worksheet

HEADER_WITHIN = 100


class ColumnType(Enum):
    """What a column's values become: `str`, `Decimal` or `date`."""

    TEXT = auto()
    AMOUNT = auto()
    DATE = auto()


@dataclass(frozen=True, slots=True)
class Column:
    """Columns choose their headers in the order declared: their name, else the first synonym."""

    name: str
    kind: ColumnType = ColumnType.TEXT
    synonyms: Sequence[str] = ()
    required: bool = False
    stands_for: str | None = None
    """A required column that may be missing when this one is there, as debit for amount."""
    guarded: bool = False
    """Losing it would do harm, so a header that looks like a typo of it is an error."""
    first_choice: Sequence[str] = ()
    """Headers that go even before its name, as "New Rent" before "Rent"."""
    words: Collection[str] = ()
    """Squeezed words that an amount or a date may give way to, such as `na`. They read as None."""
    repeats: bool = False
    """Its text may go on under more headers, as "Email" does under "Email 2"."""

    @property
    def spellings(self) -> list[str]:
        return [squeezed(word) for word in (*self.first_choice, self.name, *self.synonyms)]

    def as_required(self) -> "Column":
        return replace(self, required=True)


@dataclass(frozen=True, slots=True)
class Header:
    line: Line
    places: dict[str, int]
    missing: list[Column]
    span: range
    """Which of the sheet's lines it takes up: one or two, or none if it is inferred."""
    inferred: frozenset[str] = frozenset()
    """The columns that were placed by their values."""

    @property
    def is_in_file(self) -> bool:
        return bool(self.span)

    @property
    def fit(self) -> tuple[bool, bool, bool, int]:
        is_named = self.inferred.isdisjoint(("date", "amount", "debit", "credit"))
        return (
            not self.missing,
            self.is_in_file and len(self.places) > 1,
            is_named,
            len(self.places),
        )

    @property
    def unclaimed(self) -> list[str]:
        claimed = set(self.places.values())
        return [str(cell) for at, cell in enumerate(self.line.cells) if cell and at not in claimed]

    def title(self, column: str) -> str:
        return " ".join(str(self.line.cells[self.places[column]]).split())

    def repeats_of(self, column: Column) -> list[int]:
        """The places of "Email 2" and its like."""
        words, claimed = set(column.spellings), set(self.places.values())
        titles = enumerate(map(_without_number, self.line.cells)) if column.repeats else ()
        return [at for at, title in titles if title in words and at not in claimed]


def squeezed(title: Cell) -> str:
    """`Due Day`, `due_day` and `DueDay*` agree."""
    return _squeezed(str(title)[:100])


@lru_cache(maxsize=2**12)
def _squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def _without_unit(title: Cell) -> str:
    """`Amount (USD)`, `Amount in EUR` and `Date [dd/mm/yyyy]` lose their ends."""
    return squeezed(re.sub(r"[(\[].*|(?<=[a-z])[ _](in )?[A-Z]{3}$", "", str(title)[:100]))


def _without_number(title: Cell) -> str:
    return re.sub(r"\d", "", squeezed(title))


def find_header(sheet: Worksheet, columns: Sequence[Column], given: Mapping[str, str]) -> Header:
    """The first line that names every required column, else the one that comes nearest.

    `given` holds the headers that a person has chosen for some columns.
    """
    spellings = _spellings(columns, given)

    def header_at(span: range) -> Header:
        return _as_header(_joined(sheet.lines[span.start : span.stop]), span, columns, spellings)

    nearest = []
    for at in range(min(len(sheet.lines), HEADER_WITHIN)):
        header = header_at(range(at, at + 1))
        if _may_be_split(sheet.lines[at : at + 2]):
            both = header_at(range(at, at + 2))
            if both.fit > max(header.fit, header_at(range(at + 1, at + 2)).fit):
                header = both
        if not header.missing:
            return header
        nearest.append(header)
    empty = Header(Line(0, []), {}, [column for column in columns if column.required], range(1))
    return max(nearest, key=lambda header: header.fit, default=empty)


def header_from(
    line: Line, span: range, columns: Sequence[Column], given: Mapping[str, str]
) -> Header:
    """A line that is known to be the header, with the columns that it names."""
    return _as_header(line, span, columns, _spellings(columns, given))


def missing_from(places: Collection[str], columns: Sequence[Column]) -> list[Column]:
    covered = {*places, *(column.stands_for for column in columns if column.name in places)}
    return [column for column in columns if column.required and column.name not in covered]


def _spellings(columns: Sequence[Column], given: Mapping[str, str]) -> dict[str, list[str]]:
    chosen = {c.name: [squeezed(given[c.name])] for c in columns if c.name in given}
    return chosen | {c.name: c.spellings for c in columns if c.name not in given}


def _may_be_split(lines: Sequence[Line]) -> bool:
    """Whether these could be one header in two rows, with "Market" over "Rent"."""
    if len(lines) < 2 or lines[1].number != lines[0].number + 1:
        return False
    upper, lower = ([cell for cell in line.cells if cell != ""] for line in lines)
    return len(upper) > 1 and all(isinstance(c, str) and not c[0].isdigit() for c in upper + lower)


def _joined(lines: Sequence[Line]) -> Line:
    if len(lines) == 1:
        return lines[0]
    pairs = zip_longest(*(line.cells for line in lines), fillvalue="")
    return Line(lines[0].number, [f"{upper} {lower}".strip() for upper, lower in pairs])


def _as_header(
    line: Line, span: range, columns: Sequence[Column], spellings: dict[str, list[str]]
) -> Header:
    titles: dict[str, int] = {}
    for reading in (squeezed, _without_unit):
        for at, cell in enumerate(line.cells):
            titles.setdefault(reading(cell), at)
    places: dict[str, int] = {}
    for name, words in spellings.items():
        for word in words:
            if word in titles and titles[word] not in places.values():
                places[name] = titles[word]
                break
    for column in columns:
        if column.repeats and column.name not in places:
            for at in Header(line, places, [], span).repeats_of(column)[:1]:
                places[column.name] = at
    sides = [c for c in columns if c.name in places and c.stands_for == "amount"]
    if len(sides) == 1 and "amount" in places:
        del places[sides[0].name]  # Beside "Amount", a lone "Payment" is cash or card, not a sum.
    return Header(line, places, missing_from(places, columns), span)


def doubled_title(header: Header, columns: Sequence[Column]) -> str | None:
    """A title that we use and that stands over two columns."""
    titles = [str(cell).casefold() for cell in header.line.cells]
    single = [c.name for c in columns if c.name in header.places and not c.repeats]
    single = [name for name in single if name not in header.inferred and header.title(name)]
    doubled = (name for name in single if titles.count(titles[header.places[name]]) > 1)
    return next(map(header.title, doubled), None)


def mistyped_title(header: Header, columns: Sequence[Column]) -> tuple[str, Column] | None:
    """A title that nothing claimed and that is a slip away from a guarded column's."""
    absent = [column for column in columns if column.guarded and column.name not in header.places]
    if not (absent and header.unclaimed):
        return None
    from rapidfuzz.distance import OSA

    for title in header.unclaimed:
        typed = _without_unit(title)
        for column in absent:
            for word in column.spellings:
                slips = 2 if len(word) > 9 else 1 if len(word) > 4 else 0
                if typed not in column.spellings and OSA.distance(typed, word) <= slips:
                    return title, column
    return None
