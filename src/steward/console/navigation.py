"""The pages in the side bar, and the count beside each."""

from collections.abc import Callable
from dataclasses import dataclass

from steward.console.site import Seat
from steward.desks.budget.triage.charges import UNFILED, Charge
from steward.desks.property.repairs.work_orders import OPEN, WorkOrder
from steward.store import browsing
from steward.store.database import Connection


@dataclass(frozen=True, slots=True)
class NavLink:
    path: str
    label: str
    icon: str
    """One of those in icons.html."""
    key: str = ""
    """Pressed after `g`, it goes there."""
    count: Callable[[Connection, Seat], int] | None = None
    """It runs for every page, so it must be one quick query."""


def _open_orders(connection: Connection, seat: Seat) -> int:
    return browsing.count_records(connection, seat.post.name, seat.post.mode, WorkOrder, [OPEN])


def _unfiled(connection: Connection, seat: Seat) -> int:
    return browsing.count_records(connection, seat.post.name, seat.post.mode, Charge, UNFILED)


_DAILY = (
    NavLink("/", "Queue", "queue", "q"),
    NavLink("/mail", "Mail", "mail", "m"),
    NavLink("/today", "Today", "today", "d"),
)
_IN_THE_DEMO = (NavLink("/write", "Write to it", "pen"),)
_IMPORT = NavLink("/import", "Import", "upload", "i")
_RECORDS = {
    "budget": (
        NavLink("/envelopes", "Envelopes", "wallet", "e"),
        NavLink("/transactions", "Transactions", "list", "t", _unfiled),
        NavLink("/rules", "Rules", "bolt", "r"),
        _IMPORT,
    ),
    "property": (
        NavLink("/work-orders", "Work orders", "wrench", "w", _open_orders),
        NavLink("/tours", "Tours", "calendar", "t"),
        NavLink("/units", "Units", "house", "u"),
        NavLink("/vendors", "Vendors", "truck", "v"),
        NavLink("/policies", "Policies", "book", "p"),
        _IMPORT,
    ),
}
_PROVING = (
    NavLink("/try", "Try it", "flask"),
    NavLink("/grading", "Grading", "check", "g"),
    NavLink("/reports", "Reports", "chart"),
)

AT_EVERY_DESK = frozenset(link.path for link in (*_DAILY, *_IN_THE_DEMO, *_PROVING))


def links_at(seat: Seat) -> dict[str, tuple[NavLink, ...]]:
    """The links under each heading."""
    return {
        "": (*_DAILY, *(_IN_THE_DEMO if seat.sandbox else ())),
        seat.kind.capitalize(): _RECORDS[seat.kind],
        "Checking": _PROVING,
    }


def counts_at(connection: Connection, seat: Seat) -> dict[str, int]:
    links = (link for group in links_at(seat).values() for link in group)
    return {link.path: link.count(connection, seat) for link in links if link.count}
