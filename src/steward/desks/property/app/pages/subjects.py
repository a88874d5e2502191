"""The pages of one unit and of one work order, and what the records say of one person."""

import json
from collections.abc import Iterable
from typing import Any

from fastapi import APIRouter, HTTPException, Response

from steward.console import timeline_scopes
from steward.console.page_context import Length, Visit, Words
from steward.console.timeline_scopes import Scope
from steward.console.timelines import USUAL_LENGTH, timeline
from steward.core.addresses import person_of
from steward.core.escalations.states import ESCALATION
from steward.desks.property.directory import Balance, Tenant, Unit, Vendor
from steward.desks.property.leasing.tours import Tour
from steward.desks.property.repairs.steps import REPAIR
from steward.desks.property.repairs.work_orders import WorkOrder
from steward.store.database import Row
from steward.store.timelines import Trail
from steward.store.view import StoreView

router = APIRouter()

_MOST_ORDERS = 12


@router.get("/unit")
def unit(visit: Visit, name: Words, length: Length = USUAL_LENGTH) -> Response:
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
        timeline=timeline(visit.seat, lambda trail: _of_unit(trail, tenants, orders), length),
    )


@router.get("/work-orders/{order_id}")
def work_order(visit: Visit, order_id: str, length: Length = USUAL_LENGTH) -> Response:
    with visit.view() as view:
        order = view.record(WorkOrder, order_id.upper())
    if order is None:
        raise HTTPException(404, "This desk has no work order of that number.")
    line = timeline(visit.seat, lambda trail: scope_of_order(trail, order), length)
    return visit.page("work_order", order=order, timeline=line)


def facts_about(address: str, view: StoreView) -> dict[str, Any]:
    leases, tours = (
        view.records(Tenant, group=address),
        view.records(Tour, group=person_of(address)),
    )
    at_home = (one for lease in leases for one in _orders_at(view, lease.unit))
    return {
        "leases": leases,
        "trades": view.records(Vendor, group=address),
        "tours": sorted(tours, key=lambda one: one.start),
        "orders": _latest(one for one in at_home if one.was_reported_by(address)),
    }


def scope_of_order(trail: Trail, order: WorkOrder) -> Scope:
    """One mail may report several faults, so only the pages and questions that name it count."""
    repairs = {matter.id for matter in trail.matters_about(REPAIR, order.id)}
    near = trail.matters_of(trail.mails_in(repairs))
    for reporter in order.reporters:
        near += trail.matters_about(ESCALATION, reporter.sender)
    return Scope(matters=repairs | {one.id for one in near if _names(one, order.id)})


def _of_unit(trail: Trail, tenants: Iterable[str], orders: Iterable[WorkOrder]) -> Scope:
    scope = Scope()
    for address in tenants:
        scope |= timeline_scopes.of_person(trail, address)
    for order in orders:
        scope |= scope_of_order(trail, order)
    return scope


def _names(matter: Row, order_id: str) -> bool:
    return json.dumps(order_id) in json.dumps(matter.state)


def _orders_at(view: StoreView, unit: str) -> Iterable[WorkOrder]:
    return view.records(WorkOrder, group=unit.casefold())


def _latest(orders: Iterable[WorkOrder]) -> list[WorkOrder]:
    """The open ones first."""
    return sorted(orders, key=lambda one: (one.is_open, one.opened_at))[::-1][:_MOST_ORDERS]
