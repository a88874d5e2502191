"""Which way the money went, in the several ways that banks say it."""

import re
from decimal import Decimal

from steward.tables.cells import quoted
from steward.tables.columns import Column, Kind, squeezed
from steward.tables.numbers import value_or_zero
from steward.tables.table import Row, Table

SIGNED_AMOUNT = (
    Column(
        "amount",
        Kind.AMOUNT,
        ("transaction amount", "amt", "net amount", "billing amount", "value", "sum", "total",
         "betrag", "umsatz", "montant", "importe", "bedrag", "importo", "valor", "belopp"),
        required=True,
    ),
    Column(
        "debit",
        Kind.AMOUNT,
        ("debits", "debit amount", "amount debit", "outflow", "withdrawal", "withdrawals",
         "withdrawal amount", "withdrawn", "money out", "paid out", "out", "spent", "charge",
         "charges", "expense", "expenses", "cost", "payment", "soll"),
        stands_for="amount",
    ),
    Column(
        "credit",
        Kind.AMOUNT,
        ("credits", "credit amount", "amount credit", "inflow", "deposit", "deposits",
         "deposit amount", "money in", "paid in", "in", "received", "income", "haben"),
        stands_for="amount",
    ),
    Column(
        "direction",
        synonyms=("debit/credit", "credit/debit", "dr/cr", "cr/dr", "d/c", "debit or credit",
                  "credit debit indicator", "af bij", "soll/haben", "transaction type", "type"),
    ),
)  # fmt: skip
"""The columns that `signed_amounts` reads."""

OUT = {"debit", "dr", "db", "d", "dbit", "withdrawal", "expense", "out", "af", "soll", "s"}
IN = {"credit", "cr", "c", "crdt", "deposit", "income", "in", "bij", "haben", "h"}
# Headers of the card issuers that show purchases as positive.
CARD_TITLES = {"cardmember", "appearsonyourstatementas", "extendeddetails", "purchasedby"}
WHICH_SIGN = "Say which sign is spending with --spending positive or --spending negative"
CARD_PAYMENT = re.compile(r"payment\W+(?:received\W+)?thank you|payment received", re.IGNORECASE)
INCOME = re.compile(
    r"payroll|salary|wage|paycheck|deposit|\bdep\b|refund|return|reversal|interest|dividend|"
    r"transfer|xfer|reimburs|rebate|cash ?back|credit|income|pension|bonus|payment|\bfrom\b",
    re.IGNORECASE,
)


def signed_amounts(table: Table, payees: list[str], *, past: bool) -> list[Decimal]:
    """Each row's amount with spending negative. A `past` file of one sign is all spending."""
    has_sides = table.has("debit") and table.has("credit")
    if has_sides or not table.has("amount"):
        return _from_two_columns(table)
    for row in table.rows:
        if row.values["amount"] is None:
            raise table.error(row, "amount", "is blank. Fill in the amount, or remove the row")
    amounts: list[Decimal] = [row.values["amount"] for row in table.rows]
    if (stated := _from_stated_sides(table, amounts)) is not None:
        return stated
    spending = table.settled["spending"] = table.hints.spending or _spending(table, payees, past)
    return [-amount for amount in amounts] if spending == "positive" else amounts


def _spending(table: Table, payees: list[str], past: bool) -> str:
    signs = {row.values["amount"] > 0 for row in table.rows if row.values["amount"]}
    if past and len(signs) == 1:
        return "positive" if True in signs else "negative"
    if table.earlier("spending") == "positive":
        positive, negative = (_unexplained(table, payees, sign) for sign in (1, -1))
        if len(negative) <= len(positive):
            return table.recall("spending") or "positive"
        # These are a card's refunds, or purchases at another bank that has the same header.
        if len({payee for _, payee in negative}) < 3:
            raise table.error(
                negative[0][0],
                "amount",
                f"is negative, but a file like this had positive purchases. {WHICH_SIGN}",
            )
    if purchase := _likely_positive_purchase(table, payees):
        if table.earlier("spending") != "negative":
            raise table.error(
                purchase,
                "amount",
                f"is positive, and this file looks like one that shows purchases so. {WHICH_SIGN}",
            )
        table.recall("spending")
    return "negative"


def _from_two_columns(table: Table) -> list[Decimal]:
    """Banks differ on the sign inside each column; the rarer sign in one is a reversal."""
    sides = {name: way for name, way in (("debit", -1), ("credit", 1)) if table.has(name)}
    weights = {name: way * _usual_sign(table, name) for name, way in sides.items()}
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


def _usual_sign(table: Table, side: str) -> int:
    filled = [row for row in table.rows if row.values[side]]
    negative = [row for row in filled if row.values[side] < 0]
    if side == "credit" or not negative or 2 * len(negative) != len(filled):
        return -1 if 2 * len(negative) > len(filled) else 1
    if not (spending := table.hints.spending or table.recall("spending")):
        raise table.error(
            negative[0], side, f"is negative, and as many others are positive. {WHICH_SIGN}"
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
            cure = f"--column {'credit' if side == 'debit' else 'debit'}={quoted(title)}"
            raise table.error(
                row, side, f"gives no amount, but {quoted(title)} does. To read that, pass {cure}"
            )


def _holds_a_sum(row: Row, at: int) -> bool:
    return any(value_or_zero(row.line.cells[at], mark) for mark in ".,")


def _from_stated_sides(table: Table, amounts: list[Decimal]) -> list[Decimal] | None:
    """For unsigned amounts with DR or CR in the cell, or with a column that says which."""
    marks = [table.side(row, "amount") for row in table.rows]
    pairs = list(zip(amounts, marks, strict=True))
    if any(amount < 0 and not mark for amount, mark in pairs):
        return None
    if "debit" in marks:
        return amounts
    if "credit" in marks:
        return [amount if mark else -amount for amount, mark in pairs]
    words = [squeezed(row.values.get("direction", "")) for row in table.rows]
    if OUT.isdisjoint(words) and not IN.issuperset(words):
        return None
    for row, word in zip(table.rows, words, strict=True):
        if word not in OUT and word not in IN:
            raise table.error(row, "direction", "gives no direction. Write debit or credit")
    return [-amount if word in OUT else amount for amount, word in zip(amounts, words, strict=True)]


def _unexplained(table: Table, payees: list[str], sign: int) -> list[tuple[Row, str]]:
    """The rows of this sign that nothing marks as money coming in."""
    return [
        (row, payee)
        for row, payee in zip(table.rows, payees, strict=True)
        if row.values["amount"] * sign > 0
        and not INCOME.search(payee)
        and squeezed(row.values.get("direction", "")) not in IN
    ]


def _likely_positive_purchase(table: Table, payees: list[str]) -> Row | None:
    negative = [p for row, p in zip(table.rows, payees, strict=True) if row.values["amount"] < 0]
    unexplained = _unexplained(table, payees, 1)
    if not unexplained:
        return None
    outnumber = len(unexplained) > len(negative)
    suspicious = (
        not CARD_TITLES.isdisjoint(map(squeezed, table.header.unclaimed))
        or (len(unexplained) >= len(negative) and any(map(CARD_PAYMENT.search, negative)))
        or (outnumber and len({payee for _, payee in unexplained}) >= 3)
        or any(
            squeezed(row.values.get("direction", "")) in {"purchase", "sale", *OUT}
            for row, _ in unexplained
            if outnumber
        )
    )
    return unexplained[0][0] if suspicious else None
