"""Mail that nobody has dealt with: what is held or set aside, and what needs a look."""

from datetime import datetime

import sqlalchemy as sa

from steward.core.accounting import own_words
from steward.core.desk import EMERGENCY
from steward.core.matters import Unhandled
from steward.core.replies import Origin
from steward.core.settings import Mode
from steward.core.team import TeamAnswer, answer_among, keys_of_an_answer
from steward.mail import base_subject
from steward.store import records
from steward.store.database import Connection
from steward.store.mails import Status, StoredMail
from steward.store.schema import decisions, mails
from steward.store.silences import NEEDS_A_LOOK

_HELD = (Status.HELD, Status.SET_ASIDE)


def find(connection: Connection, desk: str, mode: Mode, since: datetime) -> list[Unhandled]:
    """Held mail and reports of danger, however old, and the rest from `since` on."""
    later = decisions.alias()
    is_latest = ~sa.exists().where(later.c.mail_id == mails.c.id, later.c.id > decisions.c.id)
    # The index of silences must lead. Joined to a condition on the desk, SQLite reads all its mail.
    is_ours = mails.c.desk.concat("") == desk
    is_held = mails.c.status.concat("").in_(_HELD)
    query = (
        sa.select(
            mails.c.id,
            mails.c.message_id,
            mails.c.sender,
            mails.c.subject,
            decisions.c.evidence["words"].as_string(),
            decisions.c.intent,
            decisions.c.reason,
            mails.c.received_at,
            is_held,
            decisions.c.urgency,
        )
        .join_from(decisions, mails)
        .where(decisions.c.silence == NEEDS_A_LOOK, is_ours, mails.c.mode == mode, is_latest)
        .where(is_held | (mails.c.status.concat("") == Status.DECIDED))
        .where(sa.or_(is_held, decisions.c.at >= since, decisions.c.urgency == EMERGENCY))
    )
    found = [
        Unhandled(
            id_, mid, who, subject, own_words(words), intent, why, at, held, urgency == EMERGENCY
        )
        for id_, mid, who, subject, words, intent, why, at, held, urgency in connection.execute(
            query
        )
    ]
    return _unanswered(connection, desk, mode, found)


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
