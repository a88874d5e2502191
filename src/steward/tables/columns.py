"""Declared columns, and finding them in a file's header."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from steward.tables.cells import Cell, Line, Sheet

HEADER_WITHIN = 100


class Kind(Enum):
    """What a column's values become: `str`, `Decimal` or `date`."""

    TEXT = auto()
    AMOUNT = auto()
    DATE = auto()


@dataclass(frozen=True, slots=True)
class Column:
    """Columns choose their headers in the order declared: their name, else the first synonym."""

    name: str
    kind: Kind = Kind.TEXT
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

    @property
    def fit(self) -> int:
        return len(self.places) + (0 if self.missing else 1000)

    @property
    def unclaimed(self) -> list[str]:
        claimed = set(self.places.values())
        return [str(cell) for at, cell in enumerate(self.line.cells) if cell and at not in claimed]

    def title(self, column: str) -> str:
        return " ".join(str(self.line.cells[self.places[column]]).split())


def squeezed(title: Cell) -> str:
    """`Due Day`, `due_day` and `DueDay*` agree."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", str(title)[:100].casefold())))


def _without_unit(title: Cell) -> str:
    """`Amount (USD)`, `Amount in EUR` and `Date [dd/mm/yyyy]` lose their ends."""
    return squeezed(re.sub(r"[(\[].*|(?<=[a-z])[ _](in )?[A-Z]{3}$", "", str(title)[:100]))


def find_header(sheet: Sheet, columns: Sequence[Column]) -> Header:
    """The first line that names every required column, else the one that comes nearest."""
    spellings = [column.spellings for column in columns]
    nearest: list[Header] = []
    for line in sheet.lines[:HEADER_WITHIN]:
        header = _as_header(line, columns, spellings)
        if not header.missing:
            return header
        nearest.append(header)
    empty = Header(Line(0, []), {}, [column for column in columns if column.required])
    return max(nearest, key=lambda header: header.fit, default=empty)


def _as_header(line: Line, columns: Sequence[Column], spellings: list[list[str]]) -> Header:
    titles: dict[str, int] = {}
    for reading in (squeezed, _without_unit):
        for at, cell in enumerate(line.cells):
            titles.setdefault(reading(cell), at)
    places: dict[str, int] = {}
    for column, words in zip(columns, spellings, strict=True):
        for word in words:
            if word in titles and titles[word] not in places.values():
                places[column.name] = titles[word]
                break
    stand_ins = [c.name for c in columns if c.name in places and c.stands_for in places]
    if len(stand_ins) == 1:  # Beside "Amount", a lone "Payment" is cash or card, not a sum.
        del places[stand_ins[0]]
    covered = {*places, *(column.stands_for for column in columns if column.name in places)}
    return Header(line, places, [c for c in columns if c.required and c.name not in covered])


def doubled_title(header: Header) -> str | None:
    """A title that we use and that stands over two columns."""
    titles = [str(cell).casefold() for cell in header.line.cells]
    doubled = (name for name, at in header.places.items() if titles.count(titles[at]) > 1)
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
                slips = 2 if len(word) > 7 else 1 if len(word) > 4 else 0
                if OSA.distance(typed, word) <= slips:
                    return title, column
    return None
