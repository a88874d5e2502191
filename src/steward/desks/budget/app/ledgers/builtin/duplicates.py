"""Which of a file's rows are in the register already.

Each entry answers for one row at most, which is what keeps look-alikes apart. The surest signs are
tried for all rows first, so that a loose match never takes the entry of an exact one.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, timedelta
from typing import TYPE_CHECKING, NamedTuple

from steward.desks.budget.app.ledgers.builtin.register import Entry
from steward.desks.budget.transaction_types import merchant
from steward.desks.budget.transactions import Transaction

if TYPE_CHECKING:
    from steward.desks.budget.files import TransactionRow

POSTING_WINDOW = timedelta(days=10)
_SHIFTS = sorted(map(timedelta, range(-POSTING_WINDOW.days, POSTING_WINDOW.days + 1)), key=abs)
_CUT_PAYEE = 22
"""OFX cuts a name at 32 characters, of which some are padding."""


class _Marks(NamedTuple):
    id: str | None
    date: date
    minor: int
    payee: str
    pending: bool
    account: str
    memo: str


class _Sign(NamedTuple):
    """A row is an entry if it has the entry's key among its own. None is no key."""

    of_entry: Callable[[_Marks], object]
    of_row: Callable[[_Marks], Iterable[object]]
    may_shift: bool = False
    """The two dates may differ, as when a charge posts."""


def _alike(key: Callable[[_Marks], object], *, may_shift: bool = False) -> _Sign:
    return _Sign(key, lambda row: [key(row)], may_shift)


_SIGNS = (
    # Banks reuse an id for a charge and its fee, so an id alone proves nothing.
    _alike(lambda m: (m.id, m.minor, m.payee)),
    _alike(lambda m: (m.id, m.minor) if m.id else None),
    _alike(lambda m: (m.id, m.minor, merchant(m.payee)) if m.id else None, may_shift=True),
    # One of the two is pending, so its amount and its name may still change.
    _Sign(
        lambda m: (m.id, m.minor, m.pending) if m.id else None,
        lambda m: [(m.id, m.minor, True), (m.id, m.minor, not m.pending)],
        may_shift=True,
    ),
    _Sign(
        lambda m: (m.id, m.pending) if m.id else None,
        lambda m: [(m.id, True), (m.id, not m.pending)],
        may_shift=True,
    ),
    # Only one of the two has an id, as when the same days come as CSV and as OFX.
    _Sign(lambda m: (not m.id, m.minor, m.payee), lambda m: [(bool(m.id), m.minor, m.payee)]),
    _Sign(
        lambda m: (not m.id, m.minor, m.payee[:_CUT_PAYEE]),
        lambda m: [(bool(m.id), m.minor, m.payee[:_CUT_PAYEE])],
    ),
    # The payee was once read from the column that is now read as the memo.
    _Sign(
        lambda m: None if m.id else (m.minor, m.payee),
        lambda m: [(m.minor, m.memo)] if m.memo else [],
    ),
)


def recognise(rows: Sequence["TransactionRow"], entries: Sequence[Entry]) -> dict[int, Entry]:
    """By the row's index."""
    known: dict[int, Entry] = {}
    if not entries:
        return known
    has_ids = not _only_count(rows)
    left = {at: _marks(row, row.source_id if has_ids else None) for at, row in enumerate(rows)}
    free = {at: _marks(e.transaction, e.source_id) for at, e in enumerate(entries)}
    for sign in _SIGNS:
        # By key, day and account.
        index: dict[object, dict[date, dict[str, list[int]]]] = defaultdict(dict)
        for at, marks in reversed(free.items()):
            if (key := sign.of_entry(marks)) is not None:
                accounts = index[key].setdefault(marks.date, {})
                accounts.setdefault(marks.account, []).append(at)
        # Rows that name their account choose first: the others fit any.
        for at in sorted(left if index else (), key=lambda at: not rows[at].account):
            for queue in _queues(index, sign, left[at]):
                if queue:
                    known[at] = entries[queue[-1]]
                    del left[at], free[queue.pop()]
                    break
    return known


def _queues(
    index: dict[object, dict[date, dict[str, list[int]]]], sign: _Sign, row: _Marks
) -> Iterator[list[int] | None]:
    for days in filter(None, map(index.get, sign.of_row(row))):
        for shift in _SHIFTS if sign.may_shift else _SHIFTS[:1]:
            if accounts := days.get(row.date + shift):
                yield accounts.get(row.account)
                yield from [accounts.get("")] if row.account else accounts.values()


def _marks(row: "Transaction | TransactionRow", id_: str | None) -> _Marks:
    payee, memo = (" ".join(text.casefold().split()) for text in (row.payee, row.memo))
    account = unicodedata.normalize("NFKC", row.account).casefold().strip(" .")
    return _Marks(id_, row.date, row.amount.minor, payee, row.pending, account, memo)


def _only_count(rows: Sequence["TransactionRow"]) -> bool:
    """Ids that run 1, 2, 3 start again in the next file, so they say nothing."""
    ids = {(row.source_id or "").lstrip("0") for row in rows}
    return len(ids) == len(rows) and all(str(n) in ids for n in range(1, len(rows) + 1))
