"""What an owner's edits do to the built-in ledger's transactions, and to the names it has had."""

from collections.abc import Iterator, Mapping, Sequence

from steward.core.errors import Refused
from steward.desks.budget.app.ledgers.builtin.register import BuiltInRegister, Entry
from steward.desks.budget.edits import CashSpending, Edits
from steward.desks.budget.ledger import ENVELOPE_NAMES, RENAMED
from steward.desks.budget.renames import as_now_named
from steward.desks.budget.transactions import CategoryLine, Transaction
from steward.store import key_values
from steward.store.database import Connection

_CASH = "Cash"


def renamed_entries(register: BuiltInRegister, renames: Mapping[str, str]) -> list[Entry]:
    return [
        entry.changed(lines=as_now_named(entry.transaction.lines, renames))
        for entry in (register.since(0) if renames else ())
        if any(line.category in renames for line in entry.transaction.lines)
    ]


def cash_entries(
    register: BuiltInRegister, cash: Sequence[CashSpending]
) -> Iterator[tuple[Entry | None, Entry]]:
    """Each as it was, and as it is to be."""
    for number, one in enumerate(cash, register.next_number()):
        if one.is_taken_back:
            own = (entry for entry in register.between(one.day, one.day) if entry.cash_id == one.id)
            yield from ((entry, entry.changed(deleted=True)) for entry in own)
            continue
        lines = (CategoryLine(one.envelope, -one.amount),)
        payee = one.payee or _CASH
        spent = Transaction(str(number), one.day, payee, -one.amount, one.memo, _CASH, lines)
        yield None, Entry(spent, cash_id=one.id)


def refuse_to_remove_the_used(register: BuiltInRegister, edits: Edits) -> None:
    removed = {edit.before.name for edit in edits.envelopes if edit.removes}
    for entry in register.since(0) if removed else ():
        for line in () if entry.transaction.deleted else entry.transaction.lines:
            if line.category in removed:
                raise Refused(f"{line.category} has transactions filed under it, so it stays.")


def remember_names(
    connection: Connection, desk: str, names: Sequence[str], renames: Mapping[str, str]
) -> None:
    """A former name that an envelope has taken again means that one from then on."""
    former = {**(key_values.recall(connection, desk, RENAMED) or {}), **renames}
    now_named = {was: renames.get(name, name) for was, name in former.items() if was not in names}
    key_values.remember(connection, desk, ENVELOPE_NAMES, list(names))
    key_values.remember(connection, desk, RENAMED, now_named)
