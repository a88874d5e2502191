"""Makes restored tables safe to work from, in the transaction that restores them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from steward.core.settings import Mode
from steward.runtime.commit import Commit
from steward.runtime.home import Home, HostedDesk
from steward.runtime.mailbox_intake import BOOKMARK, JUNK_BOOKMARK
from steward.runtime.upkeep import after_restore
from steward.store import (
    erasing,
    key_values,
    mails,
    outbox,
    pauses,
    prepared_statements,
    schema,
)
from steward.store.database import Connection, Row
from steward.store.mails import MailStatus


@dataclass(slots=True)
class Reconciled:
    carried: int = 0
    """Mails that came after the backup, and were taken over from the replaced tables."""
    in_doubt: int = 0
    remarks: Sequence[str] = ()
    """What the desk itself has done about the restore."""


def reconcile(
    connection: Connection, home: Home, made_at: datetime, later: Connection | None
) -> dict[str, Reconciled]:
    """Reconciles each desk. `later` holds the tables that were replaced, if they could be read."""
    effect = schema.outbox.c
    pending = sa.update(schema.outbox).filter_by(status=outbox.EffectStatus.PENDING)
    connection.execute(pending.values(lease_holder=None, lease_until=None))
    last_mail = connection.scalar(sa.select(sa.func.max(schema.mails.c.id))) or 0
    done = {}
    for name, hosted in home.hosted_desks.items():
        done[name] = Reconciled()
        earlier = after_restore.gap_of(connection, name)
        since = earlier.since if earlier and earlier.read_at is None else made_at
        sent = sa.select(sa.func.max(effect.queued_at)).filter_by(
            desk=name, mode=Mode.LIVE, kind=outbox.EffectKind.MAIL, status=outbox.EffectStatus.DONE
        )
        gap = after_restore.Gap(
            since,
            home.now(),
            last_mail,
            connection.scalar(sent),
            harmless=_carry_mail(connection, home, hosted, later, done[name]) if later else (),
            left=_known_to_have_left(connection, name, later) if later else (),
        )
        after_restore.note_gap(connection, name, gap)
        if later is not None:
            _carry_standing(connection, home, hosted, later)
        done[name].remarks, actions = hosted.records.after_restore(connection)
        Commit(connection, home, hosted, Mode.LIVE).act(actions)
    return done


def _carry_standing(
    connection: Connection, home: Home, hosted: HostedDesk, later: Connection
) -> None:
    if pauses.current(later, hosted.name):
        pauses.begin(connection, hosted.name, home.now(), is_public=hosted.desk.settings.is_public)
    # With no bookmark, whatever waits in the mailbox would pass for mail from before our time.
    for key in (BOOKMARK, JUNK_BOOKMARK):
        bookmark = key_values.recall(later, hosted.name, key)
        if bookmark and not key_values.recall(connection, hosted.name, key):
            key_values.remember(connection, hosted.name, key, bookmark)
            earlier = prepared_statements.rows(later, schema.earlier_mails, desk=hosted.name)
            mails.note_earlier(connection, hosted.name, [one.mark for one in earlier])


def _carry_mail(
    connection: Connection, home: Home, hosted: HostedDesk, later: Connection, done: Reconciled
) -> tuple[int, ...]:
    """Copies over the mail that came after the backup. For piped mail, it is the only copy."""
    harmless = []
    for theirs in prepared_statements.rows(later, schema.mails, desk=hosted.name).all():
        same = {"message_id": theirs.message_id, "desk": hosted.name, "digest": theirs.digest}
        ours = prepared_statements.rows(connection, schema.mails, **same).first()
        if ours is not None and ours.status == MailStatus.DECIDED:
            continue
        if ours is not None and ours.status == theirs.status:
            continue
        mail_id = ours.id if ours else _copy_mail(connection, later, theirs)
        done.carried += ours is None
        if theirs.status not in erasing.SETTLED:
            continue
        if not mails.raw(connection, mail_id):
            _copy_decision(connection, later, theirs, mail_id)
        elif theirs.mode == Mode.LIVE and _may_have_shown(later, theirs):
            why = "It was handled after the backup was made."
            after_restore.put_in_doubt(connection, home, hosted, mail_id, why)
            done.in_doubt += 1
        else:
            harmless.append(mail_id)
    return tuple(harmless)


def _may_have_shown(later: Connection, mail: Row) -> bool:
    """One that was set aside may have been so by an earlier restore."""
    return mail.status != MailStatus.DECIDED or bool(outbox.caused_by(later, mail.id))


def _copy_mail(connection: Connection, later: Connection, mail: Row) -> int:
    values = mail._asdict() | {"status": MailStatus.STORED, "matter_id": None, "error": None}
    del values["id"]
    mail_id: int = prepared_statements.insert(connection, schema.mails, **values)
    prepared_statements.insert(
        connection, schema.raw_mails, mail_id=mail_id, raw=mails.raw(later, mail.id)
    )
    return mail_id


def _copy_decision(connection: Connection, later: Connection, mail: Row, mail_id: int) -> None:
    """Copies the decision on a mail whose text is erased, since it cannot be decided again."""
    mails.mark(connection, mail_id, MailStatus.DECIDED)
    for decision in mails.decisions_on(later, mail.id)[-1:]:
        values = decision._asdict() | {"mail_id": mail_id, "silence": "designed"}
        del values["id"]
        prepared_statements.insert(connection, schema.decisions, **values)


def _known_to_have_left(connection: Connection, desk: str, later: Connection) -> tuple[str, ...]:
    pending = sa.select(schema.letters.c.message_id).join(schema.outbox)
    pending = pending.where(schema.outbox.c.desk == desk)
    finished = pending.where(schema.outbox.c.status == outbox.EffectStatus.DONE)
    return tuple(
        message_id
        for message_id in connection.scalars(
            pending.where(schema.outbox.c.status == outbox.EffectStatus.PENDING)
        )
        if later.scalar(finished.where(schema.letters.c.message_id == message_id))
    )
