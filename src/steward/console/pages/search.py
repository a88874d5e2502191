"""One search over order numbers, people, units and mail."""

from collections.abc import Iterator, Sequence

from fastapi import APIRouter, Response

from steward.console.page_context import PageContext, Visit, Words
from steward.core.records import R
from steward.desks.property.directory import Tenant, Unit, Vendor
from steward.desks.property.leasing.tours import Prospect
from steward.desks.property.repairs.work_orders import OPEN, WorkOrder, ids_in
from steward.store import browsing
from steward.store.browsing import Search

router = APIRouter()

_MOST = 8
_BEFORE_A_UNIT = ("unit", "apt", "apartment")


@router.get("/search")
def search(visit: Visit, q: Words = "") -> Response:
    words = [word for word in q.replace("#", " ").split() if word.lower() not in _BEFORE_A_UNIT]
    words = words or q.split()
    if not words:
        return visit.page("search", q="")
    units = _units(visit, words)
    with visit.home.database.reading() as connection:
        mail = browsing.mail(connection, visit.post.name, Search(" ".join(words)), most=_MOST)
    return visit.page(
        "search",
        q=q.strip(),
        orders=list({one.id: one for one in _orders(visit, words, units)}.values())[:_MOST],
        people=list(_people(visit, words, mail).items())[:_MOST],
        units=units,
        mail=mail,
    )


def _units(visit: PageContext, words: Sequence[str]) -> list[str]:
    """A unit with exactly that name comes first, however many others hold it."""
    with visit.view() as view:
        exact = view.record(Unit, " ".join(words).casefold())
    names = [
        *([exact.name] if exact else []),
        *(one.name for one in _matching(visit, Unit, words, "name", "building")),
        *(one.unit for one in _matching(visit, Tenant, words, "unit")),
    ]
    return list(dict.fromkeys(names))[:_MOST]


def _orders(visit: PageContext, words: Sequence[str], units: Sequence[str]) -> Iterator[WorkOrder]:
    """Any order by its number, the first unit's orders, and the open ones by their words."""
    text = " ".join(words)
    with visit.view() as view:
        yield from filter(None, (view.record(WorkOrder, id_) for id_ in ids_in(f"WO {text}")))
        there = view.records(WorkOrder, group=units[0].casefold()) if units else []
    yield from sorted(there, key=lambda one: (one.is_open, one.opened_at), reverse=True)
    yield from _matching(visit, WorkOrder, words, "id", "name", "problem", status=OPEN)


def _people(visit: PageContext, words: Sequence[str], mail: browsing.ResultPage) -> dict[str, str]:
    """Addresses, each with who it is to the desk."""
    found: dict[str, str] = {}
    for tenant in _matching(visit, Tenant, words, "name", "email", "unit"):
        found.setdefault(tenant.email, f"Tenant of {tenant.unit}")
    for vendor in _matching(visit, Vendor, words, "name", "email", "trade"):
        found.setdefault(vendor.email, "Vendor")
    for renter in _matching(visit, Prospect, words, "name", "email"):
        found.setdefault(renter.email, "Renter")
    member = "Team" if visit.seat.kind == "property" else "Owner"
    others = dict.fromkeys((row.sender for row in mail.rows if row.sender), "")
    for address, role in (others | dict.fromkeys(visit.post.desk.settings.trusted, member)).items():
        known_as = f"{visit.names.of(address)} {address}".casefold()
        if all(word.casefold() in known_as for word in words):
            found.setdefault(address, role)
    return {address: role for address, role in found.items() if address}


def _matching(
    visit: PageContext, kind: type[R], words: Sequence[str], *fields: str, status: str | None = None
) -> list[R]:
    with visit.home.database.reading() as connection:
        shelf = (connection, visit.post.name, visit.post.mode, kind)
        return browsing.records_with(*shelf, words, fields, status=status, most=_MOST)
