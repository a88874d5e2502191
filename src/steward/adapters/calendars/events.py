"""From iCalendar (RFC 5545) to the times that are busy."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any

import recurring_ical_events
from icalendar import Calendar

from steward.core.errors import TryLater

Span = tuple[datetime, datetime, str]

_MOST_SPANS = 5_000
_UID_OF_A_TOUR = re.compile(r"[0-9a-f]{24}@\S+")


def busy_times(content: bytes, start: datetime, end: datetime, zone: tzinfo) -> list[Span]:
    """In UTC. A feed is taken wholly or not at all, since an event left out would look free."""
    if not re.search(rb"(?i)END:VCALENDAR\s*\Z", content[-1000:]):
        raise TryLater("it is no iCalendar feed, or it is cut short; use its .ics address")
    try:
        calendars: Any = Calendar.from_ical(content, multiple=True)
        spans = {
            span
            for calendar in calendars
            for span in (*_events(calendar, start, end, zone), *_free_busy(calendar, zone))
            if max(span[0], start) < min(span[1], end)
        }
    except TryLater:
        raise
    except Exception as error:  # The libraries raise many kinds, whose words may quote an event.
        raise TryLater(f"an event in it cannot be read ({type(error).__name__})") from None
    if len(spans) > _MOST_SPANS:
        raise TryLater(f"it has more than {_MOST_SPANS:,} busy times in the coming months")
    return sorted(spans)


def _events(calendar: Any, start: datetime, end: datetime, zone: tzinfo) -> Iterator[Span]:
    unplaced = {event.get("UID") for event in calendar.walk("VEVENT") if _has_unknown_zone(event)}
    query = recurring_ical_events.of(calendar)
    for event in query.between(start.astimezone(zone), end.astimezone(zone)):
        if _is_free(event):
            continue
        if event.get("UID") in unplaced:
            raise TryLater("an event in it has a time zone that the feed does not define")
        begins, ends = event["DTSTART"].dt, event["DTEND"].dt
        if not isinstance(begins, datetime) and ends == begins:  # Some programs write a day so.
            ends += timedelta(days=1)
        uid = str(event.get("UID", ""))
        tour = uid if _UID_OF_A_TOUR.fullmatch(uid) else ""
        yield _instant(begins, zone), _instant(ends, zone), tour


def _free_busy(calendar: Any, zone: tzinfo) -> Iterator[Span]:
    for component in calendar.walk("VFREEBUSY"):
        periods = component.get("FREEBUSY", [])
        for period in periods if isinstance(periods, list) else [periods]:
            if period.params.get("FBTYPE", "BUSY").upper() != "FREE":
                yield _instant(period.start, zone), _instant(period.end, zone), ""


def _is_free(event: Any) -> bool:
    # Outlook tells how an event is shown in a property of its own.
    free = {"STATUS": "CANCELLED", "TRANSP": "TRANSPARENT", "X-MICROSOFT-CDO-BUSYSTATUS": "FREE"}
    return any(str(event.get(name, "")).upper() == value for name, value in free.items())


def _has_unknown_zone(event: Any) -> bool:
    start = event.get("DTSTART")
    is_named = start is not None and "TZID" in start.params
    return is_named and isinstance(start.dt, datetime) and start.dt.tzinfo is None


def _instant(value: date, zone: tzinfo) -> datetime:
    """A whole day, and a time with no zone, are on the home's calendar."""
    moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
