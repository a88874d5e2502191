"""Tours as iCalendar (RFC 5545), and as invitations (RFC 5546)."""

from collections.abc import Iterable
from datetime import UTC
from typing import TYPE_CHECKING

from steward.core.translations import Language
from steward.desks.property.leasing.tours import Tour
from steward.desks.property.settings import PropertySettings
from steward.mail.compose import File

if TYPE_CHECKING:
    from icalendar import Event


def invitation(tour: Tour, settings: PropertySettings, language: Language) -> File:
    """It replaces the tour's earlier invitations in the renter's calendar, or withdraws them."""
    event = _event(tour, settings, language.say("Tour at {place}", place=settings.place))
    event.add("organizer", f"mailto:{settings.address}")
    # Without RSVP, their calendar sends no answer for somebody to read.
    attending = {"ROLE": "REQ-PARTICIPANT", "PARTSTAT": "ACCEPTED", "RSVP": "FALSE"}
    event.add("attendee", f"mailto:{tour.email}", parameters=attending)
    content = _calendar([event], "CANCEL" if tour.is_cancelled else "REQUEST")
    return File.of("tour.ics", "text/calendar", content)


def tours_calendar(tours: Iterable[Tour], settings: PropertySettings) -> bytes:
    """One file for the team. Cancelled tours are marked so, and a new import removes them."""
    events = []
    for tour in sorted(tours, key=lambda tour: tour.start):
        event = _event(tour, settings, f"Tour: {tour.name or tour.email}")
        event.add("description", "\n".join(filter(None, (tour.email, tour.phone, *tour.units))))
        events.append(event)
    return _calendar(events, None)


def _event(tour: Tour, settings: PropertySettings, summary: str) -> "Event":
    from icalendar import Event

    event = Event()
    event.add("uid", tour.uid)
    event.add("sequence", tour.sequence)
    event.add("dtstamp", tour.changed_at.astimezone(UTC))
    event.add("dtstart", tour.start.astimezone(UTC))
    event.add("dtend", tour.end.astimezone(UTC))
    event.add("summary", summary)
    event.add("status", "CANCELLED" if tour.is_cancelled else "CONFIRMED")
    if location := settings.location_of(*tour.units):
        event.add("location", location)
    return event


def _calendar(events: Iterable["Event"], method: str | None) -> bytes:
    from icalendar import Calendar

    calendar = Calendar()
    calendar.add("prodid", "-//Steward//Tours//EN")
    calendar.add("version", "2.0")
    if method:
        calendar.add("method", method)
    for event in events:
        calendar.add_component(event)
    return bytes(calendar.to_ical())
