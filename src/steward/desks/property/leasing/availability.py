"""Which times are free for a tour."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from enum import Enum, auto
from itertools import islice

from steward.core.local_time import Present
from steward.desks.property.leasing.calendars import Busy
from steward.desks.property.leasing.closures import Closures
from steward.desks.property.leasing.hours import TourHours
from steward.desks.property.leasing.tours import Tour

FURTHEST = timedelta(days=90)
NOTICE = timedelta(hours=2)
"""We offer nothing sooner, though a renter may name it."""
_GRID = timedelta(minutes=30)
_OFFERED = 3


class Obstacle(Enum):
    PAST = auto()
    TOO_FAR = auto()
    CLOSED = auto()
    TAKEN = auto()


@dataclass(frozen=True, slots=True)
class Availability(Present):
    """Its starts are in the home's zone, to be matched with what people write."""

    hours: TourHours
    length: timedelta
    taken: Sequence[Tour]
    now: datetime
    zone: tzinfo
    written: datetime
    """When the renter wrote, on the home's calendar. It decides which day they mean."""
    closures: Closures = field(default_factory=Closures)
    busy: Sequence[Busy] = ()

    def at(self, day: date, clock: time) -> datetime:
        """By the clock on the wall. A time that the change to summer skips moves on an hour."""
        return self.local(self.instant(day, clock))

    def after(self, start: datetime, span: timedelta) -> datetime:
        return self.local(start.astimezone(UTC) + span)

    def obstacle(self, start: datetime) -> Obstacle | None:
        start = self.local(start)
        if start <= self.now:
            return Obstacle.PAST
        if start.date() > self.today + FURTHEST:
            return Obstacle.TOO_FAR
        if not self.hours.holds(start) or start.date() in self.closures:
            return Obstacle.CLOSED
        end = start.astimezone(UTC) + self.length
        is_taken = any(tour.start < end and start < tour.end for tour in self.taken)
        is_taken = is_taken or any(one.start < end and start < one.end for one in self.busy)
        return Obstacle.TAKEN if is_taken else None

    def coming_days(self) -> list[date]:
        """From tomorrow on."""
        return [self.today + timedelta(days=n + 1) for n in range(FURTHEST.days)]

    def grid(self, day: date) -> list[datetime]:
        """The starts that we would offer in an empty diary, in an ordinary week."""
        step = _GRID * -(-self.length // _GRID)
        return [
            self.after(self.at(day, opens), n * step)
            for opens, closes in self.hours.on(day)
            for n in range(
                (self.instant(day, closes) - self.instant(day, opens) - self.length) // step + 1
            )
        ]

    def free(self, day: date) -> list[datetime]:
        soonest = self.now + NOTICE
        return [start for start in self.grid(day) if start >= soonest and not self.obstacle(start)]


def spread(days: Iterable[Sequence[datetime]]) -> list[datetime]:
    """A few of each day's free starts: on different days if there are any, early to late."""
    first = list(islice(filter(None, days), _OFFERED))
    first = [starts for starts in first if starts[0] - first[0][0] < timedelta(days=6)]
    chosen = set()
    for n in range(_OFFERED if first else 0):
        starts = first[n * len(first) // _OFFERED]
        chosen.add(starts[(len(starts) - 1) * n // (_OFFERED - 1)])
    return sorted(chosen)


def closest(wanted: datetime, days: Iterable[Sequence[datetime]]) -> list[datetime]:
    """The starts nearest to a time of day: two on its own day, then one on each other day."""

    def distance(start: datetime) -> timedelta:
        return abs(start - datetime.combine(start.date(), wanted.timetz()))

    chosen: list[datetime] = []
    for starts in filter(None, days):
        chosen += sorted(starts, key=distance)[: 2 if starts[0].date() == wanted.date() else 1]
        if len(chosen) >= _OFFERED:
            break
    return sorted(chosen[:_OFFERED])
