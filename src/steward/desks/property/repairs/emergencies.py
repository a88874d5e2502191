"""A report of present danger: the safety text at once, a page, and a work order."""

from collections.abc import Sequence
from dataclasses import replace

from steward.core.desk import Decision
from steward.core.grounds import FixedText
from steward.core.joint_answers import ANSWER, Frame, Given
from steward.core.matters import Action, Moment, Start, Turn
from steward.core.records import RecordChanges
from steward.core.replies import Origin, Quiet, reply
from steward.core.translations import IN_ENGLISH
from steward.desks.property.conditions import Condition, Urgency
from steward.desks.property.directory import Trade, Vendor
from steward.desks.property.intents import Intent, SenderRole
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading.acts import Fault, Sign, Unfixed
from steward.desks.property.reading.danger_phrases import TRADES, shows_danger
from steward.desks.property.repairs import reports, steps, wording
from steward.desks.property.repairs.paging import being_paged, page
from steward.desks.property.repairs.safety import safety_text
from steward.desks.property.repairs.work_orders import WorkOrder, claim_dispatch, vendor_for
from steward.desks.property.settings import Lane

_FOR_THE_EMERGENCY_SERVICES = frozenset([Condition.FIRE, Condition.INJURY])
_ENDS = 20_000


def dangers_of(letter: PropertyMail) -> list[Sign]:
    return [one for one in letter.reading.signs if one.condition in letter.settings.emergencies]


def showing_danger(letter: PropertyMail, unquoted: str) -> PropertyMail | None:
    """The letter with the words that report danger, which may stand below its signature."""
    if dangers_of(letter):
        return letter
    # A huge mail is looked at from both ends, since a postscript is at the end.
    text = unquoted if len(unquoted) <= 2 * _ENDS else f"{unquoted[:_ENDS]}\n\n{unquoted[-_ENDS:]}"
    is_cut = letter.role is SenderRole.TENANT and text.strip() != letter.words.strip()
    if is_cut or shows_danger(text):
        whole = replace(letter, words=text)
        if dangers_of(whole):
            return whole
    # Where the thread is unknown, "Re:" may only mean "about".
    if letter.has_old_subject and shows_danger(letter.subject) and not letter.is_reply:
        afresh = replace(letter, subject="", words=f"{letter.subject}\n{letter.words}")
        return afresh if dangers_of(afresh) else None
    return None


def raise_alarm(letter: PropertyMail, warn: Sequence[Origin]) -> Decision:
    """`warn` is who gets the safety text. It waits for nothing, and yields to nobody."""
    draft, view, signs = RecordChanges(letter.view), letter.view, dangers_of(letter)
    topic = reports.page_topic(letter)
    if letter.is_capped and being_paged(letter.sender, topic, view):
        warn = ()  # One safety text for each emergency cannot keep a loop going.
    work: list[Action] = []
    ongoing = _open_emergencies(letter)
    further = _further(signs, ongoing) if reports.may_dispatch(letter) else []
    if further and _takes_another_vendor(further, ongoing, letter):
        ongoing, signs = [], further
    conditions = list(dict.fromkeys(sign.condition for sign in signs))
    faults = _faults(signs, letter)
    if ongoing:
        trades = [fault.trade for fault in faults]
        order = next((one for one in ongoing if one.trade in trades), ongoing[0])
        order = reports.joined(order, letter, faults)
        more = _faults(further, letter) if further else []
        order = reports.with_more(order, more, letter) if more else order
        every = {*order.conditions, *(sign.condition for sign in further)}
        order = draft.put(replace(order, conditions=tuple(sorted(every))))
        done = wording.status(order, letter)
        if further and order.has_vendor:
            warning = steps.TellVendor((wording.also_dangerous(reports.quoted(more)),))
            work = [steps.tell(order, warning, view)]
    else:
        problem = letter.words or letter.subject
        order = reports.new_order(letter, problem, faults, frozenset(conditions), draft)
        order = draft.put(replace(order, urgency=Urgency.EMERGENCY))
        vendor: Vendor | str = "No vendor was called."
        if faults and not _is_for_the_emergency_services(signs):
            vendor = claim_dispatch(order, draft, letter.today, letter.settings)
        is_sent = isinstance(vendor, Vendor)
        done = f"It is being sent to {vendor.name}." if isinstance(vendor, Vendor) else vendor
        arrange = steps.Arrange(vendor, photos=reports.photos(letter)) if is_sent else None
        work = [steps.start(order, arrange)]
    report = reports.for_paging(letter, letter.text, order, conditions, done)
    paging = page(report, Urgency.EMERGENCY, topic, view)
    warnings: list[Action] = [_warn(origin, order, signs, letter) for origin in warn]
    return Decision(
        Intent.MAINTENANCE,
        f"It reports present danger ({reports.in_words(conditions)}), which is {order.id}. "
        "On-call is paged with all of it.",
        [draft.keep(), *(warnings or [Quiet()]), paging, *work],
        urgency=Urgency.EMERGENCY,
        reading=letter.reading,
    )


