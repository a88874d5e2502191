"""What other systems hear when a work order, a tour or a choice of renewal is stored."""

from steward.core.records import Record, RecordReader
from steward.desks.property.app.lists import order_row, tour_row
from steward.desks.property.leasing.tours import Tour
from steward.desks.property.renewals import Choice
from steward.desks.property.repairs.work_orders import WorkOrder
from steward.runtime.records import RecordEvent


def news_of(record: Record, store: RecordReader) -> RecordEvent | None:
    """`store` still holds the record as it was. None if nothing that is told has changed."""
    match record:
        case WorkOrder():
            return _of_an_order(record, store.record(WorkOrder, record.key))
        case Tour():
            return _of_a_tour(record, store.record(Tour, record.key))
        case Choice(term, _, stands):
            data = {"unit": term.unit, "tenant": term.tenant, "months": term.months}
            data |= {"rent": term.rent.plain(), "currency": term.rent.currency}
            return RecordEvent("renewal", "chosen" if stands else "withdrawn", data)
    return None


def _of_an_order(order: WorkOrder, before: WorkOrder | None) -> RecordEvent | None:
    data = dict(order_row(order))
    if before is None:
        return RecordEvent("work_order", "opened", data)
    if before.is_open != order.is_open:
        return RecordEvent("work_order", "reopened" if order.is_open else "closed", data)
    return RecordEvent("work_order", "updated", data) if data != order_row(before) else None


def _of_a_tour(tour: Tour, before: Tour | None) -> RecordEvent | None:
    data = {"id": tour.uid, **tour_row(tour)}
    if before is None:
        return RecordEvent("tour", "booked", data)
    if tour.is_cancelled:
        return None if before.is_cancelled else RecordEvent("tour", "cancelled", data)
    return RecordEvent("tour", "moved", data) if tour.start != before.start else None
