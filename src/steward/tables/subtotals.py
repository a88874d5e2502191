"""Rows that only add up others. The words cannot tell "Total Bills" from "Total Wine"; sums do."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from steward.tables.non_data_rows import SAYS_TOTAL

_SAYS_SUBTOTAL = re.compile(r"\b(?:sub[ -]?totals?|sous-total|zwischensumme)\b", re.IGNORECASE)


class NamedAmount(NamedTuple):
    number: int
    name: str
    amount: Decimal | None


def subtotals(rows: Sequence[NamedAmount]) -> set[int]:
    """The numbers of the rows that add up a group above or below, and of those groups' titles."""
    sure = {row.number for row in rows if _SAYS_SUBTOTAL.search(row.name)}
    found, lone = _sums_of_groups([row for row in rows if row.number not in sure])
    found |= sure
    heads, lone_heads = _sums_of_groups(
        [r for r in reversed(rows) if r.name and r.number not in found]
    )
    # One equal amount beside it is chance, unless the file has other subtotals.
    found |= lone if found or len(lone) > 1 else set()
    found |= heads | lone_heads if heads or len(lone_heads) > 1 else set()
    groups = {_subject(row.name) for row in rows if row.number in found} - {""}
    titles = (row for row in rows if groups and row.amount is None)
    return found | {row.number for row in titles if _subject(row.name) in groups}


def _subject(name: str) -> str:
    return "".join(filter(str.isalnum, SAYS_TOTAL.sub("", name).casefold())).removeprefix("for")


def _sums_of_groups(rows: Sequence[NamedAmount]) -> tuple[set[int], set[int]]:
    """Those of several rows, and those of one.

    The group of a row without a name must begin at an edge, a gap or a subtotal.
    """
    found: set[int] = set()
    lone: set[int] = set()
    # By the running sum there, how many records went before.
    anywhere: dict[Decimal, int] = {}
    edges: dict[Decimal, int] = {}
    running, records, last, above = Decimal(0), 0, None, ""
    for number, name, amount in rows:
        if amount is None:
            continue
        if last is None or abs(number - last) > 1:
            edges.setdefault(running, records)
        starts = anywhere if SAYS_TOTAL.search(name) else {} if name or not amount else edges
        if running - amount in starts:
            is_lone = records - starts[running - amount] == 1 and _subject(name) != _subject(above)
            (lone if is_lone else found).add(number)
            last = None
        else:
            anywhere.setdefault(running, records)
            running, records, last, above = running + amount, records + 1, number, name
    return found, lone


def group_rows(rows: Sequence[NamedAmount]) -> set[int]:
    """Rows such as "Bills" that hold the sum of a group, with no word to say so.

    That is believed only if every row belongs to a group, and two groups have several rows.
    """
    for ordered in (rows, rows[::-1]):
        heads: dict[int, int] = {}
        head, left = 0, Decimal(0)
        for number, _, amount in ordered:
            if not left and amount:
                head, left, heads[number] = number, amount, 0
            elif head and amount:
                left -= amount
                heads[head] += 1
        if not left and sum(members > 1 for members in heads.values()) > 1:
            return set(heads)
    return set()
