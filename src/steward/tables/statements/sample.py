"""The first records of a statement by column, and the kind of value that each column holds."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import islice

from steward.tables import numbers
from steward.tables.cells import Cell, Line
from steward.tables.columns import ColumnType, Header, squeezed
from steward.tables.dates import is_date
from steward.tables.table import Table

SIZE = 200
_DAY_NUMBER = re.compile(r"\d{5}(?:[.,]\d+)?")


class Sample:
    def __init__(self, header: Header, records: Sequence[Line]) -> None:
        cells = header.line.cells
        self.titles = [squeezed(title) if header.is_in_file else "" for title in cells]
        rows = [line.cells + [""] * (len(cells) - len(line.cells)) for line in records[:SIZE]]
        self.columns: list[list[Cell]] = [[row[at] for row in rows] for at in range(len(cells))]
        self.kinds = list(map(_kind, self.columns))

    @classmethod
    def of(cls, table: Table) -> "Sample":
        return cls(table.header, [row.line for row in islice(table.rows, SIZE)])

    def of_kind(self, kind: ColumnType, but: Sequence[int] = ()) -> list[int]:
        return [at for at, its in enumerate(self.kinds) if its is kind and at not in but]

    def titled(self, stems: re.Pattern[str], among: Sequence[int]) -> list[int]:
        return [at for at in among if stems.search(self.titles[at])]

    def filled(self, at: int) -> list[str]:
        return [str(cell) for cell in self.columns[at] if cell != ""]

    def values(self, at: int) -> list[Decimal]:
        mark = numbers.proven_mark(filter(None, map(numbers.take_apart, self.filled(at))))
        return [numbers.value_or_zero(cell, mark) for cell in self.columns[at]]


def most(count: int, of: int) -> bool:
    return 2 * count > of


def is_written_date(cell: Cell) -> bool:
    """A reference such as 46106 would pass for one of Excel's day numbers."""
    return is_date(cell) and not _DAY_NUMBER.fullmatch(str(cell))


def _kind(cells: list[Cell]) -> ColumnType | None:
    """By most of its cells, so that a faulty one is reported as such."""
    filled = [cell for cell in cells if cell != ""]
    if most(sum(map(is_written_date, filled)), len(filled)):
        return ColumnType.DATE
    if most(sum(map(numbers.is_amount, filled)), len(filled)):
        return ColumnType.AMOUNT
    is_text = most(sum(any(map(str.isalpha, str(cell))) for cell in filled), len(filled))
    return ColumnType.TEXT if is_text else None
