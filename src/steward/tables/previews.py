"""How a file was read, for a person to look over."""

from dataclasses import dataclass, replace
from typing import Any

from steward.tables.cells import Line
from steward.tables.hints import TableLocation
from steward.tables.table import Table, TableWitness

SHOWN_ROWS = 5
SHOWN_SKIPS = 10


class PreviewRecorder(TableWitness):
    """Keeps what a reading showed it."""

    table: Table
    found: TableLocation | None = None

    def __init__(self, *, keeps_rows: bool = False) -> None:
        self._keeps_rows = keeps_rows

    def saw_header(self, found: TableLocation) -> None:
        self.found = found

    def saw(self, table: Table) -> None:
        """A large file's cells are let go before its records are stored."""
        empty = replace(table, rows=[], grid=replace(table.grid, body=[]))
        self.table = table if self._keeps_rows else empty


@dataclass(frozen=True, slots=True)
class Preview:
    read: int
    skipped: int
    first_skipped: list[Line]
    first_rows: list[dict[str, Any]]

    @classmethod
    def of(cls, table: Table) -> "Preview":
        read = {row.line.number for row in table.rows}
        lines = (*table.grid.titles, *table.grid.body)
        skipped = [line for line in lines if line.number not in read]
        first = [{"row": row.line.number, **row.values} for row in table.rows[:SHOWN_ROWS]]
        return cls(len(read), len(skipped), skipped[:SHOWN_SKIPS], first)
