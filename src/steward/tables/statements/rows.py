"""Which lines of a statement are transactions, and which belong to the one above."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from steward.tables.cells import Line
from steward.tables.columns import ColumnType, squeezed
from steward.tables.dates import is_date
from steward.tables.grid import Grid, looks_like_a_record
from steward.tables.hints import ReadObserver
from steward.tables.non_data_rows import BALANCE, NOTE, ONLY_TOTAL, SAYS_TOTAL, SUMMARY, NonDataRows
from steward.tables.statements import titles
from steward.tables.statements.payees import NEXT_LINE, is_a_kind
from steward.tables.statements.sample import SIZE, Sample
from steward.tables.statements.statuses import STATUSES
from steward.tables.table import Row, Table

_TURNOVER = re.compile(
    r"(?:(?:debit|credit) )?turnover|apgrozījums|apyvarta|käive|оборот\w*", re.IGNORECASE
)
_SOME_BALANCE = re.compile(r"(?:\w+ )?\w*(?:saldo|atlikums|likutis|остаток)", re.IGNORECASE)
_DASH = re.compile(r" - |: ")
_MOST_TURNOVERS = 6
_MOST_NUMBERS = 10


class Sorted(NamedTuple):
    lines: list[Line]
    pending: set[int]
    """The numbers of those whose date cell said so."""
    undated: list[Line]
    """Pending ones with no date of any kind, which are left out."""


def transaction_lines(grid: Grid, witness: ReadObserver) -> Sorted:
    places, non_data = grid.header.places, NonDataRows(grid)
    sample = Sample(grid.header, list(filter(looks_like_a_record, grid.body[:SIZE])))
    other_days = sample.titled(titles.DATE, sample.of_kind(ColumnType.DATE, but=[places["date"]]))
    balances = sample.titled(
        titles.BALANCE, sample.of_kind(ColumnType.AMOUNT, but=[*places.values()])
    )
    sums = [places[name] for name in ("amount", "debit", "credit") if name in places]
    day, payee, status = places["date"], places["payee"], places.get("status")
    lines: list[Line] = []
    undated: list[Line] = []
    pending: set[int] = set()
    more: dict[int, list[Line]] = {}
    last_number = None
    for n, line in enumerate(witness.track(grid.body, "Finding the records", len(grid.body))):
        cells = line.cells
        first, *rest = _DASH.split(str(cells[day]), maxsplit=1)
        if first[:1].isalpha() and squeezed(first) in STATUSES["pending"]:
            pending.add(line.number)
            cells[day] = "".join(rest)
        if cells[day] == "":
            cells[day] = next((cells[at] for at in other_days if is_date(cells[at])), "")
        has_a_sum = any(cells[at] != "" for at in sums)
        may_go_on = not has_a_sum and cells[day] == "" and line.number - 1 == last_number
        if may_go_on and _goes_on(line, payee) and not non_data.is_repeated(line):
            more.setdefault(len(lines) - 1, []).append(line)
            last_number = line.number
            continue
        if non_data.includes(line) or _names_a_balance(line, day, payee):
            continue
        if not has_a_sum and any(_only_repeats(grid.body, n, at) for at in balances):
            continue
        if not has_a_sum and cells[day] == cells[payee] == cells[0] == "":
            continue
        if cells[day] == "" and (line.number in pending or _says_pending(line, status)):
            undated.append(line)
            continue
        lines.append(line)
        last_number = line.number
    for at, below in more.items():
        # A lone remark under the last of many rows is the statement's, and not that row's.
        is_a_footer = len(more) == 1 and at == len(lines) - 1 > 1
        if not is_a_footer or is_a_kind(str(lines[at].cells[payee])):
            _join(lines[at], below, payee)
    return Sorted(lines, pending, undated)


def _goes_on(line: Line, payee: int) -> bool:
    text = str(line.cells[payee])
    is_furniture = NOTE.match(text) or ONLY_TOTAL.fullmatch(text) or BALANCE.fullmatch(text)
    return bool(text) and not is_furniture


def _join(line: Line, below: Sequence[Line], payee: int) -> None:
    texts = (str(each.cells[payee]) for each in (line, *below))
    line.cells[payee] = NEXT_LINE.join(texts)


def _names_a_balance(line: Line, day: int, payee: int) -> bool:
    says = BALANCE.fullmatch if line.cells[day] != "" else SUMMARY.match
    return line.cells[payee] == "" and any(says(str(cell)) for cell in line.cells)


def _only_repeats(body: Sequence[Line], n: int, balance: int) -> bool:
    """Whether a line shows the balance of a line beside it, so that nothing moved."""
    shown = [line.cells[balance] for line in body[max(n - 1, 0) : n + 2]]
    own = body[n].cells[balance]
    return own != "" and shown.count(own) > 1


def _says_pending(line: Line, status: int | None) -> bool:
    return status is not None and squeezed(line.cells[status]) in STATUSES["pending"]


def drop_turnovers(table: Table) -> None:
    """Some banks end with a dated row for all that went out, and one for all that came in.

    Such a row names no payee. A shop may be called Total, so that word needs the arithmetic, and
    a word that we do not know needs it for both rows.
    """
    ends = table.rows[:1] + table.rows[1:][-_MOST_TURNOVERS:]
    nameless = [row for row in ends if table.cell(row, "payee") == ""]
    labels = Counter(row.values["payee"] for row in nameless)
    gone = {row.line.number for row in nameless if _SOME_BALANCE.fullmatch(row.values["payee"])}
    for label, count in labels.items():
        its = [row for row in nameless if row.values["payee"] == label]
        numbers = {row.line.number for row in its}
        rest = [row for row in table.rows if row.line.number not in numbers | gone]
        adds_up = sum(map(size_of, its)) == sum(map(size_of, rest))
        is_a_pair = count == 2 and len(rest) > 2
        if _TURNOVER.fullmatch(label) or (adds_up and (is_a_pair or SAYS_TOTAL.search(label))):
            gone |= numbers
    table.rows = [row for row in table.rows if row.line.number not in gone]


def size_of(row: Row) -> Decimal:
    """How much it moved, whichever way."""
    values = row.values
    if "amount" in values and not ("debit" in values and "credit" in values):
        return Decimal(abs(values["amount"] or 0))
    return Decimal(abs(values.get("debit") or 0) + abs(values.get("credit") or 0))


def numbered(lines: Sequence[Line]) -> str:
    shown = ", ".join(str(line.number) for line in lines[:_MOST_NUMBERS])
    others = f" and {len(lines) - _MOST_NUMBERS} more" if len(lines) > _MOST_NUMBERS else ""
    return f"{'rows' if len(lines) > 1 else 'row'} {shown}{others}"
