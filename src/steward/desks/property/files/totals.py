"""Ties what was read out to the file's own totals, and finds the day that it is true for."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate

from steward.desks.property.files.roll_structure import Outline
from steward.tables import Row, Table, numbers
from steward.tables.cells import Cell, Line
from steward.tables.dates import is_date

UNIT_COUNT = re.compile(r"(?<![\d,.])(\d{1,6}) units\b", re.IGNORECASE)
AS_OF = re.compile(r"\bas[ _-]?(?:of|at)\b(?: date)?[ :=]*", re.IGNORECASE)
EXPORTED = re.compile(r"\b(?:exported|generated|printed|run|report)(?: on| date)?[ :=]+", re.I)


def as_owed(table: Table, row: Row, column: str, amount: Decimal) -> Decimal:
    """On a tenant's account, DR is owed and CR is a credit: the reverse of a bank's."""
    side = table.side(row, column)
    return amount if not side else abs(amount) if side == "debit" else -abs(amount)


def tie_out(table: Table, outline: Outline, column: str, present: Sequence[bool]) -> None:
    """Each total must be the sum since some heading or total, of all leases or the present ones."""
    if not (outline.totals and table.has(column)):
        return
    amounts = [row.values[column] or Decimal(0) for row in table.rows]
    of_present = [amount * counts for amount, counts in zip(amounts, present, strict=True)]
    runs = [list(accumulate(each, initial=Decimal(0))) for each in (amounts, of_present)]
    starts = [{run[at]: at for at in sorted(outline.breaks, reverse=True)} for run in runs]
    mark = numbers.MARKS.get(table.settled.get("decimal", "point"))
    previous = 0
    for above, line in outline.totals:
        row = Row(line, {})
        if numbers.is_amount(cell := table.cell(row, column)):
            total = as_owed(table, row, column, round(numbers.value_or_zero(cell, mark), 3))
            since = [
                start.get(run[above] - total, above)
                for run, start in zip(runs, starts, strict=True)
            ]
            only_counts = str(cell) == str(above)
            if min(since) >= above and not only_counts and (total or above):
                ours = runs[0][above] - runs[0][previous if previous < above else 0]
                raise table.error(
                    row,
                    column,
                    f"is not the total of the rows above it, which is {ours:,.2f}. Export the "
                    "report again, or remove this row if you changed the others on purpose",
                )
        previous = above


def miscount(outline: Outline, units: int) -> list[str]:
    """A remark if the last line counts other units than were read."""
    last = [line for above, line in outline.totals if above == len(outline.entries)][-1:]
    counts = [UNIT_COUNT.search(" ".join(map(str, line.cells))[:300]) for line in last]
    is_whole = len(outline.totals) == 1 or len({e.building for e in outline.entries}) == 1
    return [
        f"The file counts {count[1]} units, and has rows for {units}."
        for count in counts
        if count and is_whole and int(count[1]) != units
    ]


def stated_day(titles: Sequence[Line], label: re.Pattern[str]) -> tuple[Line, Cell] | None:
    """The date that follows this label in a title row."""
    for line in titles:
        text = " ".join(str(cell)[:200] for cell in line.cells[:30] if cell != "")
        if match := label.search(text):
            words = text[match.end() :].split()
            for length in (4, 3, 1):
                if is_date(day := " ".join(words[:length]).strip(",;)")):
                    return line, day
    return None
