"""What `import` and `list` ask of a desk, and the lists that every desk has."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeAlias

from steward.core.desk import ROUTINE
from steward.core.files.states import Concern, Holding
from steward.core.settings import Mode
from steward.store import key_values, mails, matters, outbox
from steward.store.database import Database
from steward.store.outbox import status_of

if TYPE_CHECKING:
    from steward.tables import Hints
    from steward.tables.hints import Answers

Record: TypeAlias = Mapping[str, object]
Lister: TypeAlias = Callable[[], Iterable[Record]]
Importer: TypeAlias = Callable[[Path, date, "Hints"], str]
"""Takes a file and today's date, loads it wholly or not at all, and says what it loaded."""
Calendar: TypeAlias = Callable[[], bytes]

Part: TypeAlias = tuple[str, "Hints"]
"""A kind of records in a file, and how to read it."""

_ANSWERS = "answers-about-files"
_DATES = "dates-of-records"


@dataclass(frozen=True, slots=True)
class Load:
    """A file that has been read, with no lock held, and is not stored yet."""

    store: Callable[[], str]
    """Says what it loaded."""
    days: Mapping[str, date] = field(default_factory=dict)
    """For each kind that replaces what is on file, the day that it is true for."""
    is_current: Callable[[], bool] = lambda: True
    """Whether the records that it was read against are still those on file."""
    concerns: Callable[[], Sequence[Concern]] = tuple


Reader: TypeAlias = Callable[[Path, Sequence[Part], date], Load]


class Records(Protocol):
    @property
    def importers(self) -> Mapping[str, Importer]: ...

    @property
    def listers(self) -> Mapping[str, Lister]: ...

    def read(self, file: Path, parts: Sequence[Part], today: date) -> Load: ...

    def recognise(
        self, file: Path, hints: "Hints", today: date, *, is_report: bool
    ) -> Holding | None:
        """What a mailed file holds, or None if it is no file of records."""

    def check(self) -> None:
        """Raise `BadInput` if the settings disagree with what is stored."""


def importers_of(
    read: Reader, kinds: Iterable[str], database: Database, desk: str
) -> dict[str, Importer]:
    def import_file(kind: str, file: Path, today: date, hints: "Hints") -> str:
        while True:
            load = read(file, [(kind, hints)], today)
            with database.transaction():
                if load.is_current():
                    note_dates(database, desk, {k: min(day, today) for k, day in load.days.items()})
                    return load.store()

    return {kind: partial(import_file, kind) for kind in kinds}


def note_dates(
    database: Database, desk: str, days: Mapping[str, date], sent_at: datetime | None = None
) -> None:
    """Keeps how new each kind of records is, so that an older report cannot replace it."""
    with database.transaction() as connection:
        known = key_values.recall(connection, desk, _DATES) or {}
        dates = {kind: _age(day, sent_at) for kind, day in days.items()}
        key_values.remember(connection, desk, _DATES, known | dates)


def newer_on_file(
    database: Database, desk: str, days: Mapping[str, date], sent_at: datetime
) -> set[str]:
    with database.reading() as connection:
        known = key_values.recall(connection, desk, _DATES) or {}
    return {kind for kind, day in days.items() if known.get(kind, []) > _age(day, sent_at)}


def _age(day: date, sent_at: datetime | None) -> list[str]:
    """Of two files that are true for the same day, the one that was sent later is the newer."""
    return [day.isoformat(), sent_at.isoformat() if sent_at else ""]


def calendars_of(records: Records) -> Mapping[str, Calendar]:
    """The lists that a desk also offers as an iCalendar file, if it has any."""
    calendars: Mapping[str, Calendar] = getattr(records, "calendars", {})
    return calendars


def earlier_answers(database: Database, desk: str) -> dict[str, "Answers"]:
    """What people have said about this desk's ambiguous files, by layout."""
    with database.reading() as connection:
        return key_values.recall(connection, desk, _ANSWERS) or {}


def remember_answers(database: Database, desk: str, layout: str, answers: "Answers") -> None:
    with database.transaction() as connection:
        known = earlier_answers(database, desk)
        known[layout] = {**known.get(layout, {}), **answers}
        key_values.remember(connection, desk, _ANSWERS, known)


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
