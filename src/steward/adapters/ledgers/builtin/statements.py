"""Merges a file's rows into the register: nothing is added twice, and look-alikes are all kept."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import count
from typing import TYPE_CHECKING

from steward.adapters.ledgers.builtin.register import Entry
from steward.core.money import Money
from steward.desks.budget.movements import are_two_legs, merchant, reads_as_transfer
from steward.desks.budget.transactions import Line, Lines, Transaction

if TYPE_CHECKING:
    from steward.desks.budget.files import TransactionRow

POSTING_WINDOW = timedelta(days=10)


@dataclass(frozen=True, slots=True)
class Merged:
    entries: Sequence[Entry]
    """Those that are new or changed."""
    added: int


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
    unclaimed = _Unclaimed(nearby)
    numbers, added = count(first_number), []
    for row in rows:
        category = categories.get(row.category.casefold()) if row.category else None
        if known := unclaimed.claim(row):
            entries[known.transaction.id] = _updated(known, row, category)
        else:
            added.append(_new(str(next(numbers)), row, category, is_history))
            entries[added[-1].transaction.id] = added[-1]
    if not is_history:
        _replace_pending(entries, added, unclaimed.pending())
        _pair_legs(entries, added)
    before = {entry.transaction.id: entry for entry in nearby}
    return Merged([e for id_, e in entries.items() if e != before.get(id_)], len(added))


class _Unclaimed:
    """Each entry answers for one row of a file at most, which is what keeps look-alikes apart."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._claimed: set[str] = set()
        self._entries = entries
        self._by_id: dict[object, list[Entry]] = defaultdict(list)
        self._by_look: dict[object, list[Entry]] = defaultdict(list)
        for entry in entries:
            known = entry.transaction
            self._by_id[entry.source_id].append(entry)
            self._by_look[_look(known)].append(entry)

    def claim(self, row: "TransactionRow") -> Entry | None:
        for entry in self._candidates(row):
            known = entry.transaction
            same_account = not (known.account and row.account) or known.account == row.account
            if known.id not in self._claimed and same_account:
                self._claimed.add(known.id)
                return entry
        return None

    def pending(self) -> list[Entry]:
        left = [entry for entry in self._entries if entry.transaction.id not in self._claimed]
        return [e for e in left if e.transaction.pending and not e.transaction.deleted]

    def _candidates(self, row: "TransactionRow") -> Iterator[Entry]:
        # Banks reuse an id for a charge and its fee, so the amount must agree too.
        same_id = self._by_id[row.source_id] if row.source_id else []
        near = [e for e in same_id if abs(e.transaction.date - row.date) <= POSTING_WINDOW]
        yield from (entry for entry in near if entry.transaction.amount == row.amount)
        yield from (entry for entry in near if entry.transaction.pending)
        yield from (e for e in self._by_look[_look(row)] if not (e.source_id and row.source_id))


def _look(row: "Transaction | TransactionRow") -> tuple[object, ...]:
    return row.date, row.amount, " ".join(row.payee.casefold().split())


def _whole(category: str | None, amount: Money) -> Lines:
    return (Line(category, amount),) if category else ()


def _new(id_: str, row: "TransactionRow", category: str | None, is_history: bool) -> Entry:
    transaction = Transaction(
        id_,
        row.date,
        row.payee,
        row.amount,
        row.memo,
        row.account,
        _whole(category, row.amount),
        pending=row.pending,
        reconciled=row.reconciled,
        deleted=row.deleted,
        is_transfer=not category and reads_as_transfer(row.payee, row.amount),
        is_history=is_history,
    )
    return Entry(transaction, row.source_id, row.category)


def _updated(entry: Entry, row: "TransactionRow", category: str | None) -> Entry:
    """A file only ever moves a transaction on, so an old statement undoes nothing."""
    known = entry.transaction
    if known.pending and not row.pending:
        category_kept = known.lines[0].category if known.lines else None
        lines = known.lines if row.amount == known.amount else _whole(category_kept, row.amount)
        entry = entry.changed(pending=False, date=row.date, amount=row.amount, lines=lines)
    if category and row.category != entry.category_in_file:
        lines = _whole(category, entry.transaction.amount)
        entry = replace(entry, category_in_file=row.category).changed(lines=lines, flagged=False)
    return entry.changed(
        memo=known.memo or row.memo,
        reconciled=known.reconciled or row.reconciled,
        deleted=known.deleted or row.deleted,
    )


def _replace_pending(entries: dict[str, Entry], added: list[Entry], pending: list[Entry]) -> None:
    """A pending charge often posts under a new id, and with the tip added."""
    pending = pending + [entry for entry in added if entry.transaction.pending]
    for posted in (entry.transaction for entry in added if not entry.transaction.pending):
        fitting = [entry for entry in pending if _posts_as(entry.transaction, posted)]
        if fitting:
            closest = min(fitting, key=lambda entry: abs(entry.transaction.amount - posted.amount))
            pending.remove(closest)
            gone = replace(closest, merged_into=posted.id).changed(deleted=True)
            entries[closest.transaction.id] = gone


def _posts_as(pending: Transaction, posted: Transaction) -> bool:
    return (
        timedelta(0) <= posted.date - pending.date <= POSTING_WINDOW
        and pending.account == posted.account
        and abs(posted.amount - pending.amount) * 2 <= abs(pending.amount)
        and merchant(pending.payee) == merchant(posted.payee)
    )


def _pair_legs(entries: dict[str, Entry], added: list[Entry]) -> None:
    def is_free(entry: Entry) -> bool:
        leg = entry.transaction
        return not (entry.other_leg or leg.lines or leg.deleted or leg.pending)

    by_amount: dict[Money, list[str]] = defaultdict(list)
    for id_, entry in entries.items():
        by_amount[entry.transaction.amount].append(id_)
    for leg in (entries[entry.transaction.id] for entry in added):
        others = (entries[id_] for id_ in by_amount[-leg.transaction.amount] if is_free(leg))
        fitting = [e for e in others if is_free(e) and are_two_legs(leg.transaction, e.transaction)]
        if fitting and leg.transaction.amount:
            other = min(fitting, key=lambda e: abs(e.transaction.date - leg.transaction.date))
            for one, two in ((leg, other), (other, leg)):
                paired = replace(one, other_leg=two.transaction.id).changed(is_transfer=True)
                entries[one.transaction.id] = paired
