"""Who still has a part in a work order. People move out, so it is asked each time anew."""

from datetime import date

from steward.core.matters import Moment, Snapshot
from steward.core.replies import Origin
from steward.desks.property.directory import Tenant
from steward.desks.property.property_mail import PropertyMail, tenancies_of
from steward.desks.property.repairs.work_orders import WorkOrder
from steward.desks.property.settings import PropertySettings


def has_standing(
    address: str, order: WorkOrder, at: PropertyMail | Moment | Snapshot, settings: PropertySettings
) -> bool:
    """Whether somebody who reported this order may still hear of it and speak for it."""
    if address in settings.trusted:
        return True
    homes = [lease.unit.casefold() for lease in tenancies_of(address, at.view, at.today)]
    if order.group in homes or (homes and (order.is_common_area or not order.unit)):
        return True
    if order.is_verified:
        return False
    # It is the report of somebody who never had a lease there, until a new tenant moves in.
    opened = at.day_of(order.opened_at)
    return not any(
        lease.email == address or opened < (lease.lease_start or date.min) <= at.today
        for lease in at.view.records(Tenant)
        if lease.unit.casefold() == order.group
    )


def present_reporters(
    order: WorkOrder, at: PropertyMail | Moment | Snapshot, settings: PropertySettings
) -> list[Origin]:
    return [one for one in order.reporters if has_standing(one.sender, order, at, settings)]
