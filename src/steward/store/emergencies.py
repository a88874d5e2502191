"""Finds the matters, mail and timers that follow from a report of danger."""

from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa

from steward.core.desk import EMERGENCY
from steward.core.settings import Mode
from steward.store import outbox as effects
from steward.store.database import Connection
from steward.store.schema import decisions, matters, outbox, turns

_IS_DANGER = decisions.c.urgency == EMERGENCY


def _heard_of_danger(matter_id: sa.ColumnElement[int] | int) -> sa.Exists:
    return sa.exists().where(
        turns.c.matter_id == matter_id, decisions.c.mail_id == turns.c.mail_id, _IS_DANGER
    )


def is_one(connection: Connection, matter_id: int) -> bool:
    return bool(connection.scalar(sa.select(_heard_of_danger(matter_id))))


def mail_due(connection: Connection, desks: Collection[str], now: datetime) -> list[effects.Effect]:
    answers_a_report = sa.exists().where(decisions.c.mail_id == outbox.c.mail_id, _IS_DANGER)
    return effects.select(
        connection,
        outbox.c.status == effects.EffectStatus.PENDING,
        outbox.c.not_before <= now,
        outbox.c.kind == effects.EffectKind.MAIL,
        outbox.c.desk.in_(desks),
        sa.or_(answers_a_report, _heard_of_danger(outbox.c.matter_id)),
    )


def timers_due(connection: Connection, desk: str, mode: Mode, now: datetime) -> list[int]:
    query = sa.select(matters.c.id).filter_by(desk=desk, mode=mode)
    return list(
        connection.scalars(query.where(matters.c.due_at <= now, _heard_of_danger(matters.c.id)))
    )
