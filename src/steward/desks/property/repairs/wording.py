"""What vendors, residents and the team are told of a work order."""

from collections.abc import Sequence

from steward.core.escalations import Referral
from steward.core.grounds import LookedUp, OpenQuestion
from steward.core.late_mail import day_of_writing
from steward.core.local_time import Present
from steward.core.matters import Moment
from steward.core.replies import Reply, reply
from steward.core.safe_quoting import theirs, without_shouting
from steward.core.translations import IN_ENGLISH, Language, translatable
from steward.core.wording import listed
from steward.desks.property import phrases
from steward.desks.property.conditions import Condition, Urgency
from steward.desks.property.directory import Trade
from steward.desks.property.reading.visits import Visit
from steward.desks.property.repairs.work_orders import Defect, OrderStage, WorkOrder
from steward.desks.property.settings import PropertySettings
from steward.mail.document import Block, bullets, note, paragraph

_TRADES = {
    Trade.PLUMBING: translatable("plumbing"),
    Trade.ELECTRICAL: translatable("electrical"),
    Trade.HVAC: translatable("heating and cooling"),
    Trade.APPLIANCE: translatable("appliance"),
    Trade.PEST: translatable("pest control"),
    Trade.LOCKSMITH: translatable("locksmith"),
    Trade.ROOFING: translatable("roofing"),
    Trade.ELEVATOR: translatable("elevator"),
    Trade.GROUNDS: translatable("grounds"),
    Trade.CLEANING: translatable("cleaning"),
    Trade.GENERAL: translatable("repair"),
}
_ENTRY = {
    True: "The resident gives permission to enter.",
    False: "Do not enter unless the resident is there.",
    None: "The resident has not given permission to enter.",
}

_HAZARDS = (
    Condition.GAS,
    Condition.FIRE,
    Condition.SMOKE,
    Condition.CARBON_MONOXIDE,
    Condition.SPARKING,
)


def kind_of(order: WorkOrder) -> str:
    return _TRADES[order.trade]


def place_of(order: WorkOrder) -> str:
    if order.is_common_area:
        return f"a common area, reported from {order.unit}" if order.unit else "a common area"
    return f"unit {order.unit}" if order.unit else "a unit that is not named"


def named(order: WorkOrder, language: Language = IN_ENGLISH) -> str:
    """An unverified sender is not told which unit their address belongs to."""
    in_unit = order.is_verified and order.unit and not order.is_common_area
    return f"{order.id} ({language.say(kind_of(order))}{f', {order.unit}' if in_unit else ''})"


def pace(order: WorkOrder) -> str:
    is_same_day = order.urgency is Urgency.ROUTINE and order.is_same_day
    return "same day if you can" if is_same_day else order.urgency.value


def entry(order: WorkOrder) -> str:
    stated = "" if order.is_common_area else _ENTRY[order.may_enter]
    if stated and order.may_enter is None and order.entry_terms:
        stated = "Enter only as the resident's own words allow."
    terms = f'They write: "{without_shouting(order.entry_terms)}"' if order.entry_terms else ""
    return f"{stated} {terms}".strip()


def entry_noted(order: WorkOrder, language: Language, *, has_terms: bool) -> str:
    say = language.say
    if order.may_enter is None or order.is_common_area:
        return noted(order, language)
    stated = (
        say("{order} now says that the contractor may come in while you are out.", order=order.id)
        if order.may_enter
        else say("{order} now says that nobody is to come in unless you are there.", order=order.id)
    )
    more = say("It also has your own words on getting in.")
    return f"{stated} {more}" if has_terms else stated


def noted(order: WorkOrder, language: Language) -> str:
    return language.say(
        "I have added what you write to {order}, for the contractor.", order=order.id
    )


def visit_of(order: WorkOrder, language: Language) -> str:
    return order.hours.words(language) if order.hours else order.visit


