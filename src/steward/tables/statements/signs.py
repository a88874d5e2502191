"""Which way the money went. What a file states or proves goes before what a person says of it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from steward.tables.cells import OpenCell
from steward.tables.statements import titles
from steward.tables.statements.balances import BalanceCheck, figure
from steward.tables.statements.debit_credit import from_two_columns, which_sign
from steward.tables.statements.directions import IN, OUT, stated_ways, unknown_flag
from steward.tables.statements.sample import Sample, most
from steward.tables.table import Row, Table

CARD_PAYMENT = re.compile(r"payment\W+(?:received\W+)?thank you|payment received", re.IGNORECASE)
SURELY_INCOME = re.compile(
    rf"{CARD_PAYMENT.pattern}|\b(?:payroll|salary|wages|paycheck|refund|gehalt|salaire|salaris)\b",
    re.IGNORECASE,
)
INCOME = re.compile(
    rf"{SURELY_INCOME.pattern}|wage|deposit|\bdep\b|refund|return|reversal|interest|dividend|"
    r"transfer|xfer|reimburs|rebate|cash ?back|credit|income|pension|bonus|payment|\bfrom\b|"
    r"top.?up",
    re.IGNORECASE,
)
_SAY_EACH = "Add a column that says debit or credit on each row"
_LIKE_OTHER_SPENDING = 3
"""Times the largest purchase that the balance proves."""
_OUR_TITLES = ["date", "payee", "amount"]


def signed_amounts(table: Table, proof: BalanceCheck, *, past: bool) -> list[Decimal]:
    """Each row's amount with spending negative."""
    if (table.has("debit") and table.has("credit")) or not table.has("amount"):
        return from_two_columns(table, proof)
    for row in table.rows:
        if row.values["amount"] is None:
            raise table.error(row, "amount", "is blank. Fill in the amount, or remove the row")
    amounts: list[Decimal] = [row.values["amount"] for row in table.rows]
    if (marked := _from_marks(table, amounts)) is not None:
        return marked
    ways = stated_ways(table, Sample.of(table))
    is_unsigned = all(amount >= 0 for amount in amounts)
    if _states_each(amounts, ways):
        return _times(amounts, ways)
    if is_unsigned and (found := _from_unsigned(table, amounts, ways, proof, past)) is not None:
        return found
    spending = table.hints.spending or _spending(table, amounts, ways, proof, past=past)
    table.settled["spending"] = spending
    if spending == "negative":
        return amounts
    return _times(amounts, [IN if is_unsigned and way == IN else OUT for way in ways])


def _times(amounts: Sequence[Decimal], ways: Sequence[int]) -> list[Decimal]:
    return [amount * way for amount, way in zip(amounts, ways, strict=True)]


def _from_marks(table: Table, amounts: list[Decimal]) -> list[Decimal] | None:
    """For unsigned amounts with DR, CR or a plus in the cell."""
    marks = [table.side(row, "amount") for row in table.rows]
    if any(amount < 0 and not mark for amount, mark in zip(amounts, marks, strict=True)):
        return None
    if "debit" in marks:
        return amounts
    if "credit" not in marks:
        marks = ["+" * str(table.cell(row, "amount")).startswith("+") for row in table.rows]
    return _times(amounts, [IN if mark else OUT for mark in marks]) if any(marks) else None


def _states_each(amounts: Sequence[Decimal], ways: Sequence[int]) -> bool:
    """Whether the amounts are sizes, each with its direction. A negative one is a reversal."""
    pairs = [(amount, way) for amount, way in zip(amounts, ways, strict=True) if amount]
    sides = ([amount > 0 for amount, way in pairs if way == side] for side in (OUT, IN))
    return all(way for _, way in pairs) and all(most(sum(s), len(s)) for s in sides if s)


