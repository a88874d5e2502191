"""Bank statements, whose columns show what they are as much by their values as by their titles.

The stages: `column_roles` (which column is which, from a `sample` and the `titles`), `rows` (which
lines are transactions), `balances` (what the statement's own sums prove), `signs` with
`directions`, `fees` and `payees`.
"""

from collections.abc import Sequence
from pathlib import Path

from steward.language.currencies import decimals
from steward.tables.columns import Column
from steward.tables.grid import open_grid
from steward.tables.hints import Hints
from steward.tables.numbers import is_foreign
from steward.tables.statements import rows
from steward.tables.statements.balances import check_against, find_proof
from steward.tables.statements.column_roles import find_columns
from steward.tables.statements.date_order import read_days
from steward.tables.statements.fees import with_fees
from steward.tables.statements.payees import name_payees, name_the_other_party
from steward.tables.statements.signs import signed_amounts
from steward.tables.statements.statuses import read_statuses
from steward.tables.statements.titles import COLUMNS
from steward.tables.table import Table, drop_subtotals, read_values

__all__ = ["read_statement"]


def read_statement(
    path: Path, more: Sequence[Column], currency: str | None, hints: Hints, *, past: bool
) -> Table:
    """Each row has a `date`, a `payee` and an `amount` with spending negative.

    A `past` file whose amounts all have one sign is spending.
    """
    grid = open_grid(path, (*COLUMNS, *more), hints, find_columns)
    lines, pending, undated = rows.transaction_lines(grid, hints.witness)
    table = read_values(grid, lines, currency, hints)
    if undated:
        table.notes.append(f"Left out as pending, with no date yet: {rows.numbered(undated)}.")
    drop_subtotals(table)
    for row in table.rows:
        if currency and is_foreign(row.values.get("currency", ""), currency):
            raise table.error(row, "currency", f"is not {currency}. Convert or remove the row")
    read_statuses(table, pending)
    name_payees(table)
    rows.drop_turnovers(table)
    proof = find_proof(table)
    read_days(table, proof)
    amounts = with_fees(table, signed_amounts(table, proof, past=past), proof)
    for row, amount in zip(table.rows, amounts, strict=True):
        row.values["amount"] = round(amount, decimals(currency)) if currency else amount
    check_against(table, proof)
    name_the_other_party(table)
    return table
