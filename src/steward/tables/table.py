"""Reading a file into typed rows."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

from steward.core.errors import BadInput
from steward.tables import dates, numbers
from steward.tables.cells import BadCell, Cell, Line, Sheet, quoted
from steward.tables.columns import (
    Column,
    Header,
    Kind,
    doubled_title,
    find_header,
    mistyped_title,
    squeezed,
)
from steward.tables.furniture import Furniture, subtotals
from steward.tables.hints import Hints
from steward.tables.sheets import read_sheets

T = TypeVar("T")

SPLIT_AMOUNT = re.compile(r"\D{0,4}\d+,(?:\d\d|\d{3}\.\d+)\D{0,4}")
SPREADSHEET_ERROR = re.compile(r"#(?:REF!|N/A|VALUE!|DIV/0!|NAME\?|NUM!|##+)")


@dataclass(frozen=True, slots=True)
class Row:
    line: Line
    values: dict[str, Any]
    """By column name. A blank is None, or "" for text; a column that the file lacks is absent."""


@dataclass(frozen=True, slots=True)
class Table:
    source: str
    header: Header
    rows: list[Row]

    def has(self, column: str) -> bool:
        return column in self.header.places

    def cell(self, row: Row, column: str) -> Cell:
        return row.line.cells[self.header.places[column]]

    def side(self, row: Row, column: str) -> str:
        """`debit` or `credit` where an amount is marked DR or CR, else empty."""
        text = str(self.cell(row, column))
        written = numbers.take_apart(text) if numbers.SIDE.search(text) else None
        return written.side if written else ""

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

    def error(self, row: Row, column: str, problem: str) -> BadInput:
        """`problem` goes on from the value and ends with the cure: "is negative. Write 0"."""
        cell = self.cell(row, column)
        return BadInput(
            f"{self.source}, row {row.line.number}, column {quoted(self.header.title(column))}: "
            f"{quoted(cell) if cell != '' else 'the cell'} {problem}."
        )


def read_table(path: Path, columns: Sequence[Column], currency: str | None, hints: Hints) -> Table:
    """Return every record, or raise BadInput. Without a currency, amounts may be in any one."""
    sheet, header = _choose_sheet(path, columns)
    source = f"{path}, sheet {quoted(sheet.name)}" if sheet.name else str(path)
    _check_header(source, header, columns)
    present = [column for column in columns if column.name in header.places]
    table = Table(source, header, [Row(line, {}) for line in _records(sheet, header, columns)])
    names = {kind: [c.name for c in present if c.kind is kind] for kind in Kind}
    _check_widths(table, sheet.separator, names[Kind.AMOUNT])
    _read_texts(table, names[Kind.TEXT])
    _read_amounts(table, names[Kind.AMOUNT], sheet.separator, currency, hints)
    table = _without_subtotals(table, present)
    _read_dates(table, names[Kind.DATE], hints)
    return table


def _choose_sheet(path: Path, columns: Sequence[Column]) -> tuple[Sheet, Header]:
    sheets = read_sheets(path, fit=lambda sheet: find_header(sheet, columns).fit)
    found = [(sheet, find_header(sheet, columns)) for sheet in sheets if sheet.lines]
    if not found:
        raise BadInput(f"{path} is empty. It needs a header row and a row for each record.")
    complete = [quoted(sheet.name) for sheet, header in found if not header.missing]
    if len(complete) > 1:
        raise BadInput(
            f"{path}: the sheets {complete[0]} and {complete[1]} both hold such a table. "
            "Save each as a file of its own."
        )
    return max(found, key=lambda pair: pair[1].fit)


def _check_header(source: str, header: Header, columns: Sequence[Column]) -> None:
    place = f"{source}, row {header.line.number}"
    if header.missing:
        missing = " or ".join(quoted(column.name) for column in header.missing)
        seen = ", ".join(quoted(cell) for cell in header.line.cells[:12] if cell != "")
        needed = ", ".join(column.name for column in columns if column.required)
        raise BadInput(
            f"{place}: no column is headed {missing}; found {seen}. "
            f"The file needs a header row with: {needed}."
        )
    if title := doubled_title(header):
        raise BadInput(f"{place}: two columns are headed {quoted(title)}. Rename or remove one.")
    if typo := mistyped_title(header, columns):
        raise BadInput(
            f"{place}: the header {quoted(typo[0])} looks like a typo of {quoted(typo[1].name)}. "
            "Correct it, or rename the column if it means something else."
        )


def _records(sheet: Sheet, header: Header, columns: Sequence[Column]) -> list[Line]:
    start = sheet.lines.index(header.line)
    furniture = Furniture(header, columns, titles=sheet.lines[:start])
    body = sheet.lines[start + 1 :]
    for line in body:
        line.cells.extend([""] * (len(header.line.cells) - len(line.cells)))
    return [line for line in body if not furniture.includes(line)]


def _check_widths(table: Table, separator: str, amounts: list[str]) -> None:
    """A separator inside an unquoted value pushes the rest of its row into the wrong columns."""
    if not separator:
        return
    titles = table.header.line.cells
    titled = max(at for at, title in enumerate(titles) if title != "") + 1
    places = [table.header.places[name] for name in amounts]
    for row in table.rows:
        number, cells = row.line
        if len(cells) <= titled:
            continue
        extra = [cell for cell in cells[len(titles) :] if cell != ""]
        if separator == "," and (len(cells) > len(titles) or any(cells[titled:])):
            pairs = (f"{cells[at]},{cells[at + 1]}" for at in places)
            extra = [*filter(SPLIT_AMOUNT.fullmatch, pairs), *extra]
        if extra:
            raise BadInput(
                f"{table.source}, row {number}: {len(cells)} cells under {titled} headers, at "
                f"{quoted(extra[0])}. Put quotation marks around a value with {separator!r} in it."
            )


def _read_texts(table: Table, names: list[str]) -> None:
    for name in names:
        at = table.header.places[name]
        for row in table.rows:
            row.values[name] = text = " ".join(str(row.line.cells[at]).split())
            if SPREADSHEET_ERROR.fullmatch(text):
                raise table.error(row, name, "is a spreadsheet's error. Mend the formula")


def _read_amounts(
    table: Table, names: list[str], separator: str, currency: str | None, hints: Hints
) -> None:
    for name in names:
        title = table.header.title(name)
        for sign in re.findall(r"(?<=[ (_\[])[A-Z]{3}\b(?=[)\]]|$)|[$€£¥₹]", title):
            if currency and numbers.is_foreign(sign, currency):
                raise BadInput(
                    f"{table.source}, row {table.header.line.number}: the column {quoted(title)} "
                    f"is not in {currency}. Convert it, or change the desk's currency."
                )
    cells = dict.fromkeys(table.cell(row, name) for row in table.rows for name in names)
    written = {cell: numbers.take_apart(cell) for cell in cells if isinstance(cell, str)}
    mark = numbers.MARKS.get(hints.decimal or "") or numbers.decimal_mark(
        filter(None, written.values()), separator, currency
    )

    def value(cell: Cell) -> Decimal:
        if isinstance(cell, Decimal):
            return numbers.check_size(cell, currency)
        if not (amount := written.get(str(cell))):
            raise BadCell("is not an amount. Write it like 1234.50 or -80")
        if currency and numbers.is_foreign(amount.currency_sign, currency):
            raise BadCell(f"is not in {currency}. Convert it, or change the desk's currency")
        return numbers.check_size(numbers.value_of(amount, mark), currency)

    for row in table.rows:
        for name in names:
            cell = table.cell(row, name)
            try:
                row.values[name] = None if cell == "" else value(cell)
            except BadCell as problem:
                raise table.error(row, name, str(problem)) from None


def _without_subtotals(table: Table, columns: Sequence[Column]) -> Table:
    core = {
        kind: [c.name for c in columns if c.kind is kind and (c.required or c.stands_for)]
        for kind in Kind
    }

    def name_and_amount(row: Row) -> tuple[str, Decimal]:
        amount = Decimal(sum(row.values[name] or 0 for name in core[Kind.AMOUNT]))
        # A row with a date is a record whatever it is called, so the date stands in as its name.
        name = "".join(str(table.cell(row, name)) for name in core[Kind.DATE])
        return name or " ".join(row.values[name] for name in core[Kind.TEXT]), amount

    sums = subtotals([name_and_amount(row) for row in table.rows])
    return replace(table, rows=[row for at, row in enumerate(table.rows) if at not in sums])


def _read_dates(table: Table, names: list[str], hints: Hints) -> None:
    cells = {table.cell(row, name) for row in table.rows for name in names} - {""}
    order = hints.date_order or dates.date_order(cells)
    year_in_doubt = not hints.date_order and dates.may_start_with_year(cells)
    for row in table.rows:
        for name in names:
            cell = table.cell(row, name)
            try:
                if year_in_doubt and cell != "":
                    raise BadCell(
                        "may start with the year. Write years in full, or pass --date-order "
                        "if the year is last"
                    )
                row.values[name] = None if cell == "" else dates.date_of(cell, order)
            except BadCell as problem:
                raise table.error(row, name, str(problem)) from None
