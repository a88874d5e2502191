"""Shows a budget desk's records."""

from collections.abc import Iterator

from steward.desks.budget import phrases
from steward.desks.budget.app.books import Books
from steward.desks.budget.app.ledgers.outside import OutsideLedger
from steward.desks.budget.rules.rules import Autonomy, Rule
from steward.desks.budget.splits import lines_in_words, parts_in_words
from steward.desks.budget.transactions import Transaction
from steward.runtime.records import Record
from steward.store import records


def envelopes(books: Books) -> Iterator[Record]:
    for envelope in books.settings.laid_over(books.kept_in.read()).envelopes:
        yield {
            "name": envelope.name,
            "balance": envelope.balance,
            "needs": envelope.needs,
            "due_day": envelope.due_day,
            "per_deposit": envelope.share,
            "protection": envelope.protection,
        }


def transactions(books: Books) -> Iterator[Record]:
    if isinstance(books.kept_in, OutsideLedger):
        books.kept_in.refresh()
    everything, _ = books.kept_in.changes(None)
    return (transaction_record(one) for one in everything if not one.deleted)


def rules(books: Books) -> Iterator[Record]:
    with books.database.reading() as connection:
        ours = (connection, books.desk, books.settings.working_mode)
        is_paused = any(autonomy.is_paused for autonomy in records.find(*ours, Autonomy))
        rules = records.find(*ours, Rule)
    for rule in (rule for rule in rules if not rule.is_carried_over):
        yield {
            "payee": rule.payee,
            "category": parts_in_words(rule.parts),
            "automatic": rule.is_granted and not is_paused,
            "status": "ended" if not rule.is_granted else "paused" if is_paused else "granted",
            "for": "inflows" if rule.for_inflows else "spending",
            "granted_by": rule.granted_by,
        }


def unassigned(books: Books) -> Iterator[Record]:
    yield {"balance": books.kept_in.read().pool}


def reroutes(books: Books) -> Iterator[Record]:
    for reroute in books.kept_in.read().reroutes:
        yield {
            "from": phrases.place(reroute.source),
            "to": reroute.target,
            "per_deposit": reroute.each,
            "remaining": reroute.total,
        }


def transaction_record(transaction: Transaction) -> Record:
    marks = {
        "unapproved": not transaction.approved,
        "pending": transaction.pending,
        "transfer": transaction.is_transfer,
        "reconciled": transaction.reconciled,
        "history": transaction.is_history,
        "deleted": transaction.deleted,
    }
    return {
        "id": transaction.id,
        "date": transaction.date,
        "payee": transaction.payee,
        "amount": transaction.amount,
        "category": lines_in_words(transaction.lines) or None,
        "memo": transaction.memo,
        "flagged": transaction.flagged,
        "status": [mark for mark, applies in marks.items() if applies],
    }
