"""Matters and their turns."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from steward.core import stored
from steward.core.matters import Opened, Start, State, Turn
from steward.core.settings import Mode
from steward.store import prepared_statements
from steward.store.database import Connection, Row
from steward.store.schema import matters, turns

_AFTER_AN_ERROR = timedelta(hours=6)
_DUE = (
    sa.select(matters.c.id)
    .filter_by(desk=sa.bindparam("desk"), mode=sa.bindparam("mode"))
    .where(matters.c.due_at <= sa.bindparam("now"))
    .order_by(matters.c.due_at, matters.c.id)
)

_OPENED = (
    sa.select(turns.c.matter_id)
    .join(matters)
    .where(turns.c.mail_id == sa.bindparam("mail"), turns.c.event == Opened.__name__)
    .where(matters.c.kind == sa.bindparam("kind"), matters.c.is_open)
)


def add(
    connection: Connection, desk: str, mode: Mode, start: Start, token: str, now: datetime
) -> int:
    matter_id: int = prepared_statements.insert(
        connection,
        matters,
        desk=desk,
        mode=mode,
        kind=start.kind,
        topic=start.topic,
        token=token,
        opened_at=now,
        **_columns(start.state, now),
    )
    return matter_id


def take_turn(
    connection: Connection,
    matter_id: int,
    event: object,
    turn: Turn,
    mail_id: int | None,
    now: datetime,
) -> None:
    prepared_statements.update(connection, matters, matter_id, **_columns(turn.state, now))
    _log(connection, matter_id, mail_id, event, type(turn.state).__name__, turn.reason, now)


def mark_stuck(
    connection: Connection,
    matter_id: int,
    event: object,
    error: str,
    mail_id: int | None,
    now: datetime,
) -> None:
    """Its timer, if it has one, is put off and not dropped: an upgrade may mend the fault."""
    later = get(connection, matter_id).due_at and now + _AFTER_AN_ERROR
    values = {"error": error, "due_at": later, "changed_at": now}
    connection.execute(sa.update(matters).filter_by(id=matter_id).values(values))
    _log(connection, matter_id, mail_id, event, "stuck", error, now)


def set_topic(connection: Connection, matter_id: int, topic: str | None) -> None:
    connection.execute(sa.update(matters).filter_by(id=matter_id).values(topic=topic))


def get(connection: Connection, matter_id: int) -> Row:
    return connection.execute(sa.select(matters).filter_by(id=matter_id)).one()


def due(connection: Connection, desk: str, mode: Mode, now: datetime) -> list[int]:
    return list(connection.scalars(_DUE, {"desk": desk, "mode": mode, "now": now}))


def still_open(connection: Connection, desk: str, mode: Mode) -> Iterable[Row]:
    query = sa.select(matters).filter_by(desk=desk, mode=mode, is_open=True)
    return connection.execute(query.order_by(matters.c.id))


def opened_by(connection: Connection, mail_id: int, kind: str) -> Sequence[int]:
    """The matters of this kind that the mail opened and that are still open."""
    return connection.scalars(_OPENED, {"mail": mail_id, "kind": kind}).all()


def turns_after(connection: Connection, mail_id: int) -> Sequence[Row]:
    query = sa.select(turns, matters.c.kind, matters.c.token).join(matters)
    return connection.execute(query.where(turns.c.mail_id == mail_id).order_by(turns.c.id)).all()


def first_mails(connection: Connection, matter_ids: Sequence[int]) -> dict[int | None, int]:
    """The earliest mail that had a part in each."""
    query = sa.select(turns.c.matter_id, sa.func.min(turns.c.mail_id)).group_by(turns.c.matter_id)
    rows = connection.execute(query.where(turns.c.matter_id.in_(matter_ids)))
    return {matter_id: mail_id for matter_id, mail_id in rows if mail_id}


def last_reason(connection: Connection, matter_id: int) -> str:
    query = sa.select(turns.c.reason).filter_by(matter_id=matter_id)
    return connection.scalar(query.order_by(turns.c.id.desc()).limit(1)) or ""


def _columns(state: State, now: datetime) -> dict[str, Any]:
    return {
        "state": stored.dump(state),
        "is_open": state.is_open,
        "due_at": state.due_at,
        "error": None,
        "changed_at": now,
    }


def _log(
    connection: Connection,
    matter_id: int,
    mail_id: int | None,
    event: object,
    state: str,
    reason: str,
    now: datetime,
) -> None:
    prepared_statements.insert(
        connection,
        turns,
        matter_id=matter_id,
        mail_id=mail_id,
        at=now,
        event=type(event).__name__,
        state=state,
        reason=reason,
    )
