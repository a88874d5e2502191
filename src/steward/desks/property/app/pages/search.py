"""What a search finds among a property desk's units, work orders and people."""

from collections.abc import Iterator, Sequence

from steward.console.desk_pages import MOST_FOUND, SearchResults
from steward.core.records import R
from steward.desks.property.directory import Tenant, Unit, Vendor
from steward.desks.property.leasing.tours import Prospect
from steward.desks.property.repairs.work_orders import OPEN, WorkOrder, ids_in
from steward.runtime.home import HostedDesk
from steward.store import browsing
from steward.store.database import Connection

_BEFORE_A_UNIT = ("unit", "apt", "apartment")


class RecordSearch:
    def __init__(self, hosted: HostedDesk, connection: Connection, words: Sequence[str]) -> None:
        self._desk = (connection, hosted.name, hosted.mode)
        self._view = hosted.view(connection)
        self._words = [word for word in words if word.lower() not in _BEFORE_A_UNIT] or words

    def found(self) -> SearchResults:
        units = self._units()
        orders = list({one.id: one for one in self._orders(units)}.values())[:MOST_FOUND]
        return SearchResults(self._words, self._people(), {"units": units, "orders": orders})

    def _units(self) -> list[str]:
        """A unit with exactly that name comes first, however many others hold it."""
        exact = self._view.record(Unit, " ".join(self._words).casefold())
        names = [
            *([exact.name] if exact else []),
            *(one.name for one in self._matching(Unit, "name", "building")),
            *(one.unit for one in self._matching(Tenant, "unit")),
        ]
        return list(dict.fromkeys(names))[:MOST_FOUND]

    def _orders(self, units: Sequence[str]) -> Iterator[WorkOrder]:
        """Any order by its number, the first unit's orders, and the open ones by their words."""
        view, ids = self._view, ids_in(f"WO {' '.join(self._words)}")
        yield from filter(None, (view.record(WorkOrder, id_) for id_ in ids))
        there = view.records(WorkOrder, group=units[0].casefold()) if units else []
        yield from sorted(there, key=lambda one: (one.is_open, one.opened_at), reverse=True)
        yield from self._matching(WorkOrder, "id", "name", "problem", status=OPEN)

    def _people(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for tenant in self._matching(Tenant, "name", "email", "unit"):
            found.setdefault(tenant.email, f"Tenant of {tenant.unit}")
        for vendor in self._matching(Vendor, "name", "email", "trade"):
            found.setdefault(vendor.email, "Vendor")
        for renter in self._matching(Prospect, "name", "email"):
            found.setdefault(renter.email, "Renter")
        return found

    def _matching(self, kind: type[R], *fields: str, status: str | None = None) -> list[R]:
        return browsing.records_with(
            *self._desk, kind, self._words, fields, status=status, most=MOST_FOUND
        )
