"""What leasing remembers: tours, and where each renter's conversation stands."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from steward.core.addresses import person_of
from steward.core.records import Record

BOOKED = "booked"
CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class Tour(Record):
    uid: str
    """Calendars know the tour by it, wherever it moves."""
    email: str
    name: str
    start: datetime
    """With the home's offset, since a tour is an entry in a calendar."""
    minutes: int
    changed_at: datetime
    units: tuple[str, ...] = ()
    sequence: int = 0
    is_verified: bool = False
    """The mail that booked it was proved to come from `email`."""
    is_cancelled: bool = False
    phone: str = ""
    is_unanswered: bool = False
    """Its renter has not shown, by a reply, that they get our mail."""

    @property
    def key(self) -> str:
        return self.uid

    @property
    def group(self) -> str:
        return person_of(self.email)

    @property
    def status(self) -> str:
        return CANCELLED if self.is_cancelled else BOOKED

    @property
    def day(self) -> date:
        return self.start.date()

    @property
    def end(self) -> datetime:
        return self.start.astimezone(UTC) + timedelta(minutes=self.minutes)


@dataclass(frozen=True, slots=True)
class OfferedTimes:
    """What our last mail about a tour left open, by which a short answer is understood."""

    slots: tuple[datetime, ...] = ()
    days: tuple[date, ...] = ()
    """The days that they asked about."""
    clock: time | None = None
    """The time that they named without a day."""


@dataclass(frozen=True, slots=True)
class Prospect(Record):
    email: str
    heard_at: datetime
    units: tuple[str, ...] = ()
    """The vacancies that we last told them of."""
    offered: OfferedTimes = OfferedTimes()
    is_spared_pet_policy: bool = False
    phone: str = ""
    name: str = ""

    @property
    def key(self) -> str:
        return self.email


@dataclass(frozen=True, slots=True)
class NoTours(Record):
    """A day that staff have closed by mail."""

    on: date
    is_in_force: bool = True

    @property
    def key(self) -> str:
        return self.on.isoformat()

    @property
    def day(self) -> date:
        return self.on
