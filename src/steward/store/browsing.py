"""Pages of mail and matters, for people. Each query reads a bounded part of a long history."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from steward.core import stored
from steward.core.records import R, Record
from steward.core.settings import Mode
from steward.store import outbox as effects
from steward.store.database import Connection, Row
from steward.store.mails import MailStatus
from steward.store.records import scope_of
from steward.store.schema import (
    decisions,
    letters,
    mails,
    matters,
    outbox,
    raw_mails,
    records,
    turns,
)
from steward.store.silences import NEEDS_A_LOOK

PAGE = 40

REACH = 25_000
"""How many mails one page of a search looks through."""

MOST_COUNTED = 1000
MOST_CHARTED = 10_000

_HEADER_BYTES = 32_000


class MailResult(StrEnum):
    """What came of a mail. Of several mails that it caused, the one named first here tells."""

    UNDELIVERED = "undelivered"
    SENDING = "sending"
    REPLIED = "replied"
    PASSED_ON = "passed-on"
    NEEDS_A_LOOK = "needs-a-look"
    SILENT = "silent"
    WAITING = "waiting"
    IN_REVIEW = "in-review"
    HELD = "held"
    SET_ASIDE = "set-aside"


_BY_STATUS = {
    MailResult.WAITING: (MailStatus.STORED, MailStatus.WAITING, MailStatus.PAUSED),
    MailResult.IN_REVIEW: (MailStatus.DRAFTED,),
    MailResult.HELD: (MailStatus.HELD,),
    MailResult.SET_ASIDE: (MailStatus.SET_ASIDE,),
}
_WORDS = decisions.c.evidence["words"].as_string()
_LISTED: tuple[sa.FromClause | sa.ColumnElement[Any], ...] = (
    mails,
    decisions.c.intent,
    decisions.c.reason,
    decisions.c.urgency,
    _WORDS.label("words"),
    decisions.c.evidence["verified"].as_boolean().label("verified"),
)
_NOT_ARRIVED = (effects.EffectStatus.FAILED, effects.EffectStatus.UNDELIVERED)


@dataclass(frozen=True, slots=True)
class Search:
    words: str = ""
    """Each must stand in the sender's address or name, the subject or the text that was kept."""
    sender: str = ""
    intent: str = ""
    result: MailResult | None = None


@dataclass(frozen=True, slots=True)
class ResultPage:
    rows: Sequence[Row]
    next_before: int | None = None
    searched_back_to: datetime | None = None
    """Set if the page ends where the search's reach did."""


def mail(
    connection: Connection, desk: str, search: Search, before: int | None = None, most: int = PAGE
) -> ResultPage:
    """Newest first."""
    indexed = [mails.c.desk == desk, *([mails.c.id < before] if before else [])]
    if search.sender:
        indexed.append(mails.c.sender == search.sender)
    if search.result in _BY_STATUS:
        indexed.append(mails.c.status.in_(_BY_STATUS[search.result]))
    edge = None
    if scanned := list(_scanned(search)):
        reach = sa.select(mails.c.id, mails.c.received_at).where(*indexed)
        edge = connection.execute(reach.order_by(mails.c.id.desc()).offset(REACH).limit(1)).first()
    query = _decided(*_LISTED).where(*indexed, *scanned)
    query = query.where(mails.c.id > edge.id) if edge else query
    rows = connection.execute(query.order_by(mails.c.id.desc()).limit(most + 1)).all()
    if len(rows) > most:
        return ResultPage(rows[:most], rows[most - 1].id)
    return ResultPage(rows, edge.id + 1, edge.received_at) if edge else ResultPage(rows)


def numbered(connection: Connection, ids: Sequence[int]) -> Sequence[Row]:
    query = _decided(*_LISTED).where(mails.c.id.in_(ids))
    return connection.execute(query.order_by(mails.c.id.desc())).all()


