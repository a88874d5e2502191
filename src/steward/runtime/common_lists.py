"""The lists that `steward list` shows for every desk."""

from collections.abc import Iterator
from functools import partial

from steward.core.desk import ROUTINE
from steward.core.settings import Mode
from steward.runtime.records import Lister, Record
from steward.store import mails, matters, outbox
from steward.store.database import Database
from steward.store.outbox import status_of


def common_listers(database: Database, desk: str, mode: Mode) -> dict[str, Lister]:
    return {
        "mail": partial(_mail, database, desk, None),
        "held": partial(_mail, database, desk, mails.MailStatus.HELD),
        "set-aside": partial(_mail, database, desk, mails.MailStatus.SET_ASIDE),
        "matters": partial(_matters, database, desk, mode),
        "outbox": partial(_outbox, database, desk),
    }


def _mail(database: Database, desk: str, status: mails.MailStatus | None) -> Iterator[Record]:
    with database.reading() as connection:
        for row in mails.listing(connection, desk, status):
            yield {
                "number": row.id,
                "received": row.received_at,
                "from": row.sender,
                "subject": row.subject,
                "intent": row.intent or row.status,
                "reason": row.reason or row.error,
                "mode": row.mode,
                "message_id": row.message_id or None,
                "arrived": row.arrived_at or row.received_at,
            }


def _matters(database: Database, desk: str, mode: Mode) -> Iterator[Record]:
    with database.reading() as connection:
        for row in matters.still_open(connection, desk, mode):
            if row.kind == ROUTINE and not row.error:
                continue  # It is no conversation.
            yield {
                "kind": row.kind,
                "topic": row.topic,
                "state": row.state["type"],
                "opened": row.opened_at,
                "due": row.due_at,
                "error": row.error,
            }


def _outbox(database: Database, desk: str) -> Iterator[Record]:
    with database.reading() as connection:
        for effect in outbox.of_desk(connection, desk):
            data = effect.payload["data"]
            is_mail = effect.kind == outbox.EffectKind.MAIL
            if is_mail or effect.status != outbox.EffectStatus.DONE:
                yield {
                    "queued": effect.queued_at,
                    "what": data["subject"] if is_mail else effect.payload["type"],
                    "to": data["to"] if is_mail else [],
                    "status": status_of(effect),
                    "attempts": effect.attempts,
                    "error": effect.error,
                }
