"""Read-only queries on a desk's queue."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from steward.core.away import Away, absences
from steward.core.local_time import Present
from steward.core.queue.items import ActionOption, ItemType, QueueItem, Verb
from steward.core.queue.records import Step
from steward.runtime.home import Home, HostedDesk
from steward.runtime.records import Record
from steward.store import matters
from steward.store.database import Connection

PAGE = 40


@dataclass(frozen=True, slots=True)
class Counts:
    by_sort: Mapping[ItemType, int]
    """The count for each type of item, in order. Snoozed items are not counted."""
    snoozed: int

    @property
    def total(self) -> int:
        return sum(self.by_sort.values())


@dataclass(frozen=True, slots=True)
class QueuePage:
    items: Sequence[QueueItem]
    total: int
    """How many fit what was asked for, on all pages."""
    counts: Counts
    """The counts for the whole queue, whatever was asked for."""
    next_offset: int | None


class _Look(Present):
    def __init__(self, connection: Connection, home: Home, hosted: HostedDesk) -> None:
        self.now, self.zone, self.connection = home.now(), home.zone, connection
        self.view = hosted.view(connection)
        self._queue = hosted.desk.queue

    def items(self) -> list[QueueItem]:
        return self._queue.items(self.view, self)

    def with_mail(self, items: Sequence[QueueItem]) -> list[QueueItem]:
        """Adds the mail that began each item. That takes a query, so pass only the items to be
        shown.
        """
        ids = [item.matter_id for item in items if item.matter_id and not item.mail_id]
        first = matters.first_mails(self.connection, ids)
        return [replace(one, mail_id=one.mail_id or first.get(one.matter_id)) for one in items]


@contextmanager
def _looking(home: Home, hosted: HostedDesk) -> Iterator[_Look]:
    with home.database.reading() as connection:
        yield _Look(connection, home, hosted)


def every_item(home: Home, hosted: HostedDesk) -> Sequence[QueueItem]:
    """Returns all items in order, snoozed ones too. `listing` and `counted` can reuse them."""
    with _looking(home, hosted) as look:
        return look.items()


def listing(
    home: Home,
    hosted: HostedDesk,
    *,
    sort: ItemType | None = None,
    assigned_to: str | None = None,
    snoozed: bool = False,
    offset: int = 0,
    most: int = PAGE,
    among: Sequence[QueueItem] | None = None,
) -> QueuePage:
    """Emergencies first, and the oldest first in each sort. With `snoozed`, only those."""
    with _looking(home, hosted) as look:
        every = look.items() if among is None else among
        fitting = [
            item
            for item in every
            if sort in (None, item.sort) and assigned_to in (None, item.assigned_to)
            if (item.snoozed_until is not None) == snoozed
        ]
        start = max(offset, 0)
        shown = look.with_mail(fitting[start : start + most])
    following = start + most if start + most < len(fitting) else None
    return QueuePage(shown, len(fitting), counted(every), following)


def counts(home: Home, hosted: HostedDesk) -> Counts:
    return counted(every_item(home, hosted))


def find(home: Home, hosted: HostedDesk, item_id: str) -> QueueItem | None:
    with _looking(home, hosted) as look:
        found = [item for item in look.items() if item.id == item_id]
        return next(iter(look.with_mail(found)), None)


def choices(home: Home, hosted: HostedDesk, item: QueueItem, verb: Verb) -> Sequence[ActionOption]:
    """Empty for an action that takes no value, or takes words or a day."""
    if verb is Verb.ASSIGN:
        people = team(home, hosted).items()
        return [
            ActionOption(who, name) for who, name in people if who != hosted.desk.settings.address
        ]
    with _looking(home, hosted) as look:
        return hosted.desk.queue.supplier.choices(item, verb, look.view)


def team(home: Home, hosted: HostedDesk) -> Mapping[str, str]:
    """The name of each address that may act on this desk's queue."""
    with _looking(home, hosted) as look:
        return hosted.desk.queue.supplier.team(look.view)


def away(home: Home, hosted: HostedDesk) -> Mapping[str, Away]:
    """Who is away today, by their address."""
    with _looking(home, hosted) as look:
        return absences(look.view, look.today, hosted.desk.settings.trusted)


def history(home: Home, hosted: HostedDesk, item_id: str) -> Sequence[Step]:
    """Returns who did what with an item, oldest first. The history outlasts the item."""
    with _looking(home, hosted) as look:
        return look.view.records(Step, group=item_id)


def rows(home: Home, hosted: HostedDesk) -> Iterator[Record]:
    """For `steward list`."""
    with _looking(home, hosted) as look:
        items = look.with_mail(look.items())
    for item in items:
        yield {
            "id": item.id,
            "sort": item.sort.value,
            "since": item.since,
            "name": item.name,
            "words": item.words or item.subject,
            "unit": item.unit or None,
            "order": item.order or None,
            "assigned_to": item.assigned_to,
            "snoozed_until": item.snoozed_until,
            "address": item.address,
            "why": item.why,
            "mail": item.mail_id,
            "actions": [verb.value for verb in item.actions],
        }


def counted(items: Sequence[QueueItem]) -> Counts:
    awake = Counter(item.sort for item in items if item.snoozed_until is None)
    return Counts({sort: awake[sort] for sort in ItemType}, len(items) - awake.total())
