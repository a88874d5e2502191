"""Statements without a header, whose columns show what they are by what they hold."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from steward.tables import numbers
from steward.tables.cells import Cell, Line, Sheet
from steward.tables.columns import HEADER_WITHIN, Column, Header, Kind
from steward.tables.dates import is_date

SAMPLE = 200
DAY_NUMBER = re.compile(r"\d{5}(?:[.,]\d+)?")


@dataclass(frozen=True, slots=True)
class Body:
    """The first records of a sheet, by column."""

    start: int
    columns: list[list[Cell]]

    @property
    def layout(self) -> str:
        """Only what every statement of a bank shares: a credit column may well be empty."""
        return f"{len(self.columns)} columns, dated at {_of_kind(self, Kind.DATE)}"


def looks_like_a_record(line: Line) -> bool:
    days = [at for at, cell in enumerate(line.cells[:50]) if cell != "" and is_date(cell)]
    sums = [at for at, cell in enumerate(line.cells[:50]) if numbers.is_amount(cell)]
    filled = len(line.cells) - line.cells.count("")
    return bool(days and sums) and len({*days, *sums}) > 1 and filled > 2


def find_body(sheet: Sheet) -> Body | None:
    """None if there are no dated records, or if some header stands over them."""
    lines = sheet.lines[: HEADER_WITHIN + SAMPLE]
    found = [at for at, line in enumerate(lines) if looks_like_a_record(line)]
    if not found:
        return None
    width = Counter(len(lines[at].cells) for at in found).most_common(1)[0][0]
    start = found[0]
    while start and any(is_date(cell) for cell in lines[start - 1].cells[:1]):
        start -= 1  # A faulty first record must fail, and not pass for a title.
    above = [cell for cell in lines[start - 1].cells if cell != ""] if start else []
    if len(above) > 2 and not any(map(numbers.is_amount, above)) and not any(map(is_date, above)):
        return None
    if start and len(above) > 2 and len(lines[start - 1].cells) == width:
        start -= 1
    rows = [lines[at].cells + [""] * width for at in found]
    return Body(start, [[row[at] for row in rows] for at in range(width)])


def infer_header(body: Body, columns: Sequence[Column], given: Mapping[str, int]) -> Header:
    """Places only what leaves no doubt. The rest is missing, for a person to give."""
    places = dict(given)

    def free(kind: Kind) -> list[int]:
        return [at for at in _of_kind(body, kind) if at not in given.values()]

    def open_names(kind: Kind) -> list[str]:
        covered = {*places, *(c.stands_for for c in columns if c.name in places)}
        return [c.name for c in columns if c.kind is kind and c.required and c.name not in covered]

    places.update(zip(open_names(Kind.DATE), free(Kind.DATE), strict=False))
    for name in open_names(Kind.AMOUNT):
        sides = [column.name for column in columns if column.stands_for == name]
        places.update(_amounts(body, free(Kind.AMOUNT), name, sides))
    places.update(_texts(body, free(Kind.TEXT), open_names(Kind.TEXT)))
    missing = [c for c in columns if c.name in open_names(c.kind)]
    titles = Line(0, [str(at + 1) for at in range(len(body.columns))])
    return Header(titles, places, missing, range(body.start, body.start))


def _of_kind(body: Body, kind: Kind) -> list[int]:
    return [at for at, cells in enumerate(body.columns) if _kind(cells) is kind]


def _kind(cells: list[Cell]) -> Kind | None:
    """By most of its cells, so that a faulty one is reported as such."""
    filled = [cell for cell in cells if cell != ""]

    def mostly(count: int) -> bool:
        return 2 * count > len(filled)

    # A reference such as 46106 would pass for one of Excel's day numbers.
    if mostly(sum(is_date(cell) and not DAY_NUMBER.fullmatch(str(cell)) for cell in filled)):
        return Kind.DATE
    if mostly(sum(map(numbers.is_amount, filled))):
        return Kind.AMOUNT
    return Kind.TEXT if mostly(sum(any(map(str.isalpha, str(c))) for c in filled)) else None


def _amounts(body: Body, found: list[int], name: str, sides: list[str]) -> dict[str, int]:
    written = [numbers.take_apart(str(cell)) for at in found for cell in body.columns[at]]
    mark = numbers.proven_mark(filter(None, written))
    values = {at: [numbers.value_or_zero(cell, mark) for cell in body.columns[at]] for at in found}

    def ends_in_a_balance(places: list[int]) -> bool:
        others = [values[at] for at in places[:-1]]
        return bool(others) and _is_running_balance(values[places[-1]], others)

    # Cheque and account numbers have neither cents nor a sign, but round amounts may not either.
    if len(found) > 1 and not ends_in_a_balance(found):
        found = [at for at in found if not all(str(c).isdecimal() for c in body.columns[at] if c)]
    if ends_in_a_balance(found):
        found = found[:-1]
    if len(found) == 1 and "" not in body.columns[found[0]]:
        beside = body.columns[found[0] - 1] if found[0] else ["x"]
        is_unsigned = all(value >= 0 for value in values[found[0]])
        after = body.columns[found[0] + 1 : found[0] + 2]
        # Unsigned beside an empty column, it is one of debit and credit, and nothing says which.
        is_a_side = is_unsigned and any(not any(cells) for cells in (beside, *after))
        return {} if is_a_side else {name: found[0]}
    if len(found) == len(sides) == 2:
        first, second = ([bool(value) for value in values[at]] for at in found)
        is_either_or = not any(map(all, zip(first, second, strict=True)))
        if is_either_or and sum(first) > sum(second):
            return dict(zip(sides, found, strict=True))
    return {}


def _is_running_balance(balances: list[Decimal], others: list[list[Decimal]]) -> bool:
    """Whether each step is some row's amount, with the newest row first or last."""
    sizes = [sum(map(abs, row)) for row in zip(*others, strict=True)]
    steps = [abs(later - earlier) for earlier, later in pairwise(balances)]
    return bool(steps) and steps in (sizes[1:], sizes[:-1])


def _texts(body: Body, found: list[int], names: list[str]) -> dict[str, int]:
    variety = {at: len(set(body.columns[at])) for at in found}
    if len(found) > len(names):  # A type or an account repeats far more than a payee does.
        found = [at for at in found if 3 * variety[at] > max(variety.values())]
    in_order = all(variety[one] >= variety[other] for one, other in pairwise(found))
    return dict(zip(names, found, strict=True)) if len(found) == len(names) and in_order else {}
