"""Mail that nobody has dealt with: what is held or set aside, and what needs a look."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from steward.core.desk import EMERGENCY
from steward.core.matters import Unhandled
from steward.core.replies import Origin
from steward.core.settings import Mode
from steward.core.team import TeamAnswer, answer_among, keys_of_an_answer
from steward.core.unread_parts import own_words
from steward.mail import base_subject
from steward.store import records
from steward.store.database import Connection
from steward.store.mails import MailStatus, StoredMail
from steward.store.schema import decisions, mails
from steward.store.silences import NEEDS_A_LOOK

_HELD = (MailStatus.HELD, MailStatus.SET_ASIDE)


def _unindexed(column: sa.Column[str]) -> sa.ColumnElement[str]:
    """Given the choice, SQLite takes this column's index and reads all of a desk's mail."""
    return column.concat("")


_later = decisions.alias()
_WAITING: sa.Select[*tuple[Any, ...]] = (
    sa.select(
        mails.c.id,
        mails.c.message_id,
        mails.c.sender,
        mails.c.subject,
        sa.func.coalesce(decisions.c.evidence["words"].as_string(), ""),
        decisions.c.intent,
        decisions.c.reason,
        mails.c.received_at,
        mails.c.status.in_(_HELD),
        sa.func.coalesce(decisions.c.urgency, "") == EMERGENCY,
    )
    .join_from(decisions, mails)
    .where(_unindexed(decisions.c.silence) == NEEDS_A_LOOK)
    .where(_unindexed(mails.c.status).in_((*_HELD, MailStatus.DECIDED)))
    .where(~sa.exists().where(_later.c.mail_id == mails.c.id, _later.c.id > decisions.c.id))
)


def find(
    connection: Connection, desk: str, mode: Mode, since: datetime, kept: Collection[int]
) -> list[Unhandled]:
    """Each of the three queries reads only its own part of a long history."""
    lately = (decisions.c.silence == NEEDS_A_LOOK) & (decisions.c.at >= since)
    conditions = (
        (mails.c.status.in_(_HELD), mails.c.desk == desk),
        (lately, _unindexed(mails.c.desk) == desk),
        (mails.c.id.in_(kept), _unindexed(mails.c.desk) == desk),
    )
    found = {
        row.id: Unhandled(*row)
        for where in conditions
        for row in connection.execute(_WAITING.where(*where, mails.c.mode == mode))
    }
    shown = [replace(mail, words=own_words(mail.words)) for mail in found.values()]
    return _unanswered(connection, desk, mode, shown)


def origin_of(mail: Unhandled | StoredMail) -> Origin:
    own_id = (mail.message_id,) if mail.message_id else ()
    return Origin(mail.sender or "", base_subject(mail.subject), own_id)


def _unanswered(
    connection: Connection, desk: str, mode: Mode, found: list[Unhandled]
) -> list[Unhandled]:
    origins = [origin_of(mail) for mail in found]
    keys = {key for origin in origins for key in keys_of_an_answer(origin)}
    answers = records.with_keys(connection, desk, mode, TeamAnswer, keys)
    if not answers:
        return found
    return [
        mail
        for mail, origin in zip(found, origins, strict=True)
        if answer_among(origin, mail.at, answers.get) is None
    ]