def _from_unsigned(
    table: Table, amounts: list[Decimal], ways: list[int], proof: BalanceCheck, past: bool
) -> list[Decimal] | None:
    """None if nothing suggests that the rows go different ways."""
    flag = unknown_flag(table, Sample.of(table))
    moves = [_move(table, row, proof) for row in table.rows]
    if OUT in moves:
        return _by_balance(table, amounts, ways, moves, flag, proof)
    if flag is not None and (found := _by_flag(table, amounts, flag, proof)) is not None:
        return found
    unknown = [row for row, way in zip(table.rows, ways, strict=True) if not way]
    unknown = [row for row in unknown if row.values["amount"]]
    is_titled = flag is not None and flag == table.header.places.get("direction")
    is_said = not is_titled and (past or table.hints.spending or table.earlier("spending"))
    if OUT in ways and (IN in ways or not is_said):
        raise table.error(unknown[0], "direction", "gives no direction. Write debit or credit")
    if flag is not None and IN not in moves and not is_said:
        table.header.places["direction"] = flag
        raise table.error(
            table.rows[0],
            "direction",
            "may say which way the money went, in a word that is not known. If so, write debit or "
            "credit in its place. If not, remove the column",
        )
    return None


def _move(table: Table, row: Row, proof: BalanceCheck) -> int:
    """1 if it raised the balance and -1 if it lowered it. After a gap, its step says nothing."""
    step = proof.steps.get(row.line.number, Decimal(0))
    fee = abs(figure(table, table.cell(row, "fee"))) if table.has("fee") else 0
    return (step > 0) - (step < 0) if abs(abs(step) - row.values["amount"]) in (0, fee) else 0


def _by_flag(
    table: Table, amounts: list[Decimal], at: int, proof: BalanceCheck
) -> list[Decimal] | None:
    """Which of two marks means money in shows in the file's sums, or in who is paying."""
    marks = [row.line.cells[at] for row in table.rows]
    for mark in dict.fromkeys(marks):
        ways = [IN if each == mark else OUT for each in marks]
        payees = [row.values["payee"] for row in table.rows if row.line.cells[at] == mark]
        is_income = any(map(SURELY_INCOME.search, payees)) and all(map(INCOME.search, payees))
        if is_income or sum(_times(amounts, ways)) == proof.change:
            table.header.places["direction"] = at
            return _times(amounts, ways)
    return None


def _by_balance(
    table: Table,
    amounts: list[Decimal],
    ways: list[int],
    moves: list[int],
    flag: int | None,
    proof: BalanceCheck,
) -> list[Decimal]:
    """The first row has no balance before it, so it goes the way of the rows that are like it."""
    moves = [-move for move in moves] if _is_owed(table, ways, moves) else moves
    rows = list(zip(table.rows, amounts, strict=True))
    spent = [amount for amount, move in zip(amounts, moves, strict=True) if move == OUT]
    usual = _LIKE_OTHER_SPENDING * max(spent, default=Decimal(0))
    keys = [at for at in (flag, table.header.places.get("direction")) if at is not None]
    keys.append(table.header.places["payee"])
    seen: dict[tuple[int, object], set[int]] = defaultdict(set)
    for (row, _), move in zip(rows, moves, strict=True):
        for at in keys if move else ():
            seen[at, row.line.cells[at]].add(move)
    found = []
    for (row, amount), move, way in zip(rows, moves, ways, strict=True):
        alike = (seen[at, row.line.cells[at]] for at in keys)
        way = move or way or next((min(its) for its in alike if len(its) == 1), 0)
        if not way and flag is not None:  # Its mark is the other one.
            way = -next((min(its) for key, its in seen.items() if key[0] == flag and its), 0)
        found.append(amount * (way or _by_wording(table, row, proof, usual)))
    return found


def _is_owed(table: Table, ways: Sequence[int], moves: Sequence[int]) -> bool:
    """Whether the balance is a card's, which rises with spending."""
    votes = sum(way * move for way, move in zip(ways, moves, strict=True))
    rising = [row for row, move in zip(table.rows, moves, strict=True) if move == IN]
    falling = [row for row, move in zip(table.rows, moves, strict=True) if move == OUT]
    for rows, way in ((rising, IN), (falling, OUT)):
        votes += way * sum(bool(SURELY_INCOME.search(row.values["payee"])) for row in rows)
    purchases = [row for row in rising if not INCOME.search(row.values["payee"])]
    if votes or len(purchases) <= len(falling) + 1:
        return votes < 0
    if not (spending := table.hints.spending or table.recall("spending")):
        raise table.error(
            purchases[0],
            "amount",
            OpenCell(
                "raises the balance, as most rows do",
                "If such rows are spending, as on a card, pass --spending positive. "
                "If they are money coming in, pass --spending negative",
                "spending",
            ),
        )
    return spending == "positive"


