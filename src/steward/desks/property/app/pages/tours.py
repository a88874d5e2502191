"""A property desk's tours, on a week's calendar."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from typing import Annotated

from fastapi import APIRouter, Query, Response

from steward.console.page_context import Visit
from steward.desks.property.leasing.closures import Closures
from steward.desks.property.leasing.hours import Opening, TourHours
from steward.desks.property.leasing.tours import BOOKED, Tour
from steward.desks.property.settings import PropertySettings

router = APIRouter()

_WEEK = timedelta(days=7)
_USUAL_HOURS = (9, 16)


@dataclass(frozen=True, slots=True)
class Day:
    date: date
    openings: Sequence[Opening]
    tours: Sequence[Tour]
    is_closed: bool

    def is_open_at(self, hour: int) -> bool:
        return any(opens.hour <= hour and time(hour) < closes for opens, closes in self.openings)

    def tours_at(self, hour: int) -> list[Tour]:
        return [one for one in self.tours if one.start.hour == hour]


@router.get("/tours")
def tours(
    visit: Visit,
    week: Annotated[date | None, Query(ge=date(1970, 1, 1), le=date(2999, 1, 1))] = None,
) -> Response:
    """`week` is any day in it."""
    settings, today = visit.hosted.desk.settings, visit.home.today()
    assert isinstance(settings, PropertySettings)
    monday = (week or today) - timedelta(days=(week or today).weekday())
    with visit.view() as view:
        found = view.records(Tour, status=BOOKED, since=monday - timedelta(days=1))
    local = (replace(one, start=one.start.astimezone(visit.home.zone)) for one in found)
    booked = sorted(local, key=lambda one: one.start)
    hours, closures = TourHours.parse(settings.tour_hours), Closures.parse(settings.closed_dates)
    days = [
        Day(
            day,
            () if day in closures else hours.on(day),
            [one for one in booked if one.day == day],
            day in closures,
        )
        for day in (monday + timedelta(days=number) for number in range(7))
    ]
    busy = [h for h in range(24) if any(day.is_open_at(h) or day.tours_at(h) for day in days)]
    return visit.page(
        "tours",
        days=days,
        hours=range(min(busy or _USUAL_HOURS), max(busy or _USUAL_HOURS) + 1),
        total=sum(len(day.tours) for day in days),
        has_hours=bool(hours),
        before=monday - _WEEK,
        after=monday + _WEEK,
        later=[one for one in booked if one.day >= monday + _WEEK],
    )
