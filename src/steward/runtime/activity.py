"""A log of who changed a desk's records by hand, and when."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import ClassVar

from steward.core.records import Record, RecordReader
from steward.runtime.commit import Commit
from steward.store import records

_LATELY = timedelta(days=90)
_MOST = 10


@dataclass(frozen=True, slots=True)
class Activity(Record):
    is_shared: ClassVar[bool] = True

    number: int
    about: str
    """The kind of records, as `import` and `list` call it."""
    text: str
    """The rest of a sentence that begins with the person's name, such as "added Pipeworks"."""
    by: str
    at: datetime

    @property
    def key(self) -> str:
        return str(self.number)

    @property
    def group(self) -> str:
        return self.about

    @property
    def day(self) -> date:
        return self.at.date()


def note(commit: Commit, about: str, text: str, by: str) -> None:
    """Logs a change, and drops entries that are too old to be shown, so no name is kept longer."""
    kept = commit.view.records(Activity, since=commit.today - _LATELY)
    number = max((one.number for one in kept), default=0) + 1
    kept = [*kept, Activity(number, about, text, by, commit.now)]
    records.replace_all(commit.connection, commit.hosted.name, commit.mode, Activity, kept)


def latest(store: RecordReader, today: date, *about: str) -> list[Activity]:
    """Newest first."""
    found = (one for one in store.records(Activity, since=today - _LATELY) if one.about in about)
    return sorted(found, key=lambda one: one.number, reverse=True)[:_MOST]
