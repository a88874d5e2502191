"""What a person enters in the built-in ledger by command."""

import uuid
from dataclasses import dataclass, replace

from steward.core.errors import BadInput
from steward.core.money import Money
from steward.core.settings import Mode
from steward.desks.budget import phrases
from steward.desks.budget.app.books import Books
from steward.desks.budget.app.ledgers.builtin.register import Entry
from steward.desks.budget.app.lists import transaction_record
from steward.desks.budget.changes import Change
from steward.desks.budget.deposits import recording
from steward.desks.budget.engine.forecast import Forecast
from steward.desks.budget.envelopes import Budget
from steward.desks.budget.pay.matching import Payroll
from steward.desks.budget.pay.records import Deposit
from steward.desks.budget.transactions import CategoryLine
from steward.runtime.records import Record
from steward.runtime.settings import suggestion
from steward.store import records
from steward.store.view import StoreView


def deposit(books: Books, typed: str | None, *, is_another: bool = False) -> tuple[Change, Budget]:
    """Share out a deposit. Returns the balances read back or, in shadow, as they would be."""
    settings, today, key = books.settings, books.today(), str(uuid.uuid4())
    named = None if typed is None else _amount(books, typed)
    with books.database.transaction() as connection:
        budget = books.ledger.read()
        outlook = Forecast.of(budget, settings, today)
        payroll = Payroll(StoreView(connection, books.desk, settings.working_mode, ()), today)
        pay = None if is_another else payroll.waiting(named)
        amount = named or (pay.worth if pay else outlook.usual_deposit)
        if not amount:
            raise BadInput(f"Give the amount, or set desks.{books.desk}.deposit in steward.toml.")
        if not (pay or is_another) and (earlier := payroll.repeated(named, today, by_command=True)):
            raise BadInput(
                f"Pay of {earlier.amount} was recorded on {phrases.day(earlier.on)} already. "
                "If this is other money, add --another."
            )
        on = min(pay.day, today) if pay else today
        change = recording(outlook.budget, amount, outlook.deposit, max(on, budget.last_paid or on))
        if settings.mode is Mode.SHADOW:
            return change, change.made_on(budget)
        books.ledger.write(key, change, budget)
        is_pay, is_assumed = bool(pay or change.payday), not (named or pay)
        made = Deposit(
            key, amount, on, pay.id if pay else None, is_pay, is_assumed, is_by_command=True
        )
        records.keep(connection, books.desk, settings.working_mode, [made])
        return change, books.ledger.read()


@dataclass(frozen=True, slots=True)
class TransactionEdit:
    """None leaves a field as it is. An empty category unfiles the transaction."""

    category: str | None = None
    memo: str | None = None
    reconciled: bool | None = None
    delete: bool = False
    same_as: str | None = None


def edit(books: Books, id_: str, change: TransactionEdit) -> Record:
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
            lines = (CategoryLine(categories[category.casefold()], was.amount),) if category else ()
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
