"""What vendors, residents and the team are told of a work order."""

from collections.abc import Sequence
from datetime import datetime

from steward.core.consent import theirs, without_shouting
from steward.core.dates import day_words
from steward.core.escalations import Referral
from steward.core.lateness import day_of_writing
from steward.core.matters import Moment
from steward.core.present import Present
from steward.core.replies import Grounds, Reply, reply
from steward.desks.property import phrases
from steward.desks.property.conditions import Urgency
from steward.desks.property.directory import Trade
from steward.desks.property.repairs.orders import Defect, Stage, WorkOrder
from steward.desks.property.settings import PropertySettings
from steward.mail.document import Block, bullets, note, paragraph

_TRADES = {Trade.HVAC: "heating and cooling", Trade.PEST: "pest control", Trade.GENERAL: "repair"}
_ENTRY = {
    True: "The resident gives permission to enter.",
    False: "Do not enter unless the resident is there.",
    None: "The resident has not given permission to enter.",
}


def kind_of(order: WorkOrder) -> str:
    return _TRADES.get(order.trade, order.trade.value)


def place_of(order: WorkOrder) -> str:
    if order.is_common_area:
        return f"a common area, reported from {order.unit}" if order.unit else "a common area"
    return f"unit {order.unit}" if order.unit else "a unit that is not named"


def named(order: WorkOrder) -> str:
    """An unverified sender is not told which unit their address belongs to."""
    in_unit = order.is_verified and order.unit and not order.is_common_area
    return f"{order.id} ({kind_of(order)}{f', {order.unit}' if in_unit else ''})"


def pace(order: WorkOrder) -> str:
    is_same_day = order.urgency is Urgency.ROUTINE and order.is_same_day
    return "same day if you can" if is_same_day else order.urgency.value


def entry(order: WorkOrder) -> str:
    stated = "" if order.is_common_area else _ENTRY[order.may_enter]
    terms = f'They write: "{without_shouting(order.entry_terms)}"' if order.entry_terms else ""
    return f"{stated} {terms}".strip()


def entry_noted(order: WorkOrder, *, has_terms: bool) -> str:
    if order.may_enter is None or order.is_common_area:
        return f"I have added what you write to {order.id}, for the contractor."
    noted = (
        "the contractor may come in while you are out"
        if order.may_enter
        else "nobody is to come in unless you are there"
    )
    return f"{order.id} now says that {noted}{', with what you add' if has_terms else ''}."


def dispatch(
    order: WorkOrder,
    defects: Sequence[Defect],
    settings: PropertySettings,
    attached: int,
    moment: Moment,
) -> Reply:
    rush = "" if order.urgency is Urgency.ROUTINE else f"{order.urgency.upper()}: "
    where = (settings.place, settings.location_of(order.unit), place_of(order))
    facts = [
        f"Where: {', '.join(filter(None, where))}",
        f"Trade: {kind_of(order)}",
        f"Urgency: {pace(order)}",
        *(() if order.is_common_area and not order.entry_terms else [f"Entry: {entry(order)}"]),
        *([f"Photos: {attached} attached"] if attached else ()),
        *(["The office has more photos."] if len(order.photos) > attached else ()),
    ]
    return reply(
        Grounds.QUESTION,
        f"{rush}Work order {order.id}: {kind_of(order)}, {place_of(order)}",
        paragraph(f"Can you take work order {order.id}? This is the report:"),
        theirs(
            "\n".join(one.words for one in defects if one.words and not one.is_done)
            or "The office has the details."
        ),
        day_of_writing(order.written_at, moment),
        bullets(*facts),
        paragraph(
            "Please reply with the day and time when you can come, and again when it is done. "
            "The resident is told the date, and the office reads the rest."
        ),
        note(f"{settings.name}. Reference: {moment.token}"),
    )


def to_vendor(order: WorkOrder, *lines: str, dated: Block | None = None) -> Reply:
    told = paragraph(f"On {order.id}:", *lines)
    return reply(Grounds.FACT, f"Work order {order.id}", told, dated)


def logged(order: WorkOrder) -> Block:
    return paragraph(f"This is logged as work order {named(order)}.")


