"""Who hears how a work order is going."""

from steward.core.grounds import LookedUp
from steward.core.matters import Action, Moment
from steward.core.replies import Origin, reply
from steward.desks.property.directory import Tenant
from steward.desks.property.property_mail import PropertyMail, tenancies_of
from steward.desks.property.repairs.participants import present_reporters
from steward.desks.property.repairs.wording import visit_of
from steward.desks.property.repairs.work_orders import WorkOrder
from steward.desks.property.settings import PropertySettings
from steward.mail.document import Block, paragraph


def inform(
    order: WorkOrder, moment: Moment, settings: PropertySettings, *blocks: Block, but_for: str = ""
) -> list[Action]:
    """It goes even where a person has the thread: nobody else would tell them who is coming."""
    news = reply(LookedUp(order), order.language.say("Work order {order}", order=order.id), *blocks)
    told = audience_of(order, moment, settings)
    return [origin.answer(news) for origin in told if origin.sender != but_for]


def audience_of(
    order: WorkOrder,
    moment: PropertyMail | Moment,
    settings: PropertySettings,
    *,
    is_coming: bool = False,
) -> list[Origin]:
    audience = {origin.sender: origin for origin in present_reporters(order, moment, settings)}
    first = order.reporters[0].sender
    if (order.visit or is_coming) and (first in settings.trusted or first not in audience):
        audience = {who: Origin(who, "", ()) for who in _residents(order, moment)} | audience
    return list(audience.values())


def call_off(order: WorkOrder, moment: Moment, settings: PropertySettings) -> list[Action]:
    if order.visit_day is None or order.visit_day < moment.today:
        return []
    news = order.language.say(
        "The visit on {visit} for {order} is off. I will write with a new date.",
        visit=visit_of(order, order.language),
        order=order.id,
    )
    return inform(order, moment, settings, paragraph(news))


def _residents(order: WorkOrder, moment: PropertyMail | Moment) -> list[str]:
    """They may not know of the team's order or a former tenant's, and must know who will knock."""
    today = moment.today
    return [
        tenant.email
        for tenant in ([] if order.is_common_area else moment.view.records(Tenant))
        if tenant.unit.casefold() == order.group
        and (tenant.lease_start or today) <= today
        and tenant in tenancies_of(tenant.email, moment.view, today)
    ]
