"""How long each desk's queue is, for the side bar of every page."""

from steward.console.site import Seat
from steward.runtime import queue
from steward.store import browsing


class QueueCounts:
    """To count a queue is to make all of it, so a count is kept until something has changed."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[object, queue.Counts]] = {}

    def of(self, desk: str, seat: Seat) -> queue.Counts:
        kept = self._kept
        with seat.home.database.reading() as connection:
            # The minute is part of it, since a snooze ends with no row being written.
            stamp = browsing.latest_ids(connection), f"{seat.home.now():%F %H:%M}"
        if desk not in kept or kept[desk][0] != stamp:
            kept[desk] = stamp, queue.counts(seat.home, seat.post)
        return kept[desk][1]

    def forget(self) -> None:
        self._kept = {}
