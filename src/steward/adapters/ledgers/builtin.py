"""The built-in ledger, kept in Steward's own database."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa

from steward.core import stored
from steward.core.errors import BadInput
from steward.core.money import Money
from steward.desks.budget.changes import Change
from steward.desks.budget.envelopes import Budget, Envelope, Protection, Reroute
from steward.desks.budget.ledger import Abilities, Outdated
from steward.store.database import Connection, Database
from steward.store.schema import envelopes, journal, ledgers, reroutes

if TYPE_CHECKING:
    from steward.desks.budget.files import EnvelopeRow


class BuiltInLedger:
    abilities = Abilities(routes_deposits=True, records_outside_moves=True)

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
            if connection.scalar(sa.select(journal.c.id).filter_by(desk=self._desk, key=key)):
                return
            budget = self._read(connection)
            if not change.sees_the_same_in(basis, budget):
                raise Outdated
            self._save(connection, budget, change.made_on(budget))
            entry = {
                "desk": self._desk,
                "key": key,
                "at": self._now(),
                "entry": stored.dump(change),
            }
            connection.execute(sa.insert(journal).values(entry))

    def load(self, rows: Sequence["EnvelopeRow"]) -> int:
        """Add or update by name, leaving what the rows do not mention. Returns how many are new."""
        with self._database.transaction() as connection:
            budget, zero = self._read(connection), self._money(0)
            by_name = {envelope.name.casefold(): envelope for envelope in budget.envelopes}
            for row in rows:
                known = by_name.get(row.name.casefold(), Envelope(row.name, zero, zero, zero))
                by_name[row.name.casefold()] = replace(known, balance=row.balance, **row.details)
            self._save(connection, budget, replace(budget, envelopes=tuple(by_name.values())))
            return len(by_name) - len(budget.envelopes)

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
        )

    def _save(self, connection: Connection, before: Budget, after: Budget) -> None:
        ours = {"desk": self._desk}
        connection.execute(sa.delete(ledgers).filter_by(**ours))
        ledger = {"currency": self._currency, "pool": after.pool.minor}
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
