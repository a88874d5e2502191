"""What is remembered of earlier imports: how new each was, and what people answered about it."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import TYPE_CHECKING

from steward.store import key_values
from steward.store.database import Database

if TYPE_CHECKING:
    from steward.tables.hints import Answers

_ANSWERS = "answers-about-files"

_DATES = "dates-of-records"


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


def earlier_answers(database: Database, desk: str) -> dict[str, "Answers"]:
    """What people have said about this desk's ambiguous files, by layout."""
    with database.reading() as connection:
        return key_values.recall(connection, desk, _ANSWERS) or {}


def remember_answers(database: Database, desk: str, layout: str, answers: "Answers") -> None:
    with database.transaction() as connection:
        known = earlier_answers(database, desk)
        known[layout] = {**known.get(layout, {}), **answers}
        key_values.remember(connection, desk, _ANSWERS, known)
