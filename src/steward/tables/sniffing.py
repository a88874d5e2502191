"""A first look at a file, before it is known which records it holds."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from steward.core.files.states import KINDS, Holding
from steward.tables.cells import Line, Worksheet
from steward.tables.columns import HEADER_WITHIN, Column, Header, find_header, squeezed
from steward.tables.dates import is_date
from steward.tables.grid import layout_of
from steward.tables.hints import Hints
from steward.tables.numbers import is_amount
from steward.tables.sheets import read_sheets

MOST_SHEETS = 20

_OF_A_BILL = re.compile(
    r"invoice|^inv(?:no|num\w*)?$|^qty|quantity|unit(?:price|cost)|^hours|^hrs|^labou?r|^materials?$"
    r"|workorder|^wo(?:no|number)?$|^sku|^order(?:id|no|number)|^linetotal|^subtotal"
)
_OPENS_A_BILL = re.compile(r"invoice|estimate|quote|quotation|billto|receipt(?!s)|purchaseorder")


def sheets_of(path: Path, layouts: Sequence[Sequence[Column]], hints: Hints) -> list[Worksheet]:
    """Text is split at the separator under which one of `layouts` fits best."""

    def fit(sheet: Worksheet) -> tuple[int, ...]:
        named = max(len(find_header(sheet, columns, {}).places) for columns in layouts)
        return named if named > 1 else 0, _usual_width(sheet)

    return [sheet for sheet in read_sheets(path, fit, hints) if sheet.lines][:MOST_SHEETS]


def likely_header(sheet: Worksheet) -> Line | None:
    """The first row of words alone that is as wide as the table."""
    width = _usual_width(sheet)
    for line in sheet.lines[:HEADER_WITHIN] if width > 1 else ():
        filled = [cell for cell in line.cells if cell != ""]
        is_wide = len(filled) >= max(2, width / 2)
        if is_wide and not any(is_amount(cell) or is_date(cell) for cell in filled):
            return line
    return None


def as_answered(sheet: Worksheet, hints: Hints, layout: str = "") -> Holding | None:
    """What a person has said that a file with one of these rows for its header holds."""
    for one in (layout, *map(layout_of, sheet.lines[:HEADER_WITHIN] if hints.earlier else ())):
        if KINDS in (answers := hints.earlier.get(one, {})):
            return Holding(one, tuple(answers[KINDS]))
    return None


def is_a_bill(sheet: Worksheet, header: Header) -> bool:
    """An invoice, an order or a list of work also has units, dates and amounts."""
    above = (line.cells[:8] for line in sheet.lines[: header.span.start][:10])
    return any(_OF_A_BILL.search(squeezed(cell)) for cell in header.line.cells) or any(
        _OPENS_A_BILL.match(squeezed(cell)) for cells in above for cell in cells
    )


def joined(found: Sequence[tuple[Worksheet, Holding]], order: Sequence[str]) -> Holding | None:
    """The holding of a whole file. Sheets that are in doubt count only if no other is sure."""
    sure = [(sheet, holding) for sheet, holding in found if holding.kinds]
    if not (meant := sure or found[:1]):
        return None
    counts = Counter(kind for _, holding in sure for kind in holding.kinds)
    # Where two sheets hold one kind, its reader asks which is meant.
    sheets = {
        kind: sheet.name
        for sheet, holding in sure
        for kind in holding.kinds
        if sheet.name and counts[kind] == 1
    }
    first = meant[0][1]
    kinds = tuple(kind for kind in order if kind in counts)
    return Holding(first.layout, kinds, sheets, first.question, first.exported)


def _usual_width(sheet: Worksheet) -> int:
    widths = Counter(len(line.cells) for line in sheet.lines[:HEADER_WITHIN])
    return max(widths, key=lambda width: (widths[width], width), default=0)
