"""Effects waiting to happen, and the record of those that did."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from steward.core.settings import Mode
from steward.store import prepared_statements
from steward.store.database import Connection
from steward.store.schema import outbox


class EffectKind(StrEnum):
    CALL = "call"
    MAIL = "mail"
    COPY = "copy"
    PUSH = "push"
    WEBHOOK = "webhook"


BY_COURIER = (EffectKind.PUSH, EffectKind.WEBHOOK)
"""These have threads of their own, so that they and mail cannot hold each other up."""


class EffectStatus(StrEnum):
    PENDING = "pending"
    DONE = "done"
    FAILED = "failed"
    UNCERTAIN = "uncertain"
    UNDELIVERED = "undelivered"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class Effect:
    id: int
    desk: str
    mode: str
    kind: str
    key: str
    payload: dict[str, Any]
    matter_id: int | None
    mail_id: int | None
    queued_at: datetime
    status: str
    not_before: datetime
    attempts: int
    sendings: int
    lease_holder: str | None
    lease_until: datetime | None
    error: str | None


def status_of(effect: Effect) -> str:
    """As a person is shown it."""
    if effect.mode == Mode.SHADOW:
        return "shadow"
    return (
        "sent"
        if (effect.kind, effect.status) == (EffectKind.MAIL, EffectStatus.DONE)
        else effect.status
    )


def add(connection: Connection, now: datetime, **values: Any) -> int:
    effect_id: int = prepared_statements.insert(
        connection,
        outbox,
        queued_at=now,
        not_before=now,
        status=EffectStatus.PENDING,
        attempts=0,
        sendings=0,
        **values,
    )
    return effect_id


def update(connection: Connection, effect_id: int, **values: Any) -> None:
    prepared_statements.update(connection, outbox, effect_id, **values)


def get(connection: Connection, effect_id: int) -> Effect:
    return _with(connection, id=effect_id)[0]


def has_key(connection: Connection, key: str) -> bool:
    return connection.scalar(sa.select(outbox.c.id).filter_by(key=key)) is not None


def due(connection: Connection, now: datetime) -> list[Effect]:
    return select(connection, outbox.c.status == EffectStatus.PENDING, outbox.c.not_before <= now)


def latest_id(connection: Connection) -> int:
    return connection.scalar(sa.select(sa.func.max(outbox.c.id))) or 0


def after(connection: Connection, effect_id: int) -> list[Effect]:
    return select(connection, outbox.c.id > effect_id)


def caused_by(connection: Connection, mail_id: int) -> list[Effect]:
    return _with(connection, mail_id=mail_id)


def of_matter(connection: Connection, matter_id: int) -> list[Effect]:
    return _with(connection, matter_id=matter_id)


def of_desk(connection: Connection, desk: str) -> list[Effect]:
    return select(connection, outbox.c.desk == desk)


def is_awaited(connection: Connection, matter_id: int) -> bool:
    """Whether the matter is waiting for the result of a call."""
    query = sa.select(outbox.c.status).filter_by(matter_id=matter_id, kind=EffectKind.CALL)
    return EffectStatus.PENDING in connection.scalars(query).all()


def _with(connection: Connection, **equal: object) -> list[Effect]:
    return [Effect(*row) for row in prepared_statements.rows(connection, outbox, **equal)]


def select(connection: Connection, *conditions: sa.ColumnElement[bool]) -> list[Effect]:
    rows = connection.execute(sa.select(outbox).where(*conditions).order_by(outbox.c.id))
    return [Effect(*row) for row in rows]


def cancel(connection: Connection, effect_id: int, why: str) -> None:
    update(connection, effect_id, status=EffectStatus.CANCELLED, error=why)


def cancel_calls(connection: Connection, matter_id: int, why: str) -> None:
    """Cancels the calls of a matter that have not been made yet."""
    for effect in of_matter(connection, matter_id):
        if (effect.kind, effect.status) == (EffectKind.CALL, EffectStatus.PENDING):
            cancel(connection, effect.id, why)
