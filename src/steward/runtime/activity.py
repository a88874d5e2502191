"""Who changed a desk's records by hand, and when."""

import uuid
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import ClassVar

from steward.core.records import Keep, Record, Shelf
from steward.runtime.commit import Commit

_LATELY = timedelta(days=90)
_MOST = 10


@dataclass(frozen=True, slots=True)
class Activity(Record):
    is_shared: ClassVar[bool] = True

    id: str
    about: str
    """The kind of records, as `import` and `list` call it."""
    text: str
    """It goes on from the person's name: "added Pipeworks"."""
    by: str
    at: datetime

    @property
    def key(self) -> str:
        return self.id

    @property
    def group(self) -> str:
        return self.about

    @property
    def day(self) -> date:
        return self.at.date()


def note(commit: Commit, about: str, text: str, by: str) -> None:
    """The number orders changes that were made at the same instant."""
    number = len(commit.view.records(Activity, since=commit.now.date()))
    id_ = f"{number:06}-{uuid.uuid4().hex}"
    commit.act([Keep([Activity(id_, about, text, by, commit.now)])])


def latest(shelf: Shelf, today: date, *about: str) -> list[Activity]:
    """Newest first."""
    found = (one for one in shelf.records(Activity, since=today - _LATELY) if one.about in about)
    return sorted(found, key=lambda one: (one.at, one.id), reverse=True)[:_MOST]
