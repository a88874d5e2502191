"""Merges a file's rows into the register: nothing is added twice, and look-alikes are all kept."""

from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import count, islice
from typing import TYPE_CHECKING

from steward.core.money import Money
from steward.desks.budget.app.ledgers.builtin.duplicates import POSTING_WINDOW, recognise
from steward.desks.budget.app.ledgers.builtin.register import Entry
from steward.desks.budget.transaction_types import (
    PAIR_WINDOW,
    are_two_legs,
    merchant,
    reads_as_transfer,
)
from steward.desks.budget.transactions import CategoryLine, Lines, Transaction

if TYPE_CHECKING:
    from steward.desks.budget.files import TransactionRow

__all__ = ["POSTING_WINDOW", "Merged", "merge"]

_WEIGHED_A_DAY = 20


@dataclass(frozen=True, slots=True)
class Merged:
    entries: Sequence[Entry]
    """Those that are new or changed."""
    added: int
    """Without those that the file itself calls cancelled."""


def merge(
    rows: Sequence["TransactionRow"],
    nearby: Sequence[Entry],
    first_number: int,
    categories: Mapping[str, str],
    *,
    is_history: bool,
) -> Merged:
    """`categories` maps what the file may say, case-folded, to what it is filed under."""
    entries = {entry.transaction.id: entry for entry in nearby}
    known = recognise(rows, nearby)
    numbers, added = count(first_number), []
    for at, row in enumerate(rows):
        lines = _lines(row, categories)
        if entry := known.get(at):
            entries[entry.transaction.id] = _updated(entry, row, lines)
        else:
            added.append(_new(str(next(numbers)), row, lines, is_history))
            entries[added[-1].transaction.id] = added[-1]
    if not is_history:
        in_file = {entry.transaction.id for entry in known.values()}
        _replace_pending(entries, added, [e for e in nearby if e.transaction.id not in in_file])
        _pair_legs(entries, added)
    before = {entry.transaction.id: entry for entry in nearby}
    standing = sum(not entry.transaction.deleted for entry in added)
    return Merged([e for id_, e in entries.items() if e != before.get(id_)], standing)


def _lines(row: "TransactionRow", categories: Mapping[str, str]) -> Lines:
    amounts: dict[str, Money] = {}
    for name, amount in row.filed:
        if not (category := categories.get(name.casefold())):
            return ()
        amounts[category] = amounts[category] + amount if category in amounts else amount
    return tuple(CategoryLine(category, amount) for category, amount in amounts.items())


def _as_in_file(row: "TransactionRow") -> str | None:
    return "; ".join(f"{name} {amount.plain()}" for name, amount in row.parts) or row.category


def _whole(category: str | None, amount: Money) -> Lines:
    return (CategoryLine(category, amount),) if category else ()


def _new(id_: str, row: "TransactionRow", lines: Lines, is_history: bool) -> Entry:
    transaction = Transaction(
        id_,
        row.date,
        row.payee,
        row.amount,
        row.memo,
        row.account,
        lines,
        pending=row.pending,
        reconciled=row.reconciled,
        deleted=row.deleted,
        is_transfer=not lines and reads_as_transfer(row.payee, row.amount),
        is_history=is_history,
    )
    return Entry(transaction, row.source_id, _as_in_file(row))


def _updated(entry: Entry, row: "TransactionRow", filed: Lines) -> Entry:
    """A file only ever moves a transaction on, so an old statement undoes nothing."""
    known = entry.transaction
    if known.pending and not row.pending:
        category_kept = known.lines[0].category if known.lines else None
        lines = known.lines if row.amount == known.amount else _whole(category_kept, row.amount)
        entry = entry.changed(pending=False, date=row.date, amount=row.amount, lines=lines)
    if (
        filed
        and row.amount == entry.transaction.amount
        and _as_in_file(row) != entry.category_in_file
    ):
        entry = replace(entry, category_in_file=_as_in_file(row)).changed(
            lines=filed, flagged=False
        )
    news = {name: getattr(row, name) for name in ("memo", "reconciled", "deleted")}
    news = {name: value for name, value in news.items() if value and not getattr(known, name)}
    return entry.changed(**news) if news else entry


def _replace_pending(entries: dict[str, Entry], added: list[Entry], others: list[Entry]) -> None:
    """A pending charge often posts under a new id, and with the tip added."""
    waiting = _ByDay()
    for charge in (entry.transaction for entry in others + added):
        if charge.pending and not charge.deleted:
            waiting.add((charge.account, merchant(charge.payee)), charge)
    for posted in (entry.transaction for entry in added if waiting):
        if posted.pending or posted.deleted:
            continue
        key = posted.account, merchant(posted.payee)
        earlier = waiting.between(key, posted.date - POSTING_WINDOW, posted.date)
        fitting = [one for one in earlier if abs(posted.amount - one.amount) * 2 <= abs(one.amount)]
        if fitting:
            closest = min(fitting, key=lambda one: abs(one.amount - posted.amount))
            waiting.remove(key, closest)
            gone = replace(entries[closest.id], merged_into=posted.id).changed(deleted=True)
            entries[closest.id] = gone


def _pair_legs(entries: dict[str, Entry], added: list[Entry]) -> None:
    def is_free(entry: Entry) -> bool:
        leg = entry.transaction
        return bool(leg.amount) and not (entry.other_leg or leg.lines or leg.deleted or leg.pending)

    free = _ByDay()
    for entry in filter(is_free, entries.values()):
        free.add(entry.transaction.amount, entry.transaction)
    for leg in (entry.transaction for entry in added if is_free(entries[entry.transaction.id])):
        near = free.between(-leg.amount, leg.date - PAIR_WINDOW, leg.date + PAIR_WINDOW)
        if fitting := [other for other in near if are_two_legs(leg, other)]:
            other = min(fitting, key=lambda one: abs(one.date - leg.date))
            for one, two in ((leg, other), (other, leg)):
                free.remove(one.amount, one)
                paired = replace(entries[one.id], other_leg=two.id).changed(is_transfer=True)
                entries[one.id] = paired


class _ByDay:
    """Transactions by a key and their day. A look-up weighs only a few of each day."""

    def __init__(self) -> None:
        self._days: dict[object, dict[date, OrderedDict[str, Transaction]]] = {}

    def __bool__(self) -> bool:
        return bool(self._days)

    def add(self, key: object, one: Transaction) -> None:
        self._days.setdefault(key, {}).setdefault(one.date, OrderedDict())[one.id] = one

    def remove(self, key: object, one: Transaction) -> None:
        del self._days[key][one.date][one.id]

    def between(self, key: object, first: date, last: date) -> Iterator[Transaction]:
        if days := self._days.get(key):
            for day in (first + timedelta(n) for n in range((last - first).days + 1)):
                if day in days:
                    yield from islice(days[day].values(), _WEIGHED_A_DAY)