def _faults(signs: Sequence[Sign], letter: PropertyMail) -> list[Fault]:
    """Those for one trade: where the danger is, or else the first that the mail names."""
    reading = letter.reading
    found = reading.each(Fault)
    for act in reading.each(Unfixed):
        usual = next((TRADES[one] for one in reading.conditions_of(act) if one in TRADES), None)
        if trade := act.trade or usual:
            found.append(Fault(span=act.span, words=act.words, thing=act.thing, trade=trade))
    shown = [one for sign in signs for one in found if one.span.overlaps(sign.span)]
    return [one for one in found if one.trade is (shown or found)[0].trade]


def _is_for_the_emergency_services(signs: Sequence[Sign]) -> bool:
    return any(one.condition in _FOR_THE_EMERGENCY_SERVICES or one.is_an_intruder for one in signs)


def _open_emergencies(letter: PropertyMail) -> list[WorkOrder]:
    """An order from long ago, which nobody closed, must not swallow a new report."""
    return [
        order
        for order in reports.orders_of(letter)
        if order.is_open and order.urgency is Urgency.EMERGENCY
        if (letter.now - order.opened_at).days < 1
    ]


def _further(signs: Sequence[Sign], ongoing: Sequence[WorkOrder]) -> list[Sign]:
    """The dangers of a kind that no open emergency holds."""
    logged = {Condition.DANGER, *(one for order in ongoing for one in order.conditions)}
    return [sign for sign in signs if ongoing and sign.condition not in logged]


def _takes_another_vendor(
    signs: Sequence[Sign], ongoing: Sequence[WorkOrder], letter: PropertyMail
) -> bool:
    """An order has one vendor, and the plumber who comes for gas cannot mend an outlet."""
    trade = next((fault.trade for fault in _faults(signs, letter)), Trade.GENERAL)
    return (
        trade not in (Trade.GENERAL, *(order.trade for order in ongoing))
        and not _is_for_the_emergency_services(signs)
        and vendor_for(trade, letter.view) is not None
    )


def _warn(origin: Origin, order: WorkOrder, signs: Sequence[Sign], letter: PropertyMail) -> Start:
    language = letter.language
    # A wrong guess at the language must cost nobody the warning.
    blocks = [
        block
        for one in dict.fromkeys((language, IN_ENGLISH))
        for block in safety_text(signs, letter.settings, one)
    ]
    topic = language.say("Get to safety first")
    text = reply(FixedText.SAFETY, topic, *blocks, wording.logged(order, language))
    given = Given(Frame(origin, text.topic, (Lane.MAINTENANCE, order.id)))

    def opening(moment: Moment) -> Turn:
        return Turn(given, "The safety text is sent.", [origin.answer(text)])

    return Start(ANSWER, given, origin.sender, opening)