def starts_of(connection: Connection, ids: Sequence[int]) -> dict[int, bytes]:
    """Enough of each mail to hold its headers."""
    start = sa.func.substr(raw_mails.c.raw, 1, _HEADER_BYTES, type_=sa.LargeBinary)
    query = sa.select(raw_mails.c.mail_id, start).where(raw_mails.c.mail_id.in_(ids))
    return {mail_id: bytes(raw or b"") for mail_id, raw in connection.execute(query)}


def latest_ids(connection: Connection) -> tuple[int | None, ...]:
    """They change whenever a mail is decided or a matter takes a step."""
    return tuple(connection.scalar(sa.select(sa.func.max(one.c.id))) for one in (decisions, turns))


def result_of(connection: Connection, mail_id: int) -> MailResult:
    return MailResult(connection.execute(_decided().where(mails.c.id == mail_id)).scalar_one())


def results_since(connection: Connection, desk: str, since: datetime) -> Sequence[Row]:
    """The result, number and time of each of the latest mails."""
    latest = sa.select(mails.c.id).filter_by(desk=desk).order_by(mails.c.id.desc())
    edge = connection.scalar(latest.offset(MOST_CHARTED).limit(1)) or 0
    query = _decided(mails.c.id, mails.c.received_at).where(mails.c.received_at >= since)
    return connection.execute(query.where(mails.c.desk == desk, mails.c.id > edge)).all()


def count(connection: Connection, desk: str, result: MailResult) -> int:
    """Of mail that waits, is held or is set aside, up to `MOST_COUNTED`."""
    found = sa.select(mails.c.id).where(mails.c.status.in_(_BY_STATUS[result]))
    some = found.filter_by(desk=desk).limit(MOST_COUNTED).subquery()
    return connection.execute(sa.select(sa.func.count()).select_from(some)).scalar_one()


def count_stuck(connection: Connection, desk: str, mode: Mode, kinds: Collection[str]) -> int:
    stuck = sa.select(sa.func.count()).where(
        matters.c.kind.in_(kinds), matters.c.error.is_not(None)
    )
    return connection.execute(
        stuck.select_from(matters).filter_by(desk=desk, mode=mode, is_open=True)
    ).scalar_one()


def count_records(
    connection: Connection, desk: str, mode: Mode, kind: type[Record], statuses: Collection[str]
) -> int:
    found = sa.select(sa.func.count()).where(records.c.status.in_(statuses))
    store = (records.c[name] == value for name, value in scope_of(desk, mode, kind).items())
    return connection.execute(found.where(*store)).scalar_one()


def records_with(
    connection: Connection,
    desk: str,
    mode: Mode,
    kind: type[R],
    words: Sequence[str],
    fields: Sequence[str],
    *,
    status: str | None = None,
    most: int = PAGE,
) -> list[R]:
    """Those that have each of the words in one of these fields."""
    texts = [records.c.value["data", field].as_string() for field in fields]
    query = sa.select(records.c.value).filter_by(**scope_of(desk, mode, kind))
    query = query.filter_by(status=status) if status else query
    found = connection.scalars(query.where(*_holding(words, texts)).limit(most))
    return sorted((stored.load(value, [kind]) for value in found), key=lambda one: one.key)


def troubled_effects(connection: Connection, desk: str, since: datetime) -> Sequence[Row]:
    """The latest that are being tried again, or that lately did not arrive."""
    given_up = outbox.c.status.in_([*_NOT_ARRIVED, effects.EffectStatus.UNCERTAIN])
    retried = sa.and_(outbox.c.status == effects.EffectStatus.PENDING, outbox.c.error.is_not(None))
    query = sa.select(outbox.c.id, outbox.c.status, outbox.c.error, outbox.c.mail_id)
    found = [
        row
        for condition in (retried, sa.and_(given_up, outbox.c.not_before >= since))
        for row in connection.execute(query.where(condition, outbox.c.desk == desk).limit(PAGE))
    ]
    return sorted(found, key=lambda row: -row.id)


