"""Pausing a desk from the console, and resuming it."""

from steward.console.site import Seat
from steward.runtime import work
from steward.store import pauses


def pause(seat: Seat) -> None:
    with seat.home.database.transaction() as connection:
        is_public = seat.hosted.desk.settings.is_public
        pauses.begin(connection, seat.hosted.name, seat.home.now(), is_public=is_public)


def resume(seat: Seat) -> None:
    with seat.home.database.transaction() as connection:
        pauses.end(connection, seat.hosted.name, seat.home.now())
    if seat.sandbox:
        work.tick(seat.home)
