"""Finds the table in a file: which sheet, and which column is which."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from steward.core.errors import BadInput
from steward.tables.cells import Line, Worksheet, quoted
from steward.tables.columns import (
    HEADER_WITHIN,
    Column,
    Header,
    doubled_title,
    find_header,
    mistyped_title,
    squeezed,
)
from steward.tables.dates import is_date
from steward.tables.hints import Hints, TableLocation, Unsettled
from steward.tables.numbers import is_amount
from steward.tables.sheets import read_sheets

_SAMPLE = 5
_SIDES = " (or debit= and credit= in place of amount=)"

Finder: TypeAlias = Callable[[Worksheet, Sequence[Column], Hints], tuple[Header, str]]
"""Gives a sheet's header, and the name of its layout."""


@dataclass(frozen=True, slots=True)
class Grid:
    """A table whose cells are not read yet."""

    source: str
    header: Header
    columns: Sequence[Column]
    titles: list[Line]
    header_lines: list[Line]
    body: list[Line]
    """Each line is at least as wide as the header."""
    separator: str
    layout: str
    """The same for every file that the same program exports."""


def named_header(sheet: Worksheet, columns: Sequence[Column], hints: Hints) -> tuple[Header, str]:
    layouts = map(layout_of, sheet.lines[:HEADER_WITHIN] if hints.earlier else [])
    seen = next((layout for layout in layouts if layout in hints.earlier), "")
    header = find_header(sheet, columns, given_columns(hints, seen))
    return header, layout_of(sheet.lines[header.span.start]) if sheet.lines else ""


def given_columns(hints: Hints, layout: str) -> Mapping[str, str]:
    return hints.column or hints.earlier.get(layout, {}).get("column", {})


def layout_of(line: Line) -> str:
    titles = ",".join(filter(None, map(squeezed, line.cells)))
    return hashlib.sha256(titles.encode()).hexdigest()[:16]


def looks_like_a_record(line: Line) -> bool:
    days = [at for at, cell in enumerate(line.cells[:50]) if cell != "" and is_date(cell)]
    sums = [at for at, cell in enumerate(line.cells[:50]) if is_amount(cell)]
    filled = len(line.cells) - line.cells.count("")
    return bool(days and sums) and len({*days, *sums}) > 1 and filled > 2


def open_grid(
    path: Path, columns: Sequence[Column], hints: Hints, find: Finder = named_header
) -> Grid:
    names = [column.name for column in columns]
    if unknown := [name for name in hints.column if name not in names]:
        raise BadInput(f"--column knows no {quoted(unknown[0])}. Use one of: {', '.join(names)}.")

    def fit(sheet: Worksheet) -> tuple[int, ...]:
        header, _ = find(sheet, columns, hints)
        records = 0 if not header.missing else sum(map(looks_like_a_record, sheet.lines))
        return not header.missing, records, len(header.places), len(header.line.cells)

    everything = read_sheets(path, fit, hints)
    sheets = _named_sheets(path, everything, hints.sheet)
    found = [(sheet, *find(sheet, columns, hints)) for sheet in sheets]
    sheet, header, layout = max(found, key=lambda each: each[1].fit)
    filled = [one.name for one in everything if one.name and one.lines]
    sample, given = sheet.lines[header.span.stop :][:_SAMPLE], given_columns(hints, layout)
    hints.witness.saw_header(TableLocation(filled, sheet.name, header, columns, given, sample))
    rivals = [s for s, h, _ in found if not h.missing and h.fit[:3] == header.fit[:3]]
    if len(rivals) > 1:
        raise Unsettled(
            f"{path}: the sheets {quoted(rivals[0].name)} and {quoted(rivals[1].name)} both hold "
            "such a table",
            "Say which with --sheet NAME",
            "sheet",
        )
    source = f"{path}, sheet {quoted(sheet.name)}" if sheet.name else str(path)
    if header.is_in_file:
        _check_header(source, header, columns, hints)
    else:
        _check_inferred(source, header, sheet.lines[header.span.stop], hints)
    start, stop = header.span.start, header.span.stop
    titles, heads, body = sheet.lines[:start], sheet.lines[start:stop], sheet.lines[stop:]
    for line in body:
        line.cells.extend([""] * (len(header.line.cells) - len(line.cells)))
    return Grid(source, header, columns, titles, heads, body, sheet.separator, layout)


def _named_sheets(path: Path, sheets: list[Worksheet], name: str | None) -> list[Worksheet]:
    filled = [sheet for sheet in sheets if sheet.lines]
    if not filled:
        raise BadInput(f"{path} is empty. It needs a header row and a row for each record.")
    if name is None:
        return filled
    if named := [sheet for sheet in filled if sheet.name.casefold() == name.casefold()]:
        return named
    known = ", ".join(quoted(sheet.name) for sheet in filled[:12] if sheet.name)
    cure = f"Name one of {known}" if known else "Leave out --sheet"
    raise BadInput(f"{path} has no filled sheet named {quoted(name)}. {cure}.")


def _check_header(source: str, header: Header, columns: Sequence[Column], hints: Hints) -> None:
    if header.missing and not header.line.number:
        raise BadInput(
            f"{source} is a bank statement, which gives no {header.missing[0].name}. "
            "Import it as transactions."
        )
    place = f"{source}, row {header.line.number}"
    seen = ", ".join(quoted(cell) for cell in header.line.cells[:12] if cell != "")
    for name, title in hints.column.items():
        if name not in header.places:
            raise Unsettled(
                f"{place}: no column is headed {quoted(title)}; found {seen}",
                "Mend --column",
                "column",
            )
    if header.missing:
        missing = " or ".join(quoted(column.name) for column in header.missing)
        needed = ", ".join(column.name for column in columns if column.required)
        name = header.missing[0].name
        raise Unsettled(
            f"{place}: no column is headed {missing}; found {seen}",
            f"The file needs a header row with: {needed}. If it uses another word, "
            f"pass --column {name}=WORD{_SIDES if name == 'amount' else ''}",
            "column",
        )
    if doubled := doubled_title(header, columns):
        raise BadInput(f"{place}: two columns are headed {quoted(doubled)}. Rename or remove one.")
    if typo := mistyped_title(header, columns):
        raise BadInput(
            f"{place}: the header {quoted(typo[0])} looks like a typo of {quoted(typo[1].name)}. "
            "Correct it, or rename the column if it means something else."
        )


def _check_inferred(source: str, header: Header, first: Line, hints: Hints) -> None:
    unplaced = [name for name in hints.column if name not in header.places]
    if names := unplaced or [column.name for column in header.missing]:
        cells = ", ".join(f"{at} {quoted(cell)}" for at, cell in enumerate(first.cells[:12], 1))
        options = " ".join(f"--column {name}=NUMBER" for name in names)
        sides = _SIDES if "amount" in names else ""
        raise Unsettled(
            f"{source} has no header, and does not show which column is the {' or '.join(names)}. "
            f"Row {first.number} has {cells}",
            f"Say which with {options}{sides}",
            "column",
        )
