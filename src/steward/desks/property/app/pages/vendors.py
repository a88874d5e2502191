"""A property desk's vendors."""

from collections import Counter

from fastapi import APIRouter, Response

from steward.console.page_context import Visit
from steward.core.errors import BadInput
from steward.desks.property.app import vendors
from steward.desks.property.directory import Trade
from steward.desks.property.repairs.work_orders import OPEN, WorkOrder, vendor_for
from steward.runtime import activity

router = APIRouter()


@router.get("/vendors")
def listing(visit: Visit, edit: str = "", new: bool = False) -> Response:
    return _page(visit, edit, is_new=new)


@router.post("/vendors")
def save(visit: Visit) -> Response:
    was, trades = visit.field("was"), [one for one in Trade if visit.field(one)]
    try:
        firm = vendors.Firm.typed(visit.field("name"), trades, visit.field("emails"))
        first = bool(visit.field("first"))
        vendors.save(visit.home, visit.hosted, firm, visit.person.address, was, first)
    except BadInput as error:
        return _page(visit, was, is_new=not was, error=str(error))
    return visit.go("/vendors", done="saved")


@router.post("/vendors/remove")
def remove(visit: Visit) -> Response:
    try:
        vendors.remove(visit.home, visit.hosted, visit.field("was"), visit.person.address)
    except BadInput as error:
        return _page(visit, visit.field("was"), error=str(error))
    return visit.go("/vendors", done="removed")


def _page(visit: Visit, name: str, *, is_new: bool = False, error: str = "") -> Response:
    with visit.view() as view:
        firms = vendors.firms(view)
        usual = {trade: vendor_for(trade, view) for trade in Trade}
        orders = view.records(WorkOrder, status=OPEN)
        changes = activity.latest(view, visit.home.today(), "vendors")
    offered = Counter(trade for firm in firms for trade in firm.trades)
    return visit.page(
        "vendors",
        400 if error else 200,
        firms=firms,
        trades=list(Trade),
        asked_first={t: one.name for t, one in usual.items() if one and offered[t] > 1},
        uncovered=[trade for trade, one in usual.items() if one is None],
        orders=[one.vendor.email for one in orders if one.vendor and one.has_vendor],
        chosen=next((one for one in firms if one.name == name), None),
        is_new=is_new,
        typed=visit.field,
        changes=changes,
        error=error,
    )
