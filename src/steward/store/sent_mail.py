"""An index of the mail that we wrote. The mail itself is its effect's payload."""

import json
import re
from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from steward.core.replies import Send
from steward.core.settings import Mode
from steward.mail import base_subject
from steward.mail.compose import Outgoing
from steward.store import outbox as effects
from steward.store import prepared_statements
from steward.store.database import Connection, Row
from steward.store.schema import letters, outbox

_MOST = 40
_ANSWERS = (
    sa.select(sa.func.count(outbox.c.mail_id.distinct()))
    .join_from(letters, outbox)
    .where(letters.c.written_at > sa.bindparam("since"))
    .where(outbox.c.desk == sa.bindparam("desk"), outbox.c.mode == sa.bindparam("mode"))
)
_ANSWERED = _ANSWERS.where(letters.c.answers == sa.bindparam("sender"))
_UNDER_SUBJECT = (
    sa.select(letters.c.effect_id)
    .join(outbox)
    .where(letters.c.base_subject == sa.bindparam("subject"))
    .where(outbox.c.desk == sa.bindparam("desk"), outbox.c.mode == sa.bindparam("mode"))
    .where(sa.cast(letters.c.recipients, sa.Text).contains(sa.bindparam("whose"), escape="/"))
    .order_by(letters.c.effect_id.desc())
    .limit(_MOST)
)


def add(connection: Connection, effect_id: int, send: Send, mail: Outgoing, now: datetime) -> None:
    prepared_statements.insert(
        connection,
        letters,
        effect_id=effect_id,
        message_id=mail.message_id,
        answers=send.origin and send.origin.sender,
        recipients=list(mail.to),
        base_subject=subject_key(mail.subject),
        grounds="; ".join(send.reply.grounds.descriptions),
        written_at=now,
        tag=send.tag,
        yields=send.yields,
    )


def get(connection: Connection, effect_id: int) -> Row:
    return prepared_statements.rows(connection, letters, effect_id=effect_id).one()


def subject_key(subject: str) -> str:
    return base_subject(subject).casefold()


def with_ids(connection: Connection, message_ids: Sequence[str]) -> list[effects.Effect]:
    """Newest first."""
    found = (
        prepared_statements.rows(connection, letters, message_id=id_) for id_ in message_ids[:_MOST]
    )
    ids = {letter.effect_id for rows in found for letter in rows}
    return [effects.get(connection, id_) for id_ in sorted(ids, reverse=True)]


def under_subject(
    connection: Connection, desk: str, mode: Mode, recipient: str, subject: str
) -> list[effects.Effect]:
    """The latest that this person got, newest first."""
    whose = re.sub(r"[/%_]", r"/\g<0>", json.dumps(recipient))
    given = {"subject": subject_key(subject), "desk": desk, "mode": mode, "whose": whose}
    return [effects.get(connection, id_) for id_ in connection.scalars(_UNDER_SUBJECT, given).all()]


def answered_since(
    connection: Connection,
    desk: str,
    mode: Mode,
    sender: str,
    since: datetime,
    *,
    any_tag: bool = False,
) -> int:
    """How many of this sender's mails got an answer. With `any_tag`, under any "+tag"."""
    given = {"sender": sender, "since": since, "desk": desk, "mode": mode}
    local, _, domain = sender.rpartition("@")
    base, plus, _ = local.partition("+")
    if not (any_tag and base and plus):
        return connection.execute(_ANSWERED, given).scalar_one()
    to = letters.c.answers
    is_tagged = to.startswith(f"{base}+", autoescape=True) & to.endswith(
        f"@{domain}", autoescape=True
    )
    query = _ANSWERS.where(is_tagged | (to == f"{base}@{domain}"))
    return connection.execute(query, given).scalar_one()
