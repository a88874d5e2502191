"""A property desk's work orders, tours and policies."""

from datetime import timedelta

from fastapi import APIRouter, Response

from steward.console import changes
from steward.console.visits import Visit
from steward.core.errors import BadInput
from steward.desks.property import policies
from steward.desks.property.conditions import Urgency
from steward.desks.property.directory import Policy
from steward.desks.property.leasing.tours import Tour
from steward.desks.property.repairs.orders import OPEN, WorkOrder

router = APIRouter()

_LATELY = timedelta(days=14)
_MOST = 300


@router.get("/work-orders")
def work_orders(visit: Visit) -> Response:
    visit.only_at("property")
    with visit.view() as view:
        still_open = view.records(WorkOrder, status=OPEN)
        lately = view.records(WorkOrder, since=visit.home.today() - _LATELY)
    pressing = {Urgency.EMERGENCY: 0, Urgency.URGENT: 1}
    orders = sorted(still_open, key=lambda one: (pressing.get(one.urgency, 2), one.opened_at))
    orders += sorted((one for one in lately if not one.is_open), key=lambda one: one.day)[::-1]
    return visit.page("work_orders", orders=orders[:_MOST], has_more=len(orders) > _MOST)


@router.get("/tours")
def tours(visit: Visit) -> Response:
    visit.only_at("property")
    with visit.view() as view:
        found = view.records(Tour, since=visit.home.today())
    booked = sorted((one for one in found if not one.is_cancelled), key=lambda one: one.start)
    return visit.page("tours", tours=booked)


@router.get("/policies")
def listing(visit: Visit) -> Response:
    visit.only_at("property")
    return _policies(visit)


@router.post("/policies")
def teach(visit: Visit) -> Response:
    visit.only_at("property")
    question, answer = visit.field("question"), visit.field("answer")
    try:
        changes.teach(visit.seat, question, answer)
    except BadInput as error:
        return _policies(visit, str(error), question, answer)
    return visit.go("/policies", done="taught")


@router.post("/policies/forget")
def forget(visit: Visit) -> Response:
    visit.only_at("property")
    changes.forget(visit.seat, visit.field("key"))
    return visit.go("/policies", done="forgotten")


def _policies(visit: Visit, error: str = "", question: str = "", answer: str = "") -> Response:
    """What was typed comes back with its error."""
    with visit.view() as view:
        in_force = sorted(policies.in_force(view), key=lambda one: one.key)
        imported = {one.key for one in view.records(Policy)}
    return visit.page(
        "policies",
        400 if error else 200,
        policies=in_force,
        imported=imported,
        error=error,
        question=question,
        answer=answer,
    )
