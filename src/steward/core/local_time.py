"""The present, as an instant and on the home's calendar.

Every instant is in UTC. Python adds to and compares the times of one zone by the clock on the
wall, so fifteen minutes after 01:50 may be 75 minutes later. A time in the home's zone is only for
finding a day, or for showing to a person.
"""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

_LONGEST_WAY = timedelta(days=180)


class Present:
    """A mixin with calendar helpers for any class that has the current time and the home's zone."""

    __slots__ = ()

    now: datetime
    """The current time, in UTC."""
    zone: tzinfo

    @property
    def today(self) -> date:
        return self.day_of(self.now)

    def day_of(self, instant: datetime) -> date:
        return self.local(instant).date()

    def local(self, instant: datetime) -> datetime:
        """Converts an instant to the home's time zone. Never add a duration to the result."""
        return instant.astimezone(self.zone)

    def instant(self, day: date, clock: time = time.min) -> datetime:
        """Returns the first instant at which the home's clocks show this day and time.

        A time that is skipped when daylight saving begins is moved forward by the size of the
        change.
        """
        return datetime.combine(day, clock, self.zone).astimezone(UTC)

    def next_at(self, clock: time) -> datetime:
        """Returns the next instant at which the home's clocks show this time, for daily timers."""
        # Yesterday's may be still to come, if a change of the clocks moved it past midnight.
        days = (self.today + timedelta(days=ahead) for ahead in range(-1, 3))
        return next(at for day in days if (at := self.instant(day, clock)) > self.now)


class Dated(Present):
    """Adds the times of a mail, which may be handled long after it was written."""

    __slots__ = ()

    arrived_at: datetime
    """When the mail server received the mail, in UTC. The sender cannot influence this."""
    written_at: datetime
    """When it was written, in UTC. It is never after its arrival."""

    @property
    def written(self) -> datetime:
        """The local time of writing, against which words such as "tomorrow" are resolved."""
        return self.local(self.written_at)


def time_of_writing(claimed: datetime | None, arrived_at: datetime) -> datetime:
    """A mail's Date, unless its arrival shows that the sender's clock is wrong."""
    is_credible = claimed and arrived_at - _LONGEST_WAY <= claimed <= arrived_at
    return claimed.astimezone(UTC) if claimed and is_credible else arrived_at
