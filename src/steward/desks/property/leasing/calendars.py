"""What is known of the team's calendars: when they are busy, and never with what."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from steward.core.records import Record, RecordReader
from steward.desks.property.leasing.tours import Tour

TRUSTED_FOR = timedelta(hours=1)
"""After this, the last reading of a calendar is no ground for calling a time free."""


@dataclass(frozen=True, slots=True)
class Busy:
    start: datetime
    end: datetime
    tour: str = ""
    """The event's UID, if that is of the form that Steward gives its tours."""


@dataclass(frozen=True, slots=True)
class Calendar(Record):
    is_shared = True

    name: str
    source: str
    """A hash, by which a change of its URL is noticed."""
    tried_at: datetime
    read_at: datetime | None = None
    busy: tuple[Busy, ...] = ()
    error: str = ""
    """Why the last try failed, if it did."""

    @property
    def key(self) -> str:
        return self.name

    def is_fresh(self, now: datetime) -> bool:
        return self.read_at is not None and abs(now - self.read_at) <= TRUSTED_FOR


def stale_among(names: Iterable[str], store: RecordReader, now: datetime) -> list[str]:
    known = {name: store.record(Calendar, name) for name in names}
    return [name for name, calendar in known.items() if not (calendar and calendar.is_fresh(now))]


def busy_in(names: Iterable[str], store: RecordReader) -> list[Busy]:
    """Without this desk's own tours, which a feed may show long after they moved or ended."""
    calendars = filter(None, (store.record(Calendar, name) for name in names))
    return [
        busy
        for calendar in calendars
        for busy in calendar.busy
        if not (busy.tour and store.record(Tour, busy.tour))
    ]
