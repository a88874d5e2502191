"""What a statement's own sums prove: its running balance, or its opening and closing figures."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import product

from steward.tables import numbers
from steward.tables.cells import Cell, Line
from steward.tables.columns import ColumnType
from steward.tables.dates import readings
from steward.tables.non_data_rows import BALANCE, CLOSING, ONLY_TOTAL, OPENING
from steward.tables.statements import titles
from steward.tables.statements.rows import numbered, size_of
from steward.tables.statements.sample import SIZE, Sample, most
from steward.tables.table import Row, Table

_MOST_COLUMNS = 8


@dataclass(frozen=True, slots=True)
class BalanceCheck:
    steps: Mapping[int, Decimal]
    """By row number, how the balance changed with that row, where the file shows it."""
    change: Decimal | None
    """The closing balance less the opening one, or else the one total below the rows."""
    balance: int | None = None
    """The place of the running balance."""
    is_newest_first: bool = False


def find_proof(table: Table) -> BalanceCheck:
    sample, read = Sample.of(table), {row.line.number for row in table.rows}
    skipped = [line for line in table.grid.body if line.number not in read]
    change = _stated_change(table, skipped)
    spare = spare_figures(table, sample)
    rows = booked(table)
    found = []
    for at, backwards in product(spare, (False, True)):
        steps = _steps(table, rows[:SIZE], skipped, at, backwards)
        fees = [n for n in spare if n != at]
        fitting = sum(_fits(table, row, steps.get(row.line.number), fees) for row in rows[:SIZE])
        is_titled = bool(titles.BALANCE.search(sample.titles[at]))
        # Under another title, one step that fits may be chance.
        least = 1 if is_titled or not table.header.is_in_file else 2
        is_a_copy = all(abs(figure(table, r.line.cells[at])) == size_of(r) for r in rows[:SIZE])
        if (
            fitting >= least
            and most(fitting + is_titled, len(steps))
            and (is_titled or not is_a_copy)
        ):
            found.append(((fitting, backwards == _falls_in_time(table), is_titled), at, backwards))
    if not found:
        return BalanceCheck({}, change)
    _, at, backwards = max(found)
    table.header.places["balance"] = at
    return BalanceCheck(_steps(table, rows, skipped, at, backwards), change, at, backwards)


def booked(table: Table) -> list[Row]:
    return [row for row in table.rows if row.values.get("status") not in ("pending", "deleted")]


def spare_figures(table: Table, sample: Sample) -> list[int]:
    """The columns of figures that may be a balance or a fee, those with such a title first."""
    places = table.header.places
    spare = sample.of_kind(
        ColumnType.AMOUNT, but=[at for name, at in places.items() if name != "fee"]
    )
    titled = sample.titled(titles.BALANCE, spare) + [n for n in spare if n == places.get("fee")]
    return list(dict.fromkeys(titled + spare))[:_MOST_COLUMNS]


def figure(table: Table, cell: Cell) -> Decimal:
    return numbers.value_or_zero(cell, numbers.MARKS.get(table.settled.get("decimal", "")))


def _steps(
    table: Table, rows: Sequence[Row], skipped: Sequence[Line], at: int, backwards: bool
) -> dict[int, Decimal]:
    """A row has a step if it and the line before it in time both show a balance."""
    marks = [line for line in skipped if _is_named(line, BALANCE) and line.cells[at] != ""]
    lines = sorted([*(row.line for row in rows), *marks], key=lambda line: line.number)
    steps, before = {}, None
    for line in reversed(lines) if backwards else lines:
        balance = figure(table, line.cells[at]) if line.cells[at] != "" else None
        if balance is not None and before is not None:
            steps[line.number] = balance - before
        before = balance
    for line in marks:
        steps.pop(line.number, None)
    return steps


def _fits(table: Table, row: Row, step: Decimal | None, fees: Sequence[int]) -> bool:
    if not step:
        return False
    beyond = abs(abs(step) - size_of(row))
    return not beyond or any(beyond == abs(figure(table, row.line.cells[at])) for at in fees)


def _falls_in_time(table: Table) -> bool:
    first, last = (readings(table.cell(table.rows[n], "date")) for n in (0, -1))
    return (first.dmy or first.mdy or date.min) > (last.dmy or last.mdy or date.min)


def _is_named(line: Line, name: re.Pattern[str]) -> bool:
    return any(isinstance(cell, str) and name.fullmatch(cell) for cell in line.cells)


def _stated_change(table: Table, skipped: Sequence[Line]) -> Decimal | None:
    def stated(lines: Iterable[Line], name: re.Pattern[str]) -> set[Decimal]:
        named = (line for line in lines if _is_named(line, name))
        figures = ([cell for cell in line.cells if numbers.is_amount(cell)] for line in named)
        return {figure(table, cells[0]) for cells in figures if len(cells) == 1}

    opening, closing = (stated((*table.grid.titles, *skipped), name) for name in (OPENING, CLOSING))
    if len(opening) == len(closing) == 1:
        return closing.pop() - opening.pop()
    totals = [line for line in skipped if _is_named(line, ONLY_TOTAL)]
    if len(totals) != 1 or not table.rows or totals[0].number < table.rows[-1].line.number:
        return None
    cell = totals[0].cells[table.header.places["amount"]] if table.has("amount") else ""
    return figure(table, cell) if numbers.is_amount(cell) else None


def check_against(table: Table, proof: BalanceCheck) -> None:
    """Signs and fees are settled by now, so what is left over means that rows are missing.

    People do cut rows out of a statement, and the others are right, so the file is still read.
    """
    rows = booked(table)
    if proof.balance is not None:
        if gaps := _gaps(table, rows, proof, proof.balance):
            table.notes.append(
                f"The balance does not follow from the amounts at {numbered(gaps)}. "
                "A transaction may be missing from the file, or an amount altered."
            )
    elif proof.change is not None:
        amounts = [row.values["amount"] for row in rows]
        out, in_ = (sum(abs(a) for a in amounts if (a < 0) is side) for side in (True, False))
        everything = abs(sum(row.values["amount"] for row in table.rows))
        if abs(proof.change) not in (abs(in_ - out), out, in_, out + in_, everything):
            table.notes.append(
                f"The file's own sums come to {abs(proof.change)}, and its rows to "
                f"{abs(in_ - out)}. A transaction may be missing from it, or an amount altered."
            )


def _gaps(table: Table, rows: Sequence[Row], proof: BalanceCheck, at: int) -> list[Line]:
    """Rows of one day may be in any order, so any balance of the file may be the one before."""
    stepped = [
        (row, proof.steps[row.line.number]) for row in rows if row.line.number in proof.steps
    ]
    odd = [row for row, step in stepped if abs(step) != abs(row.values["amount"])]
    if not odd or len({row.values.get("account") for row in rows}) > 1:
        return []
    # A card's balance is what is owed, and moves against the amounts.
    agreeing = sum(step == row.values["amount"] for row, step in stepped)
    way = 1 if most(agreeing, len(stepped) - len(odd)) else -1
    balances = {figure(table, line.cells[at]) for line in table.grid.body}
    starts = [
        row.line
        for row in (reversed(rows) if proof.is_newest_first else rows)
        if row.line.cells[at] != ""
        and figure(table, row.line.cells[at]) - way * row.values["amount"] not in balances
    ]
    has_an_opening = len(stepped) == len(rows)
    return starts if has_an_opening else starts[1:]