def open_matters(
    connection: Connection,
    desk: str,
    mode: Mode,
    kinds: Collection[str],
    before: int | None = None,
    most: int = PAGE,
) -> ResultPage:
    """Newest first, each with the reason for its last step and the mail that opened it."""
    ids: list[int] = []
    for kind in kinds:  # One at a time, since the index then gives them in order.
        query = sa.select(matters.c.id).filter_by(desk=desk, mode=mode, kind=kind, is_open=True)
        query = query.where(matters.c.id < before) if before else query
        ids += connection.scalars(query.order_by(matters.c.id.desc()).limit(most + 1))
    ids.sort(reverse=True)
    own = turns.c.matter_id == matters.c.id
    reason = (
        sa.select(turns.c.reason)
        .where(own, turns.c.event != "Delivered")
        .order_by(turns.c.id.desc())
        .limit(1)
    )
    cause = sa.select(turns.c.mail_id).where(own).order_by(turns.c.id).limit(1)
    rows = connection.execute(
        sa.select(matters, reason.label("reason"), cause.label("mail_id"))
        .where(matters.c.id.in_(ids[:most]))
        .order_by(matters.c.id.desc())
    )
    return ResultPage(rows.all(), ids[most - 1] if len(ids) > most else None)


def _holding(
    words: Sequence[str], texts: Sequence[sa.ColumnElement[str]]
) -> Iterator[sa.ColumnElement[bool]]:
    """Each word must stand in one of the texts."""
    for word in words[:8]:
        # SQLite ignores the case of ASCII letters only.
        forms = [word] if word.isascii() else {word, word.lower(), word.title(), word.upper()}
        yield sa.or_(*(text.icontains(form, autoescape=True) for text in texts for form in forms))


def _scanned(search: Search) -> Iterator[sa.ColumnElement[bool]]:
    name = decisions.c.evidence["name"].as_string()
    yield from _holding(search.words.split(), (mails.c.sender, mails.c.subject, name, _WORDS))
    if search.intent:
        yield decisions.c.intent == search.intent
    if search.result and search.result not in _BY_STATUS:
        yield _result() == search.result


def _decided(*columns: sa.FromClause | sa.ColumnElement[object]) -> sa.Select[*tuple[Any, ...]]:
    others = decisions.alias()
    latest = sa.select(sa.func.max(others.c.id)).where(others.c.mail_id == mails.c.id)
    return (
        sa.select(_result().label("result"), *columns)
        .select_from(mails)
        .outerjoin(decisions, decisions.c.id == latest.correlate(mails).scalar_subquery())
    )


def _result() -> sa.ColumnElement[str]:
    """By what has left the outbox, not by what the desk meant to do."""
    recipients = sa.cast(letters.c.recipients, sa.Text)
    rank = sa.case(
        (outbox.c.status.in_(_NOT_ARRIVED), 0),
        (outbox.c.status == effects.EffectStatus.PENDING, 1),
        (letters.c.answers == mails.c.sender, 2),
        (sa.func.replace(recipients, '"' + mails.c.sender + '"', "") != recipients, 2),
        # The renter behind a listing site is not the mail's sender.
        (sa.and_(letters.c.answers.is_not(None), decisions.c.intent == "lead"), 2),
        else_=3,
    )
    first = (
        sa.select(sa.func.min(rank))
        .join_from(outbox, letters)
        .where(outbox.c.mail_id == mails.c.id, outbox.c.mode == mails.c.mode)
        .where(outbox.c.status != effects.EffectStatus.CANCELLED)
        .correlate(mails, decisions)
        .scalar_subquery()
    )
    quiet = sa.case(
        (decisions.c.silence == NEEDS_A_LOOK, MailResult.NEEDS_A_LOOK.value),
        else_=MailResult.SILENT.value,
    )
    ranked = {number: result.value for number, result in enumerate(list(MailResult)[:4])}
    return sa.case(
        *((mails.c.status.in_(found), result.value) for result, found in _BY_STATUS.items()),
        else_=sa.case(ranked, value=first, else_=quiet),
    )
