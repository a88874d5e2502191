"""A report of present danger: the safety text at once, a page, and a work order."""

import re
from collections.abc import Sequence
from dataclasses import replace

from steward.core.answers import ANSWER, Frame, Given
from steward.core.desk import Decision
from steward.core.matters import Action, Moment, Start, Turn
from steward.core.records import Draft
from steward.core.replies import Grounds, Origin, Quiet, reply
from steward.desks.property.conditions import EMERGENCIES, Condition, Urgency
from steward.desks.property.directory import Trade, Vendor
from steward.desks.property.letter import Letter
from steward.desks.property.reading.danger import Sign, conditions_in, is_sales_or_news
from steward.desks.property.reading.elsewhere import is_of_somewhere_else, speaks_of_a_building
from steward.desks.property.reading.manners import is_spanish
from steward.desks.property.reading.repairs import names_a_problem, trade_of
from steward.desks.property.repairs import reports, steps, wording
from steward.desks.property.repairs.orders import WorkOrder, claim_dispatch, vendor_for
from steward.desks.property.repairs.paging import being_paged, page
from steward.desks.property.settings import Lane, PropertySettings
from steward.judge.verdicts import Intent, Judgement, Role
from steward.mail.document import Block, bullets, heading

_FOR_THE_EMERGENCY_SERVICES = frozenset([Condition.FIRE, Condition.INJURY, Condition.DANGER])
_NO_ALARM = re.compile(
    r"\b(?:invoice|receipt|statement|payment|newsletter|survey|(?:month|week|quarter)ly \w+"
    r"|test(?: signal| ok| passed)|no (?:alarms?|action)|(?:system|all) (?:is )?(?:normal|clear)"
    r"|restored|upgrade|sale|discount|\d+ ?% off|save \d+|account (?:rep|manager)|packages?)\b",
    re.IGNORECASE,
)


def danger_in(letter: Letter, text: str) -> list[Sign]:
    """`text` is all that is not quoted, signature and postscript included."""
    # Not its heading: where the thread is unknown, "Re:" may only mean "about".
    signs = conditions_in(letter.subject, text)
    danger = [sign for sign in signs if sign.condition in letter.settings.emergencies]
    return danger if danger and _may_be_a_report(letter, text, danger) else []


def suspected_danger(letter: Letter, judgement: Judgement) -> list[Sign]:
    """The second net. What the rules name, the landlord's tiers have already placed."""
    if not judgement.may_be_danger or Condition.DANGER not in letter.settings.emergencies:
        return []
    if any(sign.condition in EMERGENCIES for sign in conditions_in(letter.subject, letter.words)):
        return []
    signs = [Sign(Condition.DANGER, letter.text)]
    is_off_topic = (
        letter.role is Role.STRANGER
        and not letter.is_reply
        and judgement.intent is not Intent.MAINTENANCE
        and not speaks_of_a_building(letter.text)
    )
    return signs if not is_off_topic and _may_be_a_report(letter, letter.words, signs) else []


def _may_be_a_report(letter: Letter, text: str, signs: Sequence[Sign]) -> bool:
    if letter.role in (Role.TENANT, Role.TEAM) or letter.is_reply:
        return True
    is_named = letter.settings.place.casefold() in f"{letter.subject} {text}".casefold()
    is_elsewhere = (
        letter.role is Role.STRANGER
        and not is_named
        and is_of_somewhere_else(letter.subject, text, signs)
    )
    return not is_elsewhere and not is_sales_or_news(letter.subject, text)


def is_alarm(letter: Letter, text: str) -> bool:
    """All that an alarm service sends is an alarm, but for its paperwork, tests and adverts."""
    is_paperwork = _NO_ALARM.search(f"{letter.subject}\n{text[:300]}") or is_sales_or_news(
        letter.subject, text
    )
    return not is_paperwork or bool(danger_in(letter, text))


