"""The pages of one person, one unit and one work order. Each is some facts beside a timeline."""

from collections.abc import Iterable

from fastapi import APIRouter, HTTPException, Response

from steward.console import timeline_scopes
from steward.console.page_context import Length, Visit, Words
from steward.console.timelines import USUAL_LENGTH, timeline
from steward.core.addresses import person_of
from steward.desks.property.directory import Balance, Tenant, Unit, Vendor
from steward.desks.property.leasing.tours import Tour
from steward.desks.property.repairs.work_orders import WorkOrder
from steward.store.view import StoreView

router = APIRouter()

_MOST_ORDERS = 12


@router.get("/person")
def person(visit: Visit, address: Words, length: Length = USUAL_LENGTH) -> Response:
    address = address.strip().lower()
    with visit.view() as view:
        leases, trades = view.records(Tenant, group=address), view.records(Vendor, group=address)
        tours = view.records(Tour, group=person_of(address))
        at_home = (one for lease in leases for one in _orders_at(view, lease.unit))
        orders = _latest(one for one in at_home if one.was_reported_by(address))
    line = timeline(visit.seat, lambda trail: timeline_scopes.of_person(trail, address), length)
    is_member = address in visit.post.desk.settings.trusted
    if not (line.entries or leases or trades or tours or is_member):
        raise HTTPException(404, "This desk knows nobody with that address.")
    return visit.page(
        "person",
        address=address,
        is_member=is_member,
        leases=leases,
        trades=trades,
        tours=sorted((one for one in tours if not one.is_cancelled), key=lambda one: one.start),
        orders=orders,
        timeline=line,
    )


@router.get("/unit")
def unit(visit: Visit, name: Words, length: Length = USUAL_LENGTH) -> Response:
    visit.only_at("property")
    key = name.strip().casefold()
    with visit.view() as view:
        found, balance = view.record(Unit, key), view.record(Balance, key)
        leases = [one for one in view.records(Tenant) if one.unit.casefold() == key]
        orders = _latest(_orders_at(view, key))
    names = [found.name] if found else []
    names += [one.unit for one in leases] + [one.unit for one in orders]
    if not (key and names):
        raise HTTPException(404, "This desk has no unit of that name.")
    tenants = [one.email for one in leases if one.email]
    return visit.page(
        "unit",
        section="/units",
        unit=found or Unit(names[0]),
        balance=balance,
        leases=leases,
        orders=orders,
        timeline=timeline(
            visit.seat, lambda trail: timeline_scopes.of_unit(trail, tenants, orders), length
        ),
    )


@router.get("/work-orders/{order_id}")
def work_order(visit: Visit, order_id: str, length: Length = USUAL_LENGTH) -> Response:
    visit.only_at("property")
    with visit.view() as view:
        order = view.record(WorkOrder, order_id.upper())
    if order is None:
        raise HTTPException(404, "This desk has no work order of that number.")
    line = timeline(visit.seat, lambda trail: timeline_scopes.of_order(trail, order), length)
    return visit.page("work_order", order=order, timeline=line)


def _orders_at(view: StoreView, unit: str) -> Iterable[WorkOrder]:
    return view.records(WorkOrder, group=unit.casefold())


def _latest(orders: Iterable[WorkOrder]) -> list[WorkOrder]:
    """The open ones first."""
    return sorted(orders, key=lambda one: (one.is_open, one.opened_at))[::-1][:_MOST_ORDERS]