def _by_wording(table: Table, row: Row, proof: BalanceCheck, usual: Decimal) -> int:
    payee, amount = row.values["payee"], row.values["amount"]
    if not amount or SURELY_INCOME.search(payee):
        return IN
    if proof.balance is not None and figure(table, row.line.cells[proof.balance]) == amount:
        return IN  # It opened the account.
    if INCOME.search(payee) or amount > usual:
        raise table.error(
            row, "amount", f"has no sign, and no balance before it to show one. {_SAY_EACH}"
        )
    table.notes.append(f"Row {row.line.number} has no sign or balance before it: read as spending.")
    return OUT


def _spending(
    table: Table, amounts: list[Decimal], ways: list[int], proof: BalanceCheck, *, past: bool
) -> str:
    """Which sign the file gives to spending."""
    votes = sum(way * (1 if a > 0 else -1) for a, way in zip(amounts, ways, strict=True) if a)
    positive, negative = (_unexplained(table, ways, sign) for sign in (1, -1))
    if votes > 0 and OUT in ways:
        return "negative"
    if OUT in ways and -votes > len(negative):
        return "positive"
    signs = {amount > 0 for amount in amounts if amount}
    if past and len(signs) == 1:
        return "positive" if True in signs else "negative"
    if table.earlier("spending") == "positive":
        if len(negative) <= len(positive):
            return table.recall("spending") or "positive"
        # These are a card's refunds, or purchases at another bank that has the same header.
        if _payees(negative) < 3:
            raise table.error(
                negative[0],
                "amount",
                which_sign("is negative, but a file like this had positive purchases"),
            )
    outgoing = [row for row in table.rows if row.values["amount"] < 0]
    is_paid_off = any(CARD_PAYMENT.search(row.values["payee"]) for row in outgoing)
    if not _may_be_purchases(table, positive, outgoing, is_paid_off, proof):
        return "negative"
    if table.earlier("spending") == "negative":
        return table.recall("spending") or "negative"
    if is_paid_off and not negative and _payees(positive) > 1:
        return "positive"
    marked = zip(table.rows, ways, strict=True)
    pay = next(
        (r for r, way in marked if way == IN or SURELY_INCOME.search(r.values["payee"])), None
    )
    if pay and not outgoing:  # Either answer about the sign would be wrong for some row.
        if all(_move(table, row, proof) == IN for row in (*positive, pay)):
            return "negative"
        problem = f"has no sign to tell it from row {pay.line.number}, which is money coming in"
        raise table.error(positive[0], "amount", f"{problem}. {_SAY_EACH}")
    raise table.error(
        positive[0],
        "amount",
        which_sign("is positive, and this file looks like one that shows purchases so"),
    )


def _unexplained(table: Table, ways: Sequence[int], sign: int) -> list[Row]:
    """The rows of this sign that nothing marks as money coming in."""
    return [
        row
        for row, way in zip(table.rows, ways, strict=True)
        if row.values["amount"] * sign > 0 and way != IN and not INCOME.search(row.values["payee"])
    ]


def _payees(rows: Sequence[Row]) -> int:
    return len({row.values["payee"] for row in rows})


def _may_be_purchases(
    table: Table, positive: list[Row], outgoing: list[Row], is_paid_off: bool, proof: BalanceCheck
) -> bool:
    if not positive:
        return False
    if is_paid_off and len(positive) >= len(outgoing):
        return True
    header = Sample(table.header, []).titles
    bought = [row for row in outgoing if not INCOME.search(row.values["payee"])]
    if any(map(titles.CARD.search, header)) and len(positive) > len(bought):
        return True
    if proof.steps and _payees(bought) > 1:
        return False
    # Under our own titles a positive amount is money coming in, so it takes more to doubt it.
    is_ours = [header[table.header.places[name]] for name in _OUR_TITLES] == _OUR_TITLES
    return len(positive) > len(outgoing) and _payees(positive) >= (3 if is_ours or bought else 2)
