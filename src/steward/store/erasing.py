"""Erasing for good. A database keeps deleted bytes in its files until it is made to drop them."""

import hashlib
from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from steward.core.replies import Quiet
from steward.mail import Identity
from steward.store import prepared_statements, silences
from steward.store.database import Connection, Database
from steward.store.mails import MailStatus, StoredMail
from steward.store.schema import decisions, letters, mails, metadata, outbox, raw_mails

FORGOTTEN = "forgotten"
"""The intent of a forgotten person's mail, and the mode of their matters, which no desk sees."""

SETTLED = (MailStatus.DECIDED, MailStatus.HELD, MailStatus.SET_ASIDE)
"""Any other mail has yet to be read."""


def kept_since_before(connection: Connection, before: datetime) -> list[int]:
    query = (
        sa.select(mails.c.id)
        .join(raw_mails)
        .where(mails.c.received_at < before, mails.c.status.in_(SETTLED))
        .where(sa.func.length(raw_mails.c.raw) > 0)
    )
    return list(connection.scalars(query))


def erase_texts(connection: Connection, mail_ids: Sequence[int]) -> None:
    """The raw mail, and the words of it that a decision kept."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA secure_delete = ON")
    for mail_id in mail_ids:
        connection.execute(sa.update(raw_mails).filter_by(mail_id=mail_id).values(raw=b""))
        for decision in prepared_statements.rows(connection, decisions, mail_id=mail_id).all():
            if any(map(decision.evidence.get, ("words", "name", "unread_parts"))):
                evidence = decision.evidence | {"words": "", "name": "", "unread_parts": []}
                prepared_statements.update(connection, decisions, decision.id, evidence=evidence)


def leave_a_trace(connection: Connection, mail: StoredMail) -> None:
    """Keeps a number, a time and a hash: enough to know the mail again, and not to answer it."""
    erase_texts(connection, [mail.id])
    blank = {"message_id": "", "sender": None, "subject": "", "error": None, "not_before": None}
    digest = _trace(mail.message_id, mail.digest)
    prepared_statements.update(
        connection,
        mails,
        mail.id,
        **blank,
        digest=digest,
        status=MailStatus.DECIDED,
        matter_id=None,
    )
    told = {"intent": FORGOTTEN, "reason": "It was erased by `steward forget`.", "evidence": {}}
    if not connection.execute(sa.update(decisions).filter_by(mail_id=mail.id), told).rowcount:
        unsaid = {"confidence": 1.0, "scope": []}
        prepared_statements.insert(
            connection, decisions, mail_id=mail.id, at=mail.received_at, **told, **unsaid
        )
    reply = sa.select(letters.c.effect_id).join(outbox).where(letters.c.answers.is_not(None))
    if not connection.scalar(reply.where(outbox.c.mail_id == mail.id)):
        # None will come now, which is nothing for the watchdog to report.
        silences.mark(connection, mail.id, Quiet())


def traced(connection: Connection, desk: str, identity: Identity) -> int | None:
    """The number of this mail, if it was here and has been forgotten."""
    digest = _trace(identity.message_id or "", identity.digest)
    found = prepared_statements.rows(
        connection, mails, message_id="", desk=desk, digest=digest
    ).first()
    return found.id if found else None


def compact(database: Database) -> bool:
    """Rewrites the files without what was deleted. False if a reader still holds on to some."""
    with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("VACUUM")
        else:
            for table in metadata.sorted_tables:
                connection.exec_driver_sql(f'VACUUM (FULL, ANALYZE) "{table.name}"')
    return empty_the_log(database)


def empty_the_log(database: Database) -> bool:
    """PostgreSQL's log is the server's own, and is overwritten in its own time."""
    if database.is_shared:
        return True
    with database.engine.connect() as connection:
        return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()


def _trace(message_id: str, digest: str) -> str:
    return hashlib.sha256(f"{message_id} {digest}".encode(errors="replace")).hexdigest()
