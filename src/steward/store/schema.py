"""The tables. DBOS keeps its own in the same database, so avoid its names (`queues`, `streams`)."""

from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

import sqlalchemy as sa
from sqlalchemy import JSON, BigInteger, Column, ForeignKey, Index, Integer, Table

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

_LONGEST_KEY = 2000


class UtcTime(sa.TypeDecorator[datetime]):
    """Kept in UTC, since SQLite compares times as text and drops their offsets."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Any) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Any) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Text(sa.TypeDecorator[str]):
    """PostgreSQL takes no NUL, and neither database half a surrogate pair. Mail holds both."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Any) -> str | None:
        return value and _storable(value, dialect)


class Key(sa.TypeDecorator[str]):
    """Indexed text. PostgreSQL refuses a long entry, so there a digest stands in for the tail."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Any) -> str | None:
        if not value:
            return value
        whole = _storable(value, dialect).encode()
        if dialect.name == "sqlite" or len(whole) <= _LONGEST_KEY:
            return whole.decode()
        return whole[: _LONGEST_KEY // 2].decode(errors="ignore") + sha256(whole).hexdigest()


def _storable(text: str, dialect: Any) -> str:
    text = text if text.isascii() else text.encode(errors="replace").decode()
    return text if dialect.name == "sqlite" else text.replace("\0", "\ufffd")


# SQLite numbers rows by itself only in a column of exactly this type, which has 64 bits there.
Id = BigInteger().with_variant(Integer, "sqlite")


def _id() -> Column[int]:
    return Column("id", Id, primary_key=True)


def _required(name: str, kind: Any = Text, *more: Any) -> Column[Any]:
    return Column(name, kind, *more, nullable=False)


def _key(name: str) -> Column[str]:
    return Column(name, Key, primary_key=True)


def _link(name: str, table: str) -> Column[int]:
    return Column(name, Id, ForeignKey(f"{table}.id"), index=True)


mails = Table(
    "mails",
    metadata,
    _id(),
    _required("desk"),
    _required("mode"),
    _required("message_id", Key),  # Empty if the mail has none.
    _required("digest"),
    Column("sender", Key),
    _required("subject"),
    _required("received_at", UtcTime),
    _required("status"),
    Column("error", Text),
    Column("not_before", UtcTime),
    _link("matter_id", "matters"),  # The matter that it went to, or waits for.
    Column("arrived_at", UtcTime),  # At the mail server, if that is known. `received_at` is here.
    Column("in_junk", sa.Boolean),  # True while the junk folder is the only place it was seen.
    sa.UniqueConstraint("message_id", "desk", "digest"),
    Index(None, "status", "desk"),
    Index(None, "desk", "id"),
    Index(None, "sender", "desk", "id"),
)

raw_mails = Table(
    "raw_mails",
    metadata,
    Column("mail_id", Id, ForeignKey("mails.id"), primary_key=True),
    _required("raw", sa.LargeBinary),
)

earlier_mails = Table("earlier_mails", metadata, _key("desk"), _key("mark"))

decisions = Table(
    "decisions",
    metadata,
    _id(),
    _link("mail_id", "mails"),
    _required("at", UtcTime),
    _required("intent"),
    _required("reason"),
    _required("confidence", sa.Float),
    _required("scope", JSON),
    Column("primary_envelope", Text),
    Column("urgency", Text),
    _required("evidence", JSON),
    Column("silence", Text),  # Null unless there is no reply by design.
    Index(None, "silence", "at"),
)

matters = Table(
    "matters",
    metadata,
    _id(),
    _required("desk"),
    _required("mode"),
    _required("kind"),
    _required("token"),
    Column("topic", Key),
    _required("state", JSON),
    _required("is_open", sa.Boolean),
    Column("due_at", UtcTime),
    Column("error", Text),
    _required("opened_at", UtcTime),
    _required("changed_at", UtcTime),
    sa.UniqueConstraint("token"),
    Index(None, "desk", "mode", "kind", "topic"),
    Index(None, "desk", "mode", "kind", "is_open"),
    Index(None, "desk", "mode", "due_at"),
)

turns = Table(
    "turns",
    metadata,
    _id(),
    _link("matter_id", "matters"),
    _link("mail_id", "mails"),
    _required("at", UtcTime),
    _required("event"),
    _required("state"),
    _required("reason"),
)

outbox = Table(
    "outbox",
    metadata,
    _id(),
    _required("desk"),
    _required("mode"),
    _required("kind"),
    _required("key", Key),
    _required("payload", JSON),
    _link("matter_id", "matters"),
    _link("mail_id", "mails"),
    _required("queued_at", UtcTime),
    _required("status"),
    _required("not_before", UtcTime),
    _required("attempts", Integer),
    _required("sendings", Integer),  # How often the mail may have left.
    Column("lease_holder", Text),
    Column("lease_until", UtcTime),
    Column("error", Text),
    sa.UniqueConstraint("key"),
    Index(None, "status", "not_before"),
)

letters = Table(
    "letters",
    metadata,
    Column("effect_id", Id, ForeignKey("outbox.id"), primary_key=True),
    _required("message_id"),
    Column("answers", Key),
    _required("recipients", JSON),
    _required("base_subject", Key),
    _required("grounds"),
    _required("written_at", UtcTime),
    Column("tag", Text),
    _required("yields", sa.Boolean),
    sa.UniqueConstraint("message_id"),
    Index(None, "answers", "written_at"),
    Index(None, "base_subject"),
)

records = Table(
    "records",
    metadata,
    _key("desk"),
    _key("mode"),
    _key("kind"),
    _key("key"),
    Column("group", Key),
    Column("status", Text),
    Column("day", sa.Date),
    _required("value", JSON),
    Index(None, "desk", "mode", "kind", "group"),
    Index(None, "desk", "mode", "kind", "status"),
    Index(None, "desk", "mode", "kind", "day"),
)

memory = Table("memory", metadata, _key("desk"), _key("key"), _required("value", JSON))

# The built-in ledger. Amounts are minor units of the currency in `ledgers`.

ledgers = Table(
    "ledgers",
    metadata,
    _key("desk"),
    _required("currency"),
    _required("pool", BigInteger),
    Column("last_paid", sa.Date),
)

envelopes = Table(
    "envelopes",
    metadata,
    _id(),
    _required("desk"),
    _required("name"),
    _required("balance", BigInteger),
    _required("needs", BigInteger),
    _required("share", BigInteger),
    Column("due_day", Integer),
    _required("protection"),
    sa.UniqueConstraint("desk", "name"),
)

reroutes = Table(
    "reroutes",
    metadata,
    _id(),
    _required("desk"),
    _required("name"),
    _link("source_id", "envelopes"),  # Null is the pool.
    _link("target_id", "envelopes"),
    _required("each", BigInteger),
    _required("total", BigInteger),
)

transactions = Table(
    "transactions",
    metadata,
    _key("desk"),
    Column("number", Integer, primary_key=True, autoincrement=False),
    _required("version", Integer),
    _required("date", sa.Date),
    _required("value", JSON),
    Index(None, "desk", "version"),
    Index(None, "desk", "date"),
)

journal = Table(
    "journal",
    metadata,
    _id(),
    _required("desk"),
    _required("key"),
    _required("at", UtcTime),
    _required("entry", JSON),
    sa.UniqueConstraint("desk", "key"),
)
