"""Each desk's queue, which the side bar of every page counts."""

from collections.abc import Sequence

from steward.console.site import Seat
from steward.runtime import queue
from steward.store import browsing


class Queues:
    """A long queue is costly to make, so it is kept until something changes, or for a minute.

    It is only shown. An action always looks at the queue afresh.
    """

    def __init__(self) -> None:
        self._kept: dict[str, tuple[object, Sequence[queue.QueueItem]]] = {}

    def of(self, desk: str, seat: Seat) -> Sequence[queue.QueueItem]:
        kept = self._kept
        with seat.home.database.reading() as connection:
            stamp = (
                browsing.latest_ids(connection),
                seat.home.now().replace(second=0, microsecond=0),
            )
        if desk not in kept or kept[desk][0] != stamp:
            kept[desk] = stamp, queue.every_item(seat.home, seat.hosted)
        return kept[desk][1]

    def forget(self) -> None:
        self._kept = {}
