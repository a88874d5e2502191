"""What the monitor and the metrics ask. Each query reads only what is unfinished, or an index."""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from steward.core.settings import Mode
from steward.store import outbox as effects
from steward.store.database import Connection, Row
from steward.store.mails import MailStatus
from steward.store.outbox import Effect, EffectKind, EffectStatus
from steward.store.schema import mails, outbox

TROUBLE_MAIL = "trouble:"
"""How the key begins of each mail in which the monitor tells of a trouble."""


def pending(connection: Connection, *kinds: EffectKind) -> list[Effect]:
    return effects.select(
        connection, outbox.c.status == EffectStatus.PENDING, outbox.c.kind.in_(kinds)
    )


def overdue(connection: Connection, desk: str, mode: Mode, before: datetime) -> Sequence[Row]:
    """What was queued before then and still waits, oldest first, without the mails' text."""
    query = (
        sa.select(outbox.c.id, outbox.c.kind, outbox.c.key, outbox.c.queued_at, outbox.c.error)
        .filter_by(status=EffectStatus.PENDING, desk=desk, mode=mode)
        .where(outbox.c.queued_at <= before)
    )
    return sorted(connection.execute(query), key=lambda row: row.id)


def has_sent_after(connection: Connection, desk: str, mode: Mode, effect_id: int) -> bool:
    # Filtering by status here would tempt SQLite into reading all that was ever sent.
    query = sa.select(outbox.c.status).filter_by(desk=desk, mode=mode, kind=EffectKind.MAIL)
    return EffectStatus.DONE in connection.scalars(query.where(outbox.c.id > effect_id))


def count_undecided(connection: Connection, desk: str, before: datetime) -> int:
    """Mail that has been ready for a decision since before then."""
    ready = sa.func.coalesce(mails.c.not_before, mails.c.received_at)
    query = sa.select(sa.func.count()).select_from(mails)
    query = query.filter_by(status=MailStatus.STORED, desk=desk).where(ready <= before)
    return connection.scalar(query) or 0


def last_received(connection: Connection, desk: str) -> datetime | None:
    query = sa.select(mails.c.received_at).filter_by(desk=desk).order_by(mails.c.id.desc())
    received: datetime | None = connection.scalar(query.limit(1))
    return received


def mail_counts(connection: Connection) -> Sequence[Row]:
    by = (mails.c.status, mails.c.desk)
    return connection.execute(sa.select(*by, sa.func.count().label("number")).group_by(*by)).all()


def effect_counts(connection: Connection) -> Sequence[Row]:
    """Of the live effects that wait or went wrong."""
    by = (outbox.c.desk, outbox.c.kind, outbox.c.status)
    statuses = set(EffectStatus) - {EffectStatus.DONE, EffectStatus.CANCELLED}
    query = (
        sa.select(
            *by, sa.func.count().label("number"), sa.func.min(outbox.c.queued_at).label("oldest")
        )
        .where(outbox.c.status.in_(statuses), outbox.c.mode == Mode.LIVE)
        .group_by(*by)
    )
    return connection.execute(query).all()
