"""What other systems hear when a work order, a tour or a choice of renewal is stored."""

from dataclasses import dataclass
from typing import Any

from steward.core.records import Record, Shelf
from steward.desks.property.leasing.tours import Tour
from steward.desks.property.renewals import Choice
from steward.desks.property.repairs.work_orders import WorkOrder
from steward.runtime.property.lists import order_row, tour_row


@dataclass(frozen=True, slots=True)
class News:
    topic: str
    verb: str
    data: dict[str, Any]


def news_of(record: Record, shelf: Shelf) -> News | None:
    """`shelf` still holds the record as it was. None if nothing that is told has changed."""
    match record:
        case WorkOrder():
            return _of_an_order(record, shelf.record(WorkOrder, record.key))
        case Tour():
            return _of_a_tour(record, shelf.record(Tour, record.key))
        case Choice(term, _, stands):
            data = {"unit": term.unit, "tenant": term.tenant, "months": term.months}
            data |= {"rent": term.rent.plain(), "currency": term.rent.currency}
            return News("renewal", "chosen" if stands else "withdrawn", data)
    return None


def _of_an_order(order: WorkOrder, before: WorkOrder | None) -> News | None:
    data = dict(order_row(order))
    if before is None:
        return News("work_order", "opened", data)
    if before.is_open != order.is_open:
        return News("work_order", "reopened" if order.is_open else "closed", data)
    return News("work_order", "updated", data) if data != order_row(before) else None


def _of_a_tour(tour: Tour, before: Tour | None) -> News | None:
    data = {"id": tour.uid, **tour_row(tour)}
    if before is None:
        return News("tour", "booked", data)
    if tour.is_cancelled:
        return None if before.is_cancelled else News("tour", "cancelled", data)
    return News("tour", "moved", data) if tour.start != before.start else None
