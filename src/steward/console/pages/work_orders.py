"""A property desk's work orders."""

from datetime import timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from steward.console.visits import Visit
from steward.desks.property.conditions import Urgency
from steward.desks.property.repairs.orders import CLOSED, OPEN, WorkOrder

router = APIRouter()

_LATELY = timedelta(days=90)
_PAGE = 100
_PRESSING = {Urgency.EMERGENCY: 0, Urgency.URGENT: 1}


@router.get("/work-orders")
def work_orders(
    visit: Visit,
    show: Literal["open", "no-vendor", "closed"] = "open",
    skip: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    visit.only_at("property")
    with visit.view() as view:
        still_open = view.records(WorkOrder, status=OPEN)
        closed = view.records(WorkOrder, status=CLOSED, since=visit.home.today() - _LATELY)
    pressing = sorted(still_open, key=lambda one: (_PRESSING.get(one.urgency, 2), one.opened_at))
    lists = {
        "open": pressing,
        "no-vendor": [one for one in pressing if not one.has_vendor],
        "closed": sorted(closed, key=lambda one: one.closed_at or one.opened_at, reverse=True),
    }
    return visit.page(
        "work_orders",
        show=show,
        sizes={name: len(orders) for name, orders in lists.items()},
        orders=lists[show][skip : skip + _PAGE],
        next_skip=skip + _PAGE if len(lists[show]) > skip + _PAGE else None,
    )
