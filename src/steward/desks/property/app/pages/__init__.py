"""The console's pages for a property desk."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from steward.console.desk_pages import STRANGER, DeskPages, NavLink, SearchResults
from steward.console.timeline_scopes import Scope
from steward.core.matters import View
from steward.core.queue.items import QueueItem
from steward.desks.property.app.pages import policies, subjects, tours, units, vendors, work_orders
from steward.desks.property.app.pages.search import RecordSearch
from steward.desks.property.directory import Tenant, Vendor
from steward.desks.property.leasing.tours import Prospect
from steward.desks.property.repairs.work_orders import OPEN, WorkOrder
from steward.desks.property.settings import PropertySettings
from steward.store import records
from steward.store.timelines import Trail

_MOST_SENDERS = 200


class PropertyPages(DeskPages):
    routers = tuple(one.router for one in (subjects, work_orders, tours, units, vendors, policies))
    links = (
        NavLink("/work-orders", "Work orders", "wrench", "w", (WorkOrder, [OPEN])),
        NavLink("/tours", "Tours", "calendar", "t"),
        NavLink("/units", "Units", "house", "u"),
        NavLink("/vendors", "Vendors", "truck", "v"),
        NavLink("/policies", "Policies", "book", "p"),
    )
    matter_titles: ClassVar[Mapping[str, str]] = {"page": "Page to on-call"}
    intent_titles: ClassVar[Mapping[str, str]] = {"resident_question": "Question"}

    def names_of(self, address: str, view: View) -> Iterator[str]:
        settings: PropertySettings = self.hosted.records.context.settings
        yield settings.names.get(address, "")
        yield from (one.name for one in view.records(Tenant, group=address))
        yield from (one.name for one in view.records(Vendor, group=address))
        if prospect := view.record(Prospect, address):
            yield prospect.name

    def sample_senders(self) -> dict[str, str]:
        with self.hosted.records.view() as view:
            tenants, firms = view.records(Tenant), view.records(Vendor)
        return {
            **{o.email: f"Tenant of {o.unit}" for o in tenants[:_MOST_SENDERS] if o.email},
            STRANGER: "Renter or stranger",
            **dict.fromkeys(self.hosted.desk.settings.trusted, self.team),
            **{o.email: f"Vendor, {o.trade}" for o in firms[:_MOST_SENDERS] if o.email},
        }

    def person(self, address: str) -> dict[str, Any]:
        with self.hosted.records.view() as view:
            return subjects.facts_about(address, view)

    def search(self, words: Sequence[str]) -> SearchResults:
        with self.hosted.records.context.database.reading() as connection:
            return RecordSearch(self.hosted, connection, words).found()

    def scope_of(self, trail: Trail, item: QueueItem) -> Scope:
        scope, desk = super().scope_of(trail, item), (trail.connection, trail.desk, trail.mode)
        for order in records.find(*desk, WorkOrder, key=item.order) if item.order else ():
            scope |= subjects.scope_of_order(trail, order)
        return scope
