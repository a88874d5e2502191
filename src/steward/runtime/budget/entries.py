"""What a person enters in the built-in ledger by command."""

import uuid
from dataclasses import dataclass, replace

from steward.adapters.ledgers.builtin.register import Entry
from steward.core.errors import BadInput
from steward.core.money import Money
from steward.core.settings import Mode
from steward.desks.budget.changes import Change
from steward.desks.budget.deposits import recording
from steward.desks.budget.engine.outlook import Outlook
from steward.desks.budget.envelopes import Budget
from steward.desks.budget.transactions import Line
from steward.runtime.budget.books import Books
from steward.runtime.budget.lists import transaction_record
from steward.runtime.records import Record
from steward.runtime.settings import suggestion


def deposit(books: Books, typed: str | None) -> tuple[Change, Budget]:
    """Share out a deposit. Returns the balances read back or, in shadow, as they would be."""
    phase = books.settings.phase_named(books.settings.phase)
    amount = books.settings.usual_deposit(phase) if typed is None else _amount(books, typed)
    if not amount:
        raise BadInput(f"Give the amount, or set desks.{books.desk}.deposit in steward.toml.")
    with books.database.transaction():
        budget = books.ledger.read()
        outlook = Outlook.of(budget, books.settings, books.today())
        change = recording(outlook.budget, amount, outlook.deposit, outlook.today)
        if books.settings.mode is Mode.SHADOW:
            return change, change.made_on(budget)
        books.ledger.write(str(uuid.uuid4()), change, budget)
        return change, books.ledger.read()


@dataclass(frozen=True, slots=True)
class Edit:
    """None leaves a field as it is. An empty category unfiles the transaction."""

    category: str | None = None
    memo: str | None = None
    reconciled: bool | None = None
    delete: bool = False
    same_as: str | None = None


def edit(books: Books, id_: str, change: Edit) -> Record:
    category, same_as, categories = change.category, change.same_as, books.categories()
    if category and category.casefold() not in categories:
        hint = suggestion(category, categories.values()) or "Import it as an envelope first."
        raise BadInput(f"{books.desk} has no category {category!r}. {hint}")
    survivor = books.ledger.transactions([same_as]).get(same_as) if same_as else None
    if same_as and (survivor is None or survivor.deleted or survivor.id == id_):
        raise BadInput(f"--same-as must name another transaction, and {same_as} is none.")

    def changed(entry: Entry) -> Entry:
        was = entry.transaction
        if category is not None:
            lines = (Line(categories[category.casefold()], was.amount),) if category else ()
            was = replace(was, lines=lines, flagged=False, is_transfer=False)
        now = replace(
            was,
            memo=was.memo if change.memo is None else change.memo,
            reconciled=was.reconciled if change.reconciled is None else change.reconciled,
            deleted=change.delete or survivor is not None,
        )
        return replace(entry, transaction=now, merged_into=survivor.id if survivor else None)

    return transaction_record(books.ledger.edit(id_, changed))


def _amount(books: Books, typed: str) -> Money:
    if (amount := Money.typed(typed, books.settings.currency)) is None:
        cure = f"Write a positive amount in {books.settings.currency}, like 2000.00."
        raise BadInput(f"{typed!r} is not an amount. {cure}")
    return amount
