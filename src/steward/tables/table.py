"""Reading a file into typed rows."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

from steward.core.errors import BadInput
from steward.tables import dates, numbers
from steward.tables.cells import BadCell, Cell, Line, OpenCell, quoted
from steward.tables.columns import Column, ColumnType, Header, squeezed
from steward.tables.grid import Grid, given_columns, open_grid
from steward.tables.hints import Hints, ReadObserver, Unsettled
from steward.tables.non_data_rows import NonDataRows
from steward.tables.subtotals import NamedAmount, subtotals

T = TypeVar("T")

MEND_THE_FORMULA = "is a spreadsheet's error. Mend the formula"
SPLIT_AMOUNT = re.compile(r"\D{0,4}\d+,(?:\d\d|\d{3}(?:\.\d+)?)\D{0,4}")
SPREADSHEET_ERROR = re.compile(r"#(?:REF!|N/A|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|##+)")


@dataclass(frozen=True, slots=True)
class Row:
    line: Line
    values: dict[str, Any]
    """By column name. A blank is None, or "" for text; a column that the file lacks is absent."""


@dataclass(slots=True)
class Table:
    grid: Grid
    hints: Hints
    rows: list[Row]
    settled: dict[str, str] = field(default_factory=dict)
    """How it was read, as the hints that would say the same."""
    recalled: list[str] = field(default_factory=list)
    """Which of those rest on an earlier answer."""
    notes: list[str] = field(default_factory=list)
    """What the person should be told about the reading, in whole sentences."""
    currency: str | None = None

    @property
    def source(self) -> str:
        return self.grid.source

    @property
    def header(self) -> Header:
        return self.grid.header

    def has(self, column: str) -> bool:
        return column in self.grid.header.places

    def is_given(self, column: str) -> bool:
        """Whether a person has said which column this is."""
        return column in given_columns(self.hints, self.grid.layout)

    def cell(self, row: Row, column: str) -> Cell:
        return row.line.cells[self.grid.header.places[column]]

    def side(self, row: Row, column: str) -> str:
        """`debit` or `credit` where an amount is marked DR or CR, else empty."""
        text = str(self.cell(row, column))
        written = numbers.take_apart(text) if numbers.SIDE.search(text) else None
        return written.side if written else ""

    def earlier(self, hint: str) -> str | None:
        """What a person once answered for a file of this layout."""
        answer: str | None = self.hints.earlier.get(self.grid.layout, {}).get(hint)
        return answer

    def recall(self, hint: str) -> str | None:
        """The earlier answer, for a matter that the file leaves open."""
        if answer := self.earlier(hint):
            self.recalled.append(hint)
            self.settled[hint] = answer
        return answer

    def choice(self, row: Row, column: str, spellings: Mapping[T, Collection[str]]) -> T:
        """Which of these the cell spells."""
        text = row.values[column]
        # A tick or a padlock has no letters, and must not pass for a blank.
        word = "x" if text in ("✓", "✔", "*", "🔒") else squeezed(text) or text.strip("-–—")
        for choice, words in spellings.items():
            if word in words:
                return choice
        known = ", ".join(map(str, spellings))
        cure = f"Write one of {known}, or rename the column if it means something else"
        raise self.error(row, column, f"is not known. {cure}")

    def error(self, row: Row, column: str, problem: str | BadCell) -> BadInput:
        """`problem` goes on from the value and ends with the cure: "is negative. Write 0"."""
        place = self.place(row, column)
        if isinstance(problem, OpenCell):
            return Unsettled(f"{place} {problem.problem}", problem.cure, problem.hint)
        return BadInput(f"{place} {problem}.")

    def place(self, row: Row, column: str) -> str:
        """Where a cell is, and its value."""
        cell = self.cell(row, column)
        return (
            f"{self.source}, row {row.line.number}, column {quoted(self.header.title(column))}: "
            f"{quoted(cell) if cell != '' else 'the cell'}"
        )


class TableWitness(ReadObserver):
    """A witness that is also shown the table, as soon as its rows are known."""

    def saw(self, table: Table) -> None:
        raise NotImplementedError


def read_table(path: Path, columns: Sequence[Column], currency: str | None, hints: Hints) -> Table:
    """Return every record, or raise BadInput. Without a currency, amounts may be in any one."""
    grid = open_grid(path, columns, hints)
    non_data = NonDataRows(grid)
    body = hints.witness.track(grid.body, "Finding the records", len(grid.body))
    table = read_values(
        grid, [line for line in body if not non_data.includes(line)], currency, hints
    )
    drop_subtotals(table)
    read_dates(table)
    return table


def read_values(grid: Grid, lines: Sequence[Line], currency: str | None, hints: Hints) -> Table:
    """These lines with their texts and amounts. Dates wait until the totals are taken out."""
    table = Table(grid, hints, [Row(line, {}) for line in lines], currency=currency)
    if isinstance(hints.witness, TableWitness):
        hints.witness.saw(table)
    _check_widths(table)
    _read_texts(table)
    _read_amounts(table, currency)
    return table


def _present(table: Table, kind: ColumnType) -> list[Column]:
    return [c for c in table.grid.columns if c.kind is kind and table.has(c.name)]


def _check_widths(table: Table) -> None:
    """A separator inside an unquoted value pushes the rest of its row into the wrong columns."""
    if not (separator := table.grid.separator):
        return
    titles = table.header.line.cells
    titled = max(at for at, title in enumerate(titles) if title != "") + 1
    places = [table.header.places[column.name] for column in _present(table, ColumnType.AMOUNT)]
    for row in table.rows:
        number, cells = row.line
        if len(cells) <= titled:
            continue
        extra = [cell for cell in cells[len(titles) :] if cell != ""]
        if separator == "," and (len(cells) > len(titles) or any(cells[titled:])):
            pairs = (f"{cells[at]},{cells[at + 1]}" for at in places if at + 1 < len(cells))
            extra = [*filter(SPLIT_AMOUNT.fullmatch, pairs), *extra]
        if extra:
            raise BadInput(
                f"{table.source}, row {number}: {len(cells)} cells under {titled} headers, at "
                f"{quoted(extra[0])}. Put quotation marks around a value with {separator!r} in it."
            )


def _read_texts(table: Table) -> None:
    for column in _present(table, ColumnType.TEXT):
        name, at, more = (
            column.name,
            table.header.places[column.name],
            table.header.repeats_of(column),
        )
        for row in table.rows:
            cells = row.line.cells
            text = " ".join(str(cells[n]) for n in (at, *more)) if more else str(cells[at])
            row.values[name] = text = " ".join(text.split())
            if SPREADSHEET_ERROR.fullmatch(text):
                raise table.error(row, name, MEND_THE_FORMULA)


def _is_blank(cell: Cell, column: Column) -> bool:
    if cell == "" or not column.words:
        return cell == ""
    return squeezed(cell) in column.words and not SPREADSHEET_ERROR.fullmatch(str(cell))


def _read_amounts(table: Table, currency: str | None) -> None:
    columns = _present(table, ColumnType.AMOUNT)
    for column in columns:
        title = table.header.title(column.name)
        for sign in re.findall(r"(?<=[ (_\[])[A-Z]{3}\b(?=[)\]]|$)|[$€£¥₹]", title):
            if currency and numbers.is_foreign(sign, currency):
                raise BadInput(
                    f"{table.source}, row {table.header.line.number}: the column {quoted(title)} "
                    f"is not in {currency}. Convert it, or change the desk's currency."
                )
    cells = dict.fromkeys(table.cell(row, c.name) for row in table.rows for c in columns)
    written = {cell: numbers.take_apart(cell) for cell in cells if isinstance(cell, str)}
    mark = _decimal_mark(table, list(filter(None, written.values())), currency)

    def value(cell: Cell) -> Decimal:
        if isinstance(cell, Decimal):
            return numbers.check_size(cell, currency)
        if SPREADSHEET_ERROR.fullmatch(str(cell)):
            raise BadCell(MEND_THE_FORMULA)
        if not (amount := written.get(str(cell))):
            raise BadCell("is not an amount. Write it like 1234.50 or -80")
        if currency and numbers.is_foreign(amount.currency_sign, currency):
            raise BadCell(f"is not in {currency}. Convert it, or change the desk's currency")
        return numbers.check_size(numbers.value_of(amount, mark), currency)

    for row in table.hints.witness.track(table.rows, "Reading amounts", len(table.rows)):
        for column in columns:
            cell = table.cell(row, column.name)
            try:
                row.values[column.name] = None if _is_blank(cell, column) else value(cell)
            except BadCell as problem:
                raise table.error(row, column.name, problem) from None


def _decimal_mark(
    table: Table, amounts: list[numbers.WrittenAmount], currency: str | None
) -> str | None:
    mark = numbers.MARKS.get(table.hints.decimal or "") or numbers.proven_mark(amounts)
    if not mark and any(numbers.EITHER_WAY.fullmatch(amount.digits) for amount in amounts):
        mark = numbers.MARKS.get(table.recall("decimal") or "")
        mark = mark or numbers.customary_mark(amounts, table.grid.separator, currency)
    if mark:
        table.settled["decimal"] = "point" if mark == "." else "comma"
    return mark


def drop_subtotals(table: Table) -> None:
    core = {
        k: [c.name for c in _present(table, k) if c.required or c.stands_for] for k in ColumnType
    }

    def summed(row: Row) -> NamedAmount:
        amounts = [
            row.values[name] for name in core[ColumnType.AMOUNT] if row.values[name] is not None
        ]
        # A row with a date is a record whatever it is called, so the date stands in as its name.
        name = "".join(str(table.cell(row, name)) for name in core[ColumnType.DATE])
        name = name or " ".join(row.values[name] for name in core[ColumnType.TEXT]).strip()
        return NamedAmount(row.line.number, name, Decimal(sum(amounts)) if amounts else None)

    sums = subtotals([summed(row) for row in table.rows])
    table.rows = [row for row in table.rows if row.line.number not in sums]


def read_dates(
    table: Table, others: Collection[Cell] = (), custom: str | None = None
) -> str | None:
    """Returns the order. `others` are dates outside the rows; `custom` is the last resort."""
    columns = _present(table, ColumnType.DATE)
    found = ({table.cell(row, c.name) for row in table.rows} for c in columns)
    cells = {cell for cell in set(others).union(*found) if dates.is_date(cell)}
    order: str | None = table.hints.date_order
    year_in_doubt = not order and dates.may_start_with_year(cells)
    if not (order or year_in_doubt):
        order = dates.proven_order(cells)
    if not order and (year_in_doubt or dates.need_an_order(cells)):
        order = table.recall("date_order")
        order = order or (None if year_in_doubt else dates.customary_order(cells) or custom)
    if order:
        table.settled["date_order"] = order
    for row in table.hints.witness.track(table.rows, "Reading dates", len(table.rows)):
        for column in columns:
            cell = table.cell(row, column.name)
            try:
                if _is_blank(cell, column):
                    row.values[column.name] = None
                elif year_in_doubt and not order:
                    raise OpenCell(
                        "may start with the year",
                        "Say which comes first with --date-order ymd, dmy or mdy",
                        "date_order",
                    )
                else:
                    row.values[column.name] = dates.date_of(cell, order)
            except BadCell as problem:
                raise table.error(row, column.name, problem) from None
    return order