def dispatch(
    order: WorkOrder,
    defects: Sequence[Defect],
    settings: PropertySettings,
    attached: int,
    moment: Moment,
) -> Reply:
    rush = "" if order.urgency is Urgency.ROUTINE else f"{order.urgency.upper()}: "
    # Whoever goes in must know of these, even where the sender's own words are private.
    hazards = [one.replace("_", " ") for one in order.conditions if one in _HAZARDS]
    where = (settings.place, settings.location_of(order.unit), place_of(order))
    facts = [
        f"Where: {', '.join(filter(None, where))}",
        f"Trade: {kind_of(order)}",
        f"Urgency: {pace(order)}",
        *([f"Danger reported: {listed(hazards)}"] if hazards else ()),
        *(() if order.is_common_area and not order.entry_terms else [f"Entry: {entry(order)}"]),
        *([f"Photos: {attached} attached"] if attached else ()),
        *(["The office has more photos."] if len(order.photos) > attached else ()),
    ]
    return reply(
        OpenQuestion(order),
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
    return reply(LookedUp(order), f"Work order {order.id}", told, dated)


def logged(order: WorkOrder, language: Language = IN_ENGLISH) -> Block:
    return paragraph(
        language.say("This is logged as work order {order}.", order=named(order, language))
    )


def sent(order: WorkOrder, *, to_a_reporter: bool = True, is_alone: bool = False) -> Block:
    """`is_alone` if nothing before it says what the order is."""
    say, vendor = order.language.say, vendor_name(order)
    if not to_a_reporter:
        return paragraph(
            f"I have sent {order.id} to {vendor} and asked for a date. "
            "Whoever reported it will be told."
        )
    what = say("work order {order}", order=named(order, order.language)) if is_alone else order.id
    return paragraph(
        say(
            "I have sent {order} to {vendor} and asked for a date. "
            "I will write when they give one.",
            order=what,
            vendor=vendor,
        )
    )


def added(order: WorkOrder, faults: str, language: Language) -> Block:
    words = without_shouting(faults)
    return paragraph(
        language.say('I have added this to {order}: "{words}"', order=order.id, words=words)
    )


def coming(order: WorkOrder, *, is_changed: bool, is_now: bool) -> str:
    language = order.language
    if is_now:
        news = translatable("{vendor} is on the way for {order}.")
    elif order.hours and not order.hours.is_firm:
        news = translatable("{vendor} proposes to come on {visit} for {order}.")
    elif is_changed:
        news = translatable("{vendor} now plans to come on {visit} for {order}.")
    else:
        news = translatable("{vendor} plans to come on {visit} for {order}.")
    visit = visit_of(order, language)
    return language.say(news, vendor=vendor_name(order), visit=visit, order=named(order, language))


def or_else(order: WorkOrder, others: Sequence[Visit]) -> str:
    language = order.language
    visits = language.either([one.words(language) for one in others])
    return language.say("They could also come on {visit}.", visit=visits)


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


def declined(order: WorkOrder, words: str) -> str:
    reason = f' They write: "{without_shouting(phrases.shortened(words, 300))}"' if words else ""
    return f"{vendor_name(order)} has declined it.{reason}"


def held(order: WorkOrder, settings: PropertySettings, why: str, moment: Moment) -> Block:
    """Only the team is told why."""
    if all(origin.sender in settings.trusted for origin in order.reporters):
        return paragraph(f"No contractor has {order.id} yet, and it is escalated. {why}")
    return paragraph(
        order.language.say(
            "No contractor has {order} yet. I have asked {owner} to arrange it.",
            order=order.id,
            owner=settings.name_in_charge(moment.view, moment.today),
        )
    )


def closed(order: WorkOrder, by: str, settings: PropertySettings) -> tuple[Block, ...]:
    say = order.language.say
    said = translatable("A resident says that it is fixed, so I have closed {order}.")
    if by == vendor_name(order):
        said = translatable("{vendor} reports the work done, so I have closed {order}.")
    elif by in settings.trusted:
        said = translatable("The office has closed {order}.")
    again = paragraph(say("If the problem is still there, reply here."))
    return paragraph(say(said, vendor=by, order=named(order, order.language))), again


def reopened(order: WorkOrder) -> Block:
    return paragraph(
        order.language.say(
            "{vendor} now says that {order} is not done after all, so it is open again.",
            vendor=vendor_name(order),
            order=named(order, order.language),
        )
    )


def not_sent_yet(order: WorkOrder, language: Language = IN_ENGLISH) -> Block:
    return paragraph(
        language.say(
            "I have not been able to pass {order} to anyone yet, and am still trying.",
            order=order.id,
        )
    )


def status(order: WorkOrder, present: Present, language: Language = IN_ENGLISH) -> str:
    say, what, when = language.say, named(order, language), order.opened_at
    match order.stage:
        case OrderStage.CLOSED if order.closed_at:
            day = language.day(present.day_of(order.closed_at))
            return say("{order} was closed on {day}.", order=what, day=day)
        case OrderStage.SCHEDULED if order.visit_day and order.visit_day < present.today:
            told = translatable("{vendor} was due on {visit}, and has not reported it done.")
        case OrderStage.SCHEDULED if order.visit_day == present.today:  # Its hour may have passed.
            told = translatable("{vendor} said that they would come today, {visit}.")
        case OrderStage.SCHEDULED:
            told = translatable("{vendor} is due on {visit}.")
        case OrderStage.SENT if order.sent_at:
            when = order.sent_at
            told = translatable("It went to {vendor} on {day}. They have given no date yet.")
        case _:
            told = translatable("It was logged on {day}. I have no visit on record.")
    day, visit = language.day(present.day_of(when)), visit_of(order, language)
    stands = say(told, vendor=vendor_name(order), visit=visit, day=day)
    return " ".join((say("{order} is open.", order=what), stands))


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
