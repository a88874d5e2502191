"""A property desk's work orders."""

from datetime import timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from steward.console.page_context import Visit
from steward.desks.property.conditions import Urgency
from steward.desks.property.repairs.work_orders import OPEN, WorkOrder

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
    with visit.view() as view:
        still_open = view.records(WorkOrder, status=OPEN)
        # By the day alone, since the index of the status would lead through all that ever closed.
        since = visit.home.today() - _LATELY
        lately = view.records(WorkOrder, since=since) if show == "closed" else []
    closed = [one for one in lately if not one.is_open]
    pressing = sorted(
        still_open, key=lambda one: (_PRESSING.get(one.urgency, 2), one.has_vendor, one.opened_at)
    )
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
        waiting={one.id for one in lists["no-vendor"]},
        next_skip=skip + _PAGE if len(lists[show]) > skip + _PAGE else None,
    )