def raise_alarm(
    letter: Letter,
    text: str,
    signs: Sequence[Sign],
    warn: Sequence[Origin],
    *,
    is_suspected: bool = False,
) -> Decision:
    """`warn` is who gets the safety text. It waits for nothing, and yields to nobody."""
    draft, view, topic = Draft(letter.view), letter.view, reports.page_topic(letter)
    if letter.is_capped and being_paged(letter.sender, topic, view):
        warn = ()  # One safety text for each emergency cannot keep a loop going.
    conditions = list(dict.fromkeys(sign.condition for sign in signs))
    said = text if letter.subject in text else f"{letter.subject}\n{text}"
    words = " ".join(dict.fromkeys(sign.words for sign in signs)) or said
    work: list[Action] = []
    ongoing = _open_emergencies(letter)
    further = _further(signs, ongoing) if reports.may_dispatch(letter) else []
    more = " ".join(dict.fromkeys(sign.words for sign in further))
    if more and _takes_another_vendor(further, trade_of(more), ongoing, letter):
        ongoing, words, conditions = [], more, list(dict.fromkeys(s.condition for s in further))
    if ongoing:
        order = next((one for one in ongoing if one.trade is trade_of(words)), ongoing[0])
        order = reports.joined(order, letter)
        order = draft.put(reports.with_more(order, more) if more else order)
        done = wording.status(order, letter)
        if more and order.has_vendor:
            work = [steps.tell(order, steps.TellVendor((wording.also_dangerous(more),)), view)]
    else:
        order = reports.new_order(letter, words, trade_of(words), frozenset(conditions), draft)
        order = draft.put(replace(order, urgency=Urgency.EMERGENCY))
        # The model may be wrong, and then the fault that it names must still get its vendor.
        is_a_fault = is_suspected and names_a_problem(words)
        vendor = _vendor(order, () if is_a_fault else conditions, draft, letter)
        is_sent = isinstance(vendor, Vendor)
        done = f"It is being sent to {vendor.name}." if isinstance(vendor, Vendor) else vendor
        work = [
            steps.start(
                order, steps.Arrange(vendor, photos=reports.photos(letter)) if is_sent else None
            )
        ]
    report = reports.for_paging(letter, said, order, conditions, done)
    paging = page(report, Urgency.EMERGENCY, topic, view)
    warnings: list[Action] = [
        _warn(origin, order, letter.settings, is_spanish(text)) for origin in warn
    ]
    found = f"It reports present danger ({reports.in_words(conditions)})"
    found = "The classifier reads it as a report of danger" if is_suspected else found
    return Decision(
        Intent.MAINTENANCE,
        f"{found}, which is {order.id}. On-call is paged.",
        [draft.keep(), *(warnings or [Quiet()]), paging, *work],
        urgency=Urgency.EMERGENCY,
    )


def _open_emergencies(letter: Letter) -> list[WorkOrder]:
    """An order from long ago, which nobody closed, must not swallow a new report."""
    return [
        order
        for order in reports.orders_of(letter)
        if order.is_open and order.urgency is Urgency.EMERGENCY
        if (letter.now - order.opened_at).days < 1
    ]


def _further(signs: Sequence[Sign], ongoing: Sequence[WorkOrder]) -> list[Sign]:
    """The dangers of a kind that no open emergency holds."""
    logged = {sign.condition for order in ongoing for sign in conditions_in("", order.problem)}
    logged.add(Condition.DANGER)
    return [sign for sign in signs if ongoing and sign.condition not in logged]


def _takes_another_vendor(
    signs: Sequence[Sign], trade: Trade, ongoing: Sequence[WorkOrder], letter: Letter
) -> bool:
    """An order has one vendor, and the plumber who comes for gas cannot mend an outlet."""
    return (
        trade not in (Trade.GENERAL, *(order.trade for order in ongoing))
        and not any(sign.condition in _FOR_THE_EMERGENCY_SERVICES for sign in signs)
        and vendor_for(trade, letter.view) is not None
    )


def _vendor(
    order: WorkOrder, conditions: Sequence[Condition], draft: Draft, letter: Letter
) -> Vendor | str:
    if order.trade is Trade.GENERAL or set(conditions) & _FOR_THE_EMERGENCY_SERVICES:
        return "No vendor was called."
    return claim_dispatch(order, draft, letter.today, letter.settings)


def _warn(origin: Origin, order: WorkOrder, settings: PropertySettings, in_spanish: bool) -> Start:
    blocks = (*(_safety_in_spanish(settings) if in_spanish else ()), *_safety(settings))
    text = reply(Grounds.GUIDANCE, "Get to safety first", *blocks, wording.logged(order))
    given = Given(Frame(origin, text.grounds, text.topic, (Lane.MAINTENANCE, order.id)))

    def opening(moment: Moment) -> Turn:
        return Turn(given, "The safety text is sent.", [origin.answer(text)])

    return Start(ANSWER, given, origin.sender, opening)


def _safety(settings: PropertySettings) -> tuple[Block, ...]:
    number, phone = settings.emergency_number, settings.emergency_phone
    return (
        heading(
            f"If anyone is hurt or in danger, call {number} now. Do not wait for mail from us."
        ),
        bullets(
            "Gas, fire, smoke, sparks or a carbon monoxide alarm: leave the building at once, "
            f"call {number} from outside, and do not go back in.",
            "If you smell gas, touch no switch and light no flame. Once outside, call the gas "
            "utility too.",
            *([f"When you are safe, call our emergency phone: {phone}."] if phone else ()),
        ),
    )


def _safety_in_spanish(settings: PropertySettings) -> tuple[Block, ...]:
    number, phone = settings.emergency_number, settings.emergency_phone
    return (
        heading(
            f"Si alguien está herido o en peligro, llame al {number} ahora. No espere un correo."
        ),
        bullets(
            "Gas, fuego, humo, chispas o alarma de monóxido de carbono: salga del edificio de "
            f"inmediato, llame al {number} desde afuera y no vuelva a entrar.",
            "Si huele a gas, no toque interruptores ni encienda llamas. Ya afuera, llame también "
            "a la compañía de gas.",
            *(
                [f"Cuando esté a salvo, llame a nuestro teléfono de emergencias: {phone}."]
                if phone
                else ()
            ),
        ),
    )
