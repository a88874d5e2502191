"""Incoming mail, and what was decided about it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from steward.core.desk import Decision
from steward.core.settings import Mode
from steward.mail import Identity
from steward.store import prepared_statements
from steward.store.database import Connection, Row
from steward.store.schema import decisions, earlier_mails, mails, raw_mails


class MailStatus(StrEnum):
    STORED = "stored"
    WAITING = "waiting"
    PAUSED = "paused"
    DRAFTED = "drafted"
    DECIDED = "decided"
    HELD = "held"
    SET_ASIDE = "set-aside"


@dataclass(frozen=True, slots=True)
class StoredMail:
    id: int
    desk: str
    mode: str
    message_id: str
    digest: str
    sender: str | None
    subject: str
    received_at: datetime
    status: str
    error: str | None
    not_before: datetime | None
    matter_id: int | None
    arrived_at: datetime | None
    in_junk: bool | None

    @property
    def arrival(self) -> datetime:
        """When the mail server got it or, where no server says, when it was stored."""
        return self.arrived_at or self.received_at


def add(
    connection: Connection,
    desk: str,
    mode: Mode,
    identity: Identity,
    raw: bytes,
    now: datetime,
    arrived_at: datetime | None,
    in_junk: bool = False,
) -> int:
    mail_id: int = prepared_statements.insert(
        connection,
        mails,
        desk=desk,
        mode=mode,
        message_id=identity.message_id or "",
        digest=identity.digest,
        sender=identity.sender,
        subject=identity.subject,
        received_at=now,
        arrived_at=arrived_at and min(arrived_at, now),
        in_junk=in_junk,
        status=MailStatus.STORED,
    )
    prepared_statements.insert(connection, raw_mails, mail_id=mail_id, raw=raw)
    return mail_id


def same_as(connection: Connection, desk: str, identity: Identity) -> StoredMail | None:
    found = _with(
        connection, message_id=identity.message_id or "", desk=desk, digest=identity.digest
    )
    return found[0] if found else None


def get(connection: Connection, mail_id: int) -> StoredMail:
    return numbered(connection, mail_id)[0]


def with_message_id(connection: Connection, message_id: str) -> list[StoredMail]:
    return _with(connection, message_id=message_id)


def numbered(connection: Connection, mail_id: int) -> list[StoredMail]:
    return _with(connection, id=mail_id)


def undecided(connection: Connection, desks: Collection[str], now: datetime) -> list[StoredMail]:
    ready = sa.or_(mails.c.not_before.is_(None), mails.c.not_before <= now)
    return _select(connection, mails.c.status == MailStatus.STORED, mails.c.desk.in_(desks), ready)


def listing(connection: Connection, desk: str, status: MailStatus | None = None) -> Iterable[Row]:
    """Each mail with its latest decision."""
    others = decisions.alias()
    latest = sa.select(sa.func.max(others.c.id)).where(others.c.mail_id == mails.c.id)
    query = (
        sa.select(mails, decisions.c.intent, decisions.c.reason)
        .select_from(mails)
        .outerjoin(decisions, decisions.c.id == latest.correlate(mails).scalar_subquery())
        .where(mails.c.desk == desk)
        .order_by(mails.c.id)
    )
    return connection.execute(query.where(mails.c.status == status) if status else query)


def raw(connection: Connection, mail_id: int) -> bytes:
    return bytes(prepared_statements.rows(connection, raw_mails, mail_id=mail_id).one().raw)


def replace_raw(connection: Connection, mail_id: int, raw: bytes) -> None:
    connection.execute(sa.update(raw_mails).where(raw_mails.c.mail_id == mail_id).values(raw=raw))


def mark(
    connection: Connection,
    mail_id: int,
    status: MailStatus,
    *,
    error: str | None = None,
    matter_id: int | None = None,
    not_before: datetime | None = None,
) -> None:
    values = {"status": status, "error": error, "matter_id": matter_id, "not_before": not_before}
    prepared_statements.update(connection, mails, mail_id, **values)


def take_out_of_junk(connection: Connection, mail_id: int) -> None:
    prepared_statements.update(connection, mails, mail_id, in_junk=False)


def stop_waiting_for(connection: Connection, matter_id: int) -> None:
    waiting = sa.and_(mails.c.matter_id == matter_id, mails.c.status == MailStatus.WAITING)
    connection.execute(sa.update(mails).where(waiting).values(status=MailStatus.STORED))


def release_paused(connection: Connection, desk: str) -> None:
    paused = sa.update(mails).filter_by(status=MailStatus.PAUSED, desk=desk)
    connection.execute(paused.values(status=MailStatus.STORED, error=None))


def record_decision(
    connection: Connection,
    mail_id: int,
    decision: Decision,
    evidence: Mapping[str, Any],
    now: datetime,
) -> None:
    prepared_statements.insert(
        connection,
        decisions,
        mail_id=mail_id,
        at=now,
        intent=decision.intent,
        reason=decision.reason,
        confidence=decision.confidence,
        scope=list(decision.scope),
        primary_envelope=decision.primary,
        urgency=decision.urgency,
        evidence=evidence,
    )


def repeat_decision(connection: Connection, mail_id: int, reason: str, now: datetime) -> None:
    """The same reading as before, with another outcome."""
    values = decisions_on(connection, mail_id)[-1]._asdict()
    del values["id"]
    prepared_statements.insert(connection, decisions, **values | {"at": now, "reason": reason})


def decisions_on(connection: Connection, mail_id: int) -> Sequence[Row]:
    """Oldest first. There are several if the mail was retried."""
    return prepared_statements.rows(connection, decisions, mail_id=mail_id).all()


def note_earlier(connection: Connection, desk: str, marks: Iterable[str]) -> None:
    new, query = set(marks), sa.select(earlier_mails.c.mark).where(earlier_mails.c.desk == desk)
    if len(new) == 1:  # As after each mail from Graph, when there may be very many.
        query = query.where(earlier_mails.c.mark.in_(new))
    if new := new - set(connection.scalars(query)):
        connection.execute(sa.insert(earlier_mails), [{"desk": desk, "mark": m} for m in new])


def is_earlier(connection: Connection, desk: str, mark: str) -> bool:
    query = sa.select(earlier_mails).filter_by(desk=desk, mark=mark)
    return connection.execute(query).first() is not None


def _with(connection: Connection, **equal: object) -> list[StoredMail]:
    return [StoredMail(*row) for row in prepared_statements.rows(connection, mails, **equal)]


def _select(connection: Connection, *conditions: sa.ColumnElement[bool]) -> list[StoredMail]:
    rows = connection.execute(sa.select(mails).where(*conditions).order_by(mails.c.id))
    return [StoredMail(*row) for row in rows]
