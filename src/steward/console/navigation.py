"""The pages in the side bar, and the count beside each."""

from steward.console.desk_pages import NavLink
from steward.console.site import Seat
from steward.store import browsing
from steward.store.database import Connection

_DAILY = (
    NavLink("/", "Queue", "queue", "q"),
    NavLink("/mail", "Mail", "mail", "m"),
    NavLink("/today", "Today", "today", "d"),
)
_IN_THE_DEMO = (NavLink("/write", "Write to it", "pen"),)
_IMPORT = NavLink("/import", "Import", "upload", "i")
_PROVING = (
    NavLink("/try", "Try it", "flask"),
    NavLink("/grading", "Grading", "check", "g"),
    NavLink("/reports", "Reports", "chart"),
)

AT_EVERY_DESK = frozenset(link.path for link in (*_DAILY, *_IN_THE_DEMO, *_PROVING))


def links_at(seat: Seat) -> dict[str, tuple[NavLink, ...]]:
    """The links under each heading."""
    imports = (_IMPORT,) if seat.hosted.records.file_kinds else ()
    return {
        "": (*_DAILY, *(_IN_THE_DEMO if seat.sandbox else ())),
        seat.kind.capitalize(): (*seat.pages.links, *imports),
        "Checking": _PROVING,
    }


def counts_at(connection: Connection, seat: Seat) -> dict[str, int]:
    links = seat.pages.links
    desk = (connection, seat.hosted.name, seat.hosted.mode)
    return {one.path: browsing.count_records(*desk, *one.counts) for one in links if one.counts}
