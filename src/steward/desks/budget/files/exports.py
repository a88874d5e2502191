"""What a budget app's export has beyond a plain list: months, groups and splits.

The words are YNAB's.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from steward.core.money import Money
from steward.desks.budget.files.rows import TransactionRow
from steward.tables import Column, Row, Table
from steward.tables.columns import squeezed
from steward.tables.dates import month_of

GROUP = Column("group", synonyms=("category group", "master category"))
MONTH = Column("month")
UNASSIGNED = {"readytoassign", "inflowreadytoassign", "tobebudgeted", "inflowtobebudgeted"}
SPLIT_LINE = re.compile(r"\(?Split \(?(\d{1,3})/(\d{1,3})\) ?")


def envelope_rows(table: Table, today: date) -> list[Row]:
    """Of a plan, the latest month that has begun, without what is no envelope."""
    rows = table.rows
    if table.has("month") and table.has("group"):
        months = [_month(table, row) for row in rows]
        latest = max((month for month in months if month <= today), default=min(months))
        rows = [row for row, month in zip(rows, months, strict=True) if month == latest]
    return [row for row in rows if not _is_the_apps_own(row)]


def _month(table: Table, row: Row) -> date:
    if month := month_of(table.cell(row, "month")):
        return month
    raise table.error(row, "month", "is no month. Write it like Oct 2026")


def _is_the_apps_own(row: Row) -> bool:
    group = squeezed(row.values.get("group", ""))
    is_put_away = group == "hiddencategories" and not row.values["balance"]
    is_pool = group and squeezed(row.values["name"]) in UNASSIGNED
    return bool(is_pool or is_put_away or group == "internalmastercategory")


def pays_a_card(row: Row) -> bool:
    return squeezed(row.values.get("group", "")) == "creditcardpayments"


def shared_names(groups_and_names: Iterable[tuple[str, str]]) -> set[str]:
    """The case-folded names that stand in more than one group."""
    groups = defaultdict(set)
    for group, name in groups_and_names:
        groups[name.casefold()].add(group.casefold())
    return {name for name, its in groups.items() if len(its) > 1}


def qualified(group: str, name: str) -> str:
    return f"{group}: {name}" if group else name


def is_a_starting_balance(row: TransactionRow) -> bool:
    return bool(row.group) and squeezed(row.payee) == "startingbalance"


def with_splits_joined(rows: Sequence[TransactionRow]) -> list[TransactionRow]:
    """A split is exported as its lines alone, but the bank will show it as one payment."""
    joined, at = [], 0
    while at < len(rows):
        lines = _split_at(rows, at)
        joined.append(_as_one(lines) if lines else rows[at])
        at += len(lines) or 1
    return joined


def _split_at(rows: Sequence[TransactionRow], at: int) -> Sequence[TransactionRow]:
    """A split with a line that has no category, such as a transfer, stays as its lines."""
    first = rows[at]
    if not (opening := SPLIT_LINE.match(first.memo)) or opening[1] != "1":
        return ()
    lines = rows[at : at + int(opening[2])]
    for number, line in enumerate(lines, 1):
        mark = SPLIT_LINE.match(line.memo)
        is_next = mark and mark.groups() == (str(number), opening[2])
        if not (
            is_next and line.category and (line.date, line.account) == (first.date, first.account)
        ):
            return ()
    return lines if len(lines) == int(opening[2]) > 1 else ()


def _as_one(lines: Sequence[TransactionRow]) -> TransactionRow:
    memos = dict.fromkeys(SPLIT_LINE.sub("", line.memo, count=1) for line in lines)
    return replace(
        lines[0],
        payee=next((line.payee for line in lines if line.payee), ""),
        amount=Money.total((line.amount for line in lines), lines[0].amount.currency),
        category=None,
        memo="; ".join(filter(None, memos)),
        parts=tuple((line.category or "", line.amount) for line in lines),
    )
