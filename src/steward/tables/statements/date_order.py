"""What settles the order of day and month in a statement, where its own dates do not."""

import re
from itertools import pairwise

from steward.tables.columns import ColumnType
from steward.tables.dates import readings
from steward.tables.statements import titles
from steward.tables.statements.balances import BalanceCheck, booked
from steward.tables.statements.sample import Sample
from steward.tables.table import Table, read_dates

_WHOLE_DATE = re.compile(r"\b\d\d?[/-]\d\d?[/-]\d{4}\b")
_PATTERN = re.compile(r"dd\W?mm|mm\W?dd", re.IGNORECASE)


def read_days(table: Table, proof: BalanceCheck) -> None:
    """Other columns of dates, and the period named above the header, are spelled the same way."""
    sample = Sample.of(table)
    others = sample.titled(titles.DATE, sample.of_kind(ColumnType.DATE))
    cells = [cell for at in others for cell in sample.filled(at)]
    cells += [str(cell) for line in table.grid.titles for cell in line.cells]
    days = {day for cell in cells for day in _WHOLE_DATE.findall(cell)}
    if not _is_in_doubt(table):
        days = set()
    read_dates(table, days, _in_title(table) or _by_balance(table, proof) or _by_custom(table))
    for row in table.rows:
        if row.values["date"] is None:
            raise table.error(row, "date", "is blank. Fill in the date, or remove the row")


def _is_in_doubt(table: Table) -> bool:
    found = [readings(table.cell(row, "date")) for row in table.rows]
    return all(each.dmy and each.mdy for each in found) and not any(each.ymd for each in found)


def _in_title(table: Table) -> str | None:
    found = _PATTERN.search(table.header.title("date"))
    return None if not found else "dmy" if found[0][0] in "dD" else "mdy"


def _by_balance(table: Table, proof: BalanceCheck) -> str | None:
    """A running balance shows which row came first, and time does not run backwards."""
    if proof.balance is None:
        return None
    rows = booked(table)[:: -1 if proof.is_newest_first else 1]
    found = [readings(table.cell(row, "date")) for row in rows]
    fitting = [
        order
        for order in ("dmy", "mdy")
        if all(days := [getattr(each, order) for each in found])
        and all(earlier <= later for earlier, later in pairwise(days))
    ]
    return fitting[0] if len(fitting) == 1 else None


def _by_custom(table: Table) -> str | None:
    """A bank that writes a decimal comma, and not in English, puts the day first."""
    sums = (name for name in ("amount", "debit", "credit") if table.has(name))
    is_english = re.search(
        r"amount|debit|flow|value", " ".join(map(table.header.title, sums)), re.I
    )
    is_abroad = table.header.is_in_file and not is_english
    return "dmy" if is_abroad and table.settled.get("decimal") == "comma" else None
