"""Amounts in two columns, one for what went out and one for what came in."""

from decimal import Decimal

from steward.tables.cells import OpenCell, quoted
from steward.tables.hints import Unsettled
from steward.tables.numbers import value_or_zero
from steward.tables.statements.balances import BalanceCheck
from steward.tables.table import Row, Table


def which_sign(problem: str) -> OpenCell:
    cure = "Say which sign is spending with --spending positive or --spending negative"
    return OpenCell(problem, cure, "spending")


def from_two_columns(table: Table, proof: BalanceCheck) -> list[Decimal]:
    """Banks differ on the sign inside each column; the rarer sign in one is a reversal."""
    sides = {name: way for name, way in (("debit", -1), ("credit", 1)) if table.has(name)}
    weights = {name: way * _usual_sign(table, name, proof) for name, way in sides.items()}
    first, amounts = next(iter(weights)), []
    if len(weights) == 1:
        _check_for_the_other_side(table, first)
    for row in table.rows:
        if all(row.values[name] is None for name in weights):
            raise table.error(row, first, "is blank. Fill in the amount, or remove the row")
        parts = [row.values[name] * weight for name, weight in weights.items() if row.values[name]]
        if len(parts) > 1:
            raise table.error(row, first, "has a credit beside it. Keep one of the two")
        amounts.append(sum(parts, Decimal(0)))
    return amounts


def _usual_sign(table: Table, side: str, proof: BalanceCheck) -> int:
    filled = [row for row in table.rows if row.values[side]]
    negative = [row for row in filled if row.values[side] < 0]
    if side == "credit" or not negative or 2 * len(negative) != len(filled):
        return -1 if 2 * len(negative) > len(filled) else 1
    for row in filled:
        if abs(step := proof.steps.get(row.line.number, 0)) == abs(row.values[side]):
            return -1 if step == row.values[side] else 1
    if not (spending := table.hints.spending or table.recall("spending")):
        raise table.error(
            negative[0], side, which_sign("is negative, and as many others are positive")
        )
    table.settled["spending"] = spending
    return -1 if spending == "negative" else 1


def _check_for_the_other_side(table: Table, side: str) -> None:
    """Under a header that we do not know, it would be lost, and its rows read as zero."""
    titles, claimed = table.header.line.cells, table.header.places.values()
    for at, title in enumerate(titles):
        empty = (row for row in table.rows if at not in claimed and not row.values[side])
        row = next((row for row in empty if _holds_a_sum(row, at)), None)
        if row and not any(_holds_a_sum(other, at) for other in table.rows if other.values[side]):
            name = "credit" if side == "debit" else "debit"
            raise Unsettled(
                f"{table.place(row, side)} gives no amount, but {quoted(title)} does",
                f"To read that, pass --column {name}={quoted(title)}",
                "column",
                (name, str(title)),
            )


def _holds_a_sum(row: Row, at: int) -> bool:
    return any(value_or_zero(row.line.cells[at], mark) for mark in ".,")