def sent(order: WorkOrder, *, to_a_reporter: bool = True, is_alone: bool = False) -> Block:
    """`is_alone` if nothing before it says what the order is."""
    what = f"work order {named(order)}" if is_alone else order.id
    then = (
        "I will write when they give one." if to_a_reporter else "Whoever reported it will be told."
    )
    return paragraph(f"I have sent {what} to {vendor_name(order)} and asked for a date. {then}")


def added(order: WorkOrder, faults: str) -> Block:
    return paragraph(f'I have added this to {order.id}: "{without_shouting(faults)}"')


def also_reported(faults: str) -> str:
    return f'Please see to this too: "{without_shouting(faults)}"'


def also_said(words: str) -> str:
    return f'The resident adds: "{without_shouting(words)}"'


def also_dangerous(danger: str) -> str:
    if not danger:
        return "Take care. More danger is reported there, so call the office before you go."
    return f'Take care. This is now reported too: "{without_shouting(danger)}"'


def another_time(order: WorkOrder, wanted: str) -> tuple[str, ...]:
    suggested = [f'They suggest: "{without_shouting(wanted)}"'] if wanted else []
    asking = "Please reply with the day and time when you can come instead."
    return f"The resident cannot make {order.visit}.", *suggested, asking


def held(order: WorkOrder, settings: PropertySettings, why: str) -> Block:
    """Only the team is told why."""
    if all(origin.sender in settings.trusted for origin in order.reporters):
        return paragraph(f"No contractor has {order.id} yet, and it is escalated. {why}")
    return paragraph(
        f"No contractor has {order.id} yet. I have asked {settings.owner_name} to arrange it."
    )


def closed(order: WorkOrder, by: str, settings: PropertySettings) -> tuple[Block, ...]:
    said = "A resident says that it is fixed, so I have"
    if by == vendor_name(order):
        said = f"{by} reports the work done, so I have"
    elif by in settings.trusted:
        said = "The office has"
    again = paragraph("If the problem is still there, reply here.")
    return paragraph(f"{said} closed {named(order)}."), again


def not_sent_yet(order: WorkOrder) -> Block:
    return paragraph(f"I have not been able to pass {order.id} to anyone yet, and am still trying.")


def status(order: WorkOrder, present: Present) -> str:
    vendor = vendor_name(order)
    match order.stage:
        case Stage.CLOSED if order.closed_at:
            return f"{named(order)} was closed on {_day(order.closed_at, present)}."
        case Stage.SCHEDULED if order.visit_day and order.visit_day < present.today:
            told = f"{vendor} was due on {order.visit}, and has not reported it done."
        case Stage.SCHEDULED if order.visit_day == present.today:  # Its hour may have passed.
            told = f"{vendor} said that they would come today, {order.visit}."
        case Stage.SCHEDULED:
            told = f"{vendor} is due on {order.visit}."
        case Stage.SENT if order.sent_at:
            day = _day(order.sent_at, present)
            told = f"It went to {vendor} on {day}. They have given no date yet."
        case _:
            told = f"It was logged on {_day(order.opened_at, present)}. I have no visit on record."
    return f"{named(order)} is open. {told}"


def facts(order: WorkOrder, present: Present) -> tuple[str, ...]:
    """For the team."""
    may_enter = entry(order) if order.is_verified and not order.is_common_area else ""
    return (
        f"{order.id}: {kind_of(order)}, {place_of(order)}, {pace(order)}. {may_enter}".strip(),
        *([status(order, present)] if order.sent_at or not order.is_open else ()),
        *([f"Photos in the mail: {', '.join(order.photos)}"] if order.photos else ()),
    )


def referral(order: WorkOrder, why: str, present: Present) -> Referral:
    origin = order.reporters[0]
    how = (
        f'To send a vendor, reply "dispatch", or "dispatch to" and a vendor\'s name. '
        f'To close the order, reply "close {order.id}".'
    )
    return Referral(
        origin,
        order.name or origin.sender,
        order.standing,
        f"{order.id} needs you: {without_shouting(phrases.shortened(order.problem, 60))}",
        order.problem,
        why,
        order.opened_at,
        (*facts(order, present), how),
        (order.id,),
        written_at=order.written_at,
    )


def vendor_name(order: WorkOrder) -> str:
    return order.vendor.name if order.vendor and order.vendor.name else "the contractor"


def _day(when: datetime, present: Present) -> str:
    return day_words(present.day_of(when))
