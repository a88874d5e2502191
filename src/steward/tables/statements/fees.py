"""A fee in a column of its own, which some banks have taken out of the amount and some have not."""

from collections.abc import Sequence
from decimal import Decimal

from steward.tables.cells import BadCell, quoted
from steward.tables.hints import Unsettled
from steward.tables.numbers import check_size, is_amount
from steward.tables.statements.balances import BalanceCheck, figure, spare_figures
from steward.tables.statements.sample import Sample, most
from steward.tables.table import Table

_INCLUSIVE = ("net", "total")


def with_fees(table: Table, amounts: list[Decimal], proof: BalanceCheck) -> list[Decimal]:
    """What each row did to the account. A balance can show a fee under any title."""
    titled = table.header.places.get("fee")
    spare = spare_figures(table, Sample.of(table)) if titled is not None or proof.steps else []
    unexplained = any(
        abs(proof.steps.get(row.line.number, amount)) != abs(amount)
        for row, amount in zip(table.rows, amounts, strict=True)
    )
    for at in dict.fromkeys(
        [*([] if titled is None else [titled]), *(spare if unexplained else [])]
    ):
        fees = [figure(table, row.line.cells[at]) for row in table.rows]
        if not any(fees):
            continue
        way = _by_balance(table, amounts, fees, proof)
        if way is None and at == titled:
            way = _otherwise(table, amounts, fees, proof, [n for n in spare if n != at])
        if way:
            table.header.places["fee"] = at
            _check(table, fees)
            return [amount + way * fee for amount, fee in zip(amounts, fees, strict=True)]
    return amounts


def _by_balance(
    table: Table, amounts: Sequence[Decimal], fees: Sequence[Decimal], proof: BalanceCheck
) -> int | None:
    shown = [
        (abs(proof.steps[row.line.number]), amount, fee)
        for row, amount, fee in zip(table.rows, amounts, fees, strict=True)
        if fee and row.line.number in proof.steps
    ]
    usual = _usual_way(fees)
    for way in (0, usual, -usual):
        if most(sum(step == abs(amount + way * fee) for step, amount, fee in shown), len(shown)):
            return way
    return None


def _usual_way(fees: Sequence[Decimal]) -> int:
    """Most fees are charged, and few refunded."""
    return 1 if most(sum(fee < 0 for fee in fees), sum(map(bool, fees))) else -1


def _otherwise(
    table: Table, amounts: list[Decimal], fees: list[Decimal], proof: BalanceCheck, spare: list[int]
) -> int:
    way = _usual_way(fees)
    net = [amount + way * fee for amount, fee in zip(amounts, fees, strict=True)]
    if table.is_given("fee") or any(fee and not a for a, fee in zip(amounts, fees, strict=True)):
        return way
    for at in spare:  # It may be a column of net amounts, or the balance of a new account.
        others = [figure(table, row.line.cells[at]) for row in table.rows]
        if list(map(abs, others)) == list(map(abs, net)):
            return way
    if proof.change is not None and abs(proof.change) in (abs(sum(net)), abs(sum(amounts))):
        return way if abs(proof.change) == abs(sum(net)) else 0
    title = table.header.title("amount").lower() if table.has("amount") else ""
    if any(word in title for word in _INCLUSIVE):
        return 0
    row = next(row for row, fee in zip(table.rows, fees, strict=True) if fee)
    heading = table.header.title("fee")
    raise Unsettled(
        f"{table.place(row, 'fee')} may or may not be part of the amount, and no balance shows "
        "which",
        f"If it comes on top, pass --column fee={quoted(heading)}. If not, remove the column",
        "column",
        ("fee", heading),
    )


def _check(table: Table, fees: Sequence[Decimal]) -> None:
    for row, fee in zip(table.rows, fees, strict=True):
        cell = table.cell(row, "fee")
        if (
            not fee
            and cell != ""
            and (not is_amount(cell) or any(d in str(cell) for d in "123456789"))
        ):
            raise table.error(row, "fee", "is not an amount. Write it like 4.50")
        try:
            check_size(fee, table.currency)
        except BadCell as problem:
            raise table.error(row, "fee", problem) from None
