"""Finds all that concerns a person, and erases it in one transaction."""

import json
import uuid
from collections.abc import Iterator

import sqlalchemy as sa

from steward.core.errors import BadInput
from steward.mail import identify, readable
from steward.runtime.home import Home
from steward.runtime.settings import read_toml
from steward.runtime.upkeep.forgetting import conversations, desk_records, sent_mail
from steward.runtime.upkeep.forgetting.counts import ErasureCounts
from steward.runtime.upkeep.forgetting.desk_eraser import erasers_for
from steward.runtime.upkeep.name_variants import Spellings
from steward.runtime.upkeep.person import ERASED, ForgottenPerson, is_full_name
from steward.store import erasing, key_values, mails, prepared_statements, schema
from steward.store.database import Connection

_COUNT = "forgotten"

_FREE_TEXT = (
    schema.mails,
    schema.decisions,
    schema.matters,
    schema.turns,
    schema.outbox,
    schema.letters,
    schema.memory,
    schema.transactions,
    schema.journal,
)


def forgotten_so_far(connection: Connection) -> int:
    """Counts the people forgotten so far, so a restore can warn that it brings somebody back."""
    return key_values.recall(connection, "", _COUNT) or 0


class Erasure:
    """One erasure. It searches raw mail before the transaction, so the service hardly waits."""

    def __init__(self, home: Home, address: str) -> None:
        self._home = home
        if ForgottenPerson(address).is_in_data(read_toml(home.settings_file)):
            raise BadInput(
                f"{address} is named in {home.settings_file}. Take it out there first, or "
                "Steward would go on writing to it."
            )
        self._naming: set[int] = set()
        self._references: dict[int, tuple[str, ...]] = {}
        with home.database.reading() as connection:
            self.person = ForgottenPerson(address, self._names(connection, address))
            self._epoch = key_values.recall(connection, "", "epoch")
            self._search(connection)

    def rehearse(self) -> ErasureCounts:
        with self._home.database.rehearsal():
            return self.carry_out()

    def carry_out(self) -> ErasureCounts:
        tally, person = ErasureCounts(), self.person
        with self._home.database.transaction() as connection:
            if key_values.recall(connection, "", "epoch") != self._epoch:
                raise BadInput("The home was restored meanwhile. Run this again.")
            self._search(connection)
            sent = prepared_statements.rows(connection, schema.mails, sender=person.address)
            theirs = {mail.id for mail in sent}
            erasers = erasers_for(connection, self._home, person.address)
            desk_records.erase(connection, erasers, person, tally)
            tally.cautions = [caution for eraser in erasers for caution in eraser.cautions()]
            closed, concerned = conversations.erase(
                connection, self._home, person, theirs, erasers, tally
            )
            lost = sent_mail.erase(connection, person, theirs, closed | concerned, tally)
            self._erase_mails(connection, theirs, tally)
            tally.mentions = _erase_mentions(connection, ForgottenPerson(person.address), person)
            sent_mail.report(connection, self._home, lost)
            key_values.remember(connection, "", _COUNT, forgotten_so_far(connection) + 1)
        return tally

    def _names(self, connection: Connection, address: str) -> list[str]:
        """Returns the person's names, except any that somebody else also has."""
        erasers = erasers_for(connection, self._home, address)
        names, taken = desk_records.names(connection, erasers, address)
        for mail in prepared_statements.rows(connection, schema.mails, sender=address).all():
            if theirs := readable(mails.raw(connection, mail.id)):
                names.add(theirs.sender_name)
        settings = json.dumps(read_toml(self._home.settings_file), default=str, ensure_ascii=False)
        spelled = {name: Spellings([name]) for name in names if is_full_name(name)}
        return [
            name
            for name, ways in spelled.items()
            if not (ways.are_in(settings) or any(map(ways.include, taken)))
        ]

    def _search(self, connection: Connection) -> None:
        after = max(self._references, default=0)
        newer = sa.select(schema.mails.c.id).where(schema.mails.c.id > after)
        for mail_id in connection.scalars(newer).all():
            raw = mails.raw(connection, mail_id)
            self._references[mail_id] = identify(raw).references
            if self.person.is_in_mail(raw):
                self._naming.add(mail_id)

    def _erase_mails(self, connection: Connection, theirs: set[int], tally: ErasureCounts) -> None:
        for mail_id in theirs:
            erasing.leave_a_trace(connection, mails.get(connection, mail_id))
            turns = sa.update(schema.turns).filter_by(mail_id=mail_id)
            connection.execute(turns.values(reason=ERASED))
        tally.their_mails, ours = len(theirs), set(tally.our_mails)
        quoting = {id_ for id_, earlier in self._references.items() if ours.intersection(earlier)}
        for mail_id in (self._naming | quoting) - theirs:
            if mails.get(connection, mail_id).status in erasing.SETTLED:
                erasing.erase_texts(connection, [mail_id])
                prepared_statements.update(connection, schema.mails, mail_id, subject=ERASED)
                tally.other_mails += 1
            else:
                tally.unread_mails += 1


def _erase_mentions(
    connection: Connection, by_address: ForgottenPerson, by_name: ForgottenPerson
) -> int:
    """Erases the remaining mentions. In a budget's data a name may be a payee's, so it stays."""
    count = 0
    for table in _FREE_TEXT:
        is_prose = table in (schema.mails, schema.decisions, schema.turns, schema.letters)
        person = by_name if is_prose else by_address
        rows = connection.execute(sa.select(table).where(sa.or_(*_hints(table, person))))
        for before in [row._asdict() for row in rows if person.is_in_data(list(row))]:
            changed = {k: now for k, was in before.items() if (now := person.out_of(was)) != was}
            key = {column.name: before[column.name] for column in table.primary_key}
            if table is schema.outbox and "key" in changed:
                changed["key"] = str(uuid.uuid4())
            if changed.keys() & key.keys():
                connection.execute(sa.delete(table).filter_by(**key))
            else:
                connection.execute(sa.update(table).filter_by(**key).values(changed))
            count += 1
    return count


def _hints(table: sa.Table, person: ForgottenPerson) -> Iterator[sa.ColumnElement[bool]]:
    for column in table.c:
        if isinstance(getattr(column.type, "impl", column.type), sa.Text | sa.JSON):
            yield desk_records.may_name(column, person)
