"""The built-in ledger's balances, and every change to them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa

from steward.core import stored
from steward.core.errors import BadInput
from steward.core.money import Money
from steward.desks.budget.app.ledgers.builtin import editing
from steward.desks.budget.app.ledgers.builtin.merging import POSTING_WINDOW, Merged, merge
from steward.desks.budget.app.ledgers.builtin.register import BuiltInRegister, Entry
from steward.desks.budget.changes import Change, Credit
from steward.desks.budget.edits import Edits
from steward.desks.budget.envelopes import Budget, Envelope, Protection, Reroute
from steward.desks.budget.ledger import Abilities, FileTransactions, LedgerOutdated, Outage
from steward.desks.budget.transactions import Filing, Transaction
from steward.store.database import Connection, Database
from steward.store.schema import envelopes, journal, ledgers, reroutes

if TYPE_CHECKING:
    from steward.desks.budget.files import EnvelopeRow, TransactionRow


class BuiltInLedger:
    abilities = Abilities(routes_deposits=True, records_outside_moves=True, takes_all_edits=True)

    def __init__(
        self, database: Database, desk: str, currency: str, now: Callable[[], datetime]
    ) -> None:
        self._database = database
        self._desk = desk
        self._currency = currency
        self._now = now

    def read(self) -> Budget:
        with self._database.reading() as connection:
            return self._read(connection)

    def write(self, key: str, change: Change, basis: Budget) -> None:
        with self._database.transaction() as connection:
            if not self._enter_in_journal(connection, key, change):
                return
            budget = self._read(connection)
            if not change.sees_the_same_in(basis, budget):
                raise LedgerOutdated
            self._save(connection, budget, change.made_on(budget))

    def write_edits(self, key: str, edits: Edits) -> None:
        with self._database.transaction() as connection:
            if not self._enter_in_journal(connection, key, edits):
                return
            if edits.obstacle(self._read(connection)):
                raise LedgerOutdated
            register, renames = BuiltInRegister(connection, self._desk), edits.renames
            for edit in edits.envelopes:
                row = sa.and_(envelopes.c.desk == self._desk, envelopes.c.name == edit.before.name)
                if edit.removes:
                    connection.execute(sa.delete(envelopes).where(row))
                elif not edit.adds:
                    connection.execute(sa.update(envelopes).where(row).values(name=edit.after.name))
            register.save(editing.renamed_entries(register, renames))
            # The rows have their new names by now, and only the other details are left to save.
            budget = self._read(connection)
            rest = (
                replace(edit, before=replace(edit.before, name=edit.after.name))
                for edit in edits.envelopes
                if not edit.removes
            )
            edited = Edits(tuple(rest)).details_on(budget)
            self._save(connection, budget, edited)
            cash = list(editing.cash_entries(register, edits.cash))
            self._post(connection, [was for was, _ in cash if was], [now for _, now in cash])
            editing.refuse_to_remove_the_used(register, edits)
            editing.remember_names(connection, self._desk, edited.names, renames)

    def changes(self, cursor: str | None) -> tuple[Sequence[Transaction], str | None]:
        start = int(cursor) if cursor and cursor.isdecimal() else 0  # Or it was another ledger's.
        with self._database.reading() as connection:
            entries = BuiltInRegister(connection, self._desk).since(start)
        found = [entry.transaction for entry in entries]
        return found, str(max(one.version for one in found)) if found else cursor

    def transactions(self, ids: Sequence[str]) -> Mapping[str, Transaction]:
        with self._database.reading() as connection:
            register, found = BuiltInRegister(connection, self._desk), {}
            for id_ in ids:
                entry = register.get(id_)
                while entry is not None and entry.merged_into is not None:
                    entry = register.get(entry.merged_into)
                if entry is not None:
                    found[id_] = entry.transaction
            return found

    def file(self, key: str, filings: Sequence[Filing]) -> None:
        with self._database.transaction() as connection:
            if not self._enter_in_journal(connection, key, FileTransactions(tuple(filings))):
                return
            register = BuiltInRegister(connection, self._desk)
            before, after = [], []
            for filing in filings:
                entry = register.get(filing.basis.id)
                if entry is not None and entry.transaction == filing.basis:
                    before.append(entry)
                    after.append(replace(entry, transaction=filing.result))
            self._post(connection, before, after)

    def outage(self) -> Outage | None:
        return None

    def last_seen(self) -> tuple[Budget, Sequence[Transaction]]:
        return self.read(), self.changes(None)[0]

    def begin_with(self, budget: Budget, earlier: Sequence[Transaction]) -> None:
        """Fill an empty ledger from another, whose balances already hold these transactions."""
        with self._database.transaction() as connection:
            self._save(connection, self._read(connection), budget)
            numbered = [replace(one, id=str(number)) for number, one in enumerate(earlier, 1)]
            BuiltInRegister(connection, self._desk).save([Entry(one) for one in numbered])

    def edit(self, id_: str, change: Callable[[Entry], Entry]) -> Transaction:
        """A person's own change to a transaction."""
        with self._database.transaction() as connection:
            entry = BuiltInRegister(connection, self._desk).get(id_)
            if entry is None or entry.transaction.deleted:
                cure = f"`steward list {self._desk} transactions` shows the ids."
                raise BadInput(f"{self._desk} has no transaction {id_}. {cure}")
            changed = change(entry)
            self._post(connection, [entry], [changed])
            return changed.transaction

    def load_transactions(
        self, rows: Sequence["TransactionRow"], categories: Mapping[str, str], *, is_history: bool
    ) -> Merged:
        if not rows:
            return Merged((), 0)
        dates = [row.date for row in rows]
        with self._database.transaction() as connection:
            register = BuiltInRegister(connection, self._desk)
            nearby = register.between(min(dates) - POSTING_WINDOW, max(dates) + POSTING_WINDOW)
            nearby = [entry for entry in nearby if entry.cash_id is None]
            merged = merge(rows, nearby, register.next_number(), categories, is_history=is_history)
            changed = {entry.transaction.id for entry in merged.entries}
            self._post(
                connection, [e for e in nearby if e.transaction.id in changed], merged.entries
            )
            return merged

    def load(self, rows: Sequence["EnvelopeRow"]) -> int:
        """Add or update by name, leaving what the rows do not mention. Returns how many are new."""
        with self._database.transaction() as connection:
            budget, zero = self._read(connection), self._money(0)
            by_name = {envelope.name.casefold(): envelope for envelope in budget.envelopes}
            for row in rows:
                known = by_name.get(row.name.casefold(), Envelope(row.name, zero, zero, zero))
                by_name[row.name.casefold()] = replace(known, balance=row.balance, **row.details)
            loaded = replace(budget, envelopes=tuple(by_name.values()))
            self._save(connection, budget, loaded)
            editing.remember_names(connection, self._desk, loaded.names, {})
            return len(by_name) - len(budget.envelopes)

    def _enter_in_journal(self, connection: Connection, key: str, entry: object) -> bool:
        """False if it is there already."""
        if connection.scalar(sa.select(journal.c.id).filter_by(desk=self._desk, key=key)):
            return False
        row = {"desk": self._desk, "key": key, "at": self._now(), "entry": stored.dump(entry)}
        connection.execute(sa.insert(journal).values(row))
        return True

    def _post(
        self, connection: Connection, before: Sequence[Entry], after: Sequence[Entry]
    ) -> None:
        """Save changed transactions, and move the balances by the difference."""
        budget = self._read(connection)
        names = set(budget.names)
        credits = tuple(
            Credit(line.category, line.amount * sign)
            for sign, entries in ((-1, before), (1, after))
            for entry in entries
            if not (entry.transaction.deleted or entry.transaction.is_history)
            for line in entry.transaction.lines
            if line.category in names
        )
        self._save(connection, budget, Change(credits=credits).made_on(budget))
        BuiltInRegister(connection, self._desk).save(after)

    def _read(self, connection: Connection) -> Budget:
        ledger = connection.execute(sa.select(ledgers).filter_by(desk=self._desk)).first()
        if ledger is not None and ledger.currency != self._currency:
            raise BadInput(
                f"desks.{self._desk}.currency is {self._currency}, but its ledger is kept in "
                f"{ledger.currency}. Set it back, or add another desk."
            )
        rows = self._rows(connection, envelopes)
        names = {row.id: row.name for row in rows}
        money = self._money
        return Budget(
            tuple(
                Envelope(
                    row.name,
                    money(row.balance),
                    money(row.needs),
                    money(row.share),
                    row.due_day,
                    Protection(row.protection),
                )
                for row in rows
            ),
            money(ledger.pool if ledger else 0),
            tuple(
                Reroute(
                    row.name,
                    names.get(row.source_id),
                    names[row.target_id],
                    money(row.each),
                    money(row.total),
                )
                for row in self._rows(connection, reroutes)
            ),
            ledger.last_paid if ledger else None,
        )

    def _save(self, connection: Connection, before: Budget, after: Budget) -> None:
        ours = {"desk": self._desk}
        connection.execute(sa.delete(ledgers).filter_by(**ours))
        ledger = {
            "currency": self._currency,
            "pool": after.pool.minor,
            "last_paid": after.last_paid,
        }
        connection.execute(sa.insert(ledgers).values(**ours, **ledger))
        earlier = {envelope.name: envelope for envelope in before.envelopes}
        for envelope in after.envelopes:
            if envelope.name not in earlier:
                connection.execute(sa.insert(envelopes), ours | _columns(envelope))
            elif envelope != earlier[envelope.name]:
                changed = sa.update(envelopes).filter_by(**ours, name=envelope.name)
                connection.execute(changed.values(_columns(envelope)))
        if after.reroutes != before.reroutes:
            ids = {row.name: row.id for row in self._rows(connection, envelopes)}
            connection.execute(sa.delete(reroutes).filter_by(**ours))
            for reroute in after.reroutes:
                ends = {"source_id": ids.get(reroute.source), "target_id": ids[reroute.target]}
                amounts = {"each": reroute.each.minor, "total": reroute.total.minor}
                connection.execute(
                    sa.insert(reroutes).values(**ours, name=reroute.id, **ends, **amounts)
                )

    def _rows(self, connection: Connection, table: sa.Table) -> Sequence[Any]:
        query = sa.select(table).filter_by(desk=self._desk).order_by(table.c.id)
        return connection.execute(query).all()

    def _money(self, minor: int) -> Money:
        return Money(minor, self._currency)


def _columns(envelope: Envelope) -> dict[str, Any]:
    return {
        "name": envelope.name,
        "balance": envelope.balance.minor,
        "needs": envelope.needs.minor,
        "share": envelope.share.minor,
        "due_day": envelope.due_day,
        "protection": envelope.protection.value,
    }
