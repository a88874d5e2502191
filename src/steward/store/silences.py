"""Mail that got no reply: by design, and otherwise."""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from steward.core.drafts import DRAFT
from steward.core.escalations import ESCALATION
from steward.core.matters import Silence
from steward.core.replies import Quiet
from steward.core.settings import Mode
from steward.store.database import Connection, Row
from steward.store.outbox import EffectStatus
from steward.store.schema import decisions, letters, mails, matters, outbox, turns

_DESIGNED, NEEDS_A_LOOK = "designed", "needs a look"
_others = decisions.alias()
_LATEST = sa.select(sa.func.max(_others.c.id)).filter_by(mail_id=sa.bindparam("mail"))
_MARK = sa.update(decisions).filter_by(id=_LATEST.scalar_subquery())


def mark(connection: Connection, mail_id: int, quiet: Quiet) -> None:
    silence = NEEDS_A_LOOK if quiet.needs_a_look else _DESIGNED
    connection.execute(_MARK, {"mail": mail_id, "silence": silence})


def designed(connection: Connection, desk: str, mode: Mode, after: int) -> list[Silence]:
    """A silence's number is its decision's."""
    query = (
        sa.select(decisions, mails.c.sender, mails.c.subject)
        .join(mails)
        .where(decisions.c.id > after, decisions.c.silence.is_not(None))
        .where(mails.c.desk == desk, mails.c.mode == mode)
        .order_by(decisions.c.id)
    )
    return [
        Silence(r.id, r.sender, r.subject, r.intent, r.reason, r.silence == NEEDS_A_LOOK, r.mail_id)
        for r in connection.execute(query)
    ]


def reviewed(connection: Connection, desk: str, after: int, before: datetime) -> Sequence[Row]:
    """Live mail past the number `after`, each with whether anything came of it.

    It is judged by what has left the outbox, not by what the desk meant to do.
    """
    has_left = outbox.c.status.in_([EffectStatus.DONE, EffectStatus.CANCELLED])
    answered = sa.exists().where(
        outbox.c.mail_id == mails.c.id,
        outbox.c.mode == Mode.LIVE,
        letters.c.effect_id == outbox.c.id,
        letters.c.answers.is_not(None),
        outbox.c.status != EffectStatus.PENDING,  # One that failed has had an alert of its own.
    )
    escalated = sa.exists().where(
        turns.c.mail_id == mails.c.id,
        matters.c.id == turns.c.matter_id,
        matters.c.kind == ESCALATION,
        matters.c.mode == Mode.LIVE,
        outbox.c.matter_id == matters.c.id,
        has_left,
    )
    drafted = sa.exists().where(
        turns.c.mail_id == mails.c.id, matters.c.id == turns.c.matter_id, matters.c.kind == DRAFT
    )
    meant = sa.exists().where(decisions.c.mail_id == mails.c.id, decisions.c.silence.is_not(None))
    query = (
        sa.select(
            mails.c.id, mails.c.sender, sa.or_(answered, escalated, drafted, meant).label("is_done")
        )
        .where(mails.c.id > after, mails.c.received_at <= before)
        .where(mails.c.desk == desk, mails.c.mode == Mode.LIVE)
        .order_by(mails.c.id)
    )
    return connection.execute(query).all()
