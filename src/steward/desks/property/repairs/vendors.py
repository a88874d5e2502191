"""A vendor's mail about an order. Its date goes to the resident, and the rest only to the team."""

import re

from steward.core.dates import day_words
from steward.core.desk import Decision
from steward.core.escalations import Escalations, Referral
from steward.core.matters import Action
from steward.core.records import Keep
from steward.core.replies import Quiet
from steward.desks.property.letter import Letter
from steward.desks.property.notes import note_of
from steward.desks.property.reading.sentences import question_parts, sentences
from steward.desks.property.reading.vendor_mail import VendorFacts, Visit, read_vendor_mail
from steward.desks.property.repairs import steps, wording
from steward.desks.property.repairs.orders import OPEN, PROGRESS, WorkOrder, ids_in, orders_named
from steward.desks.property.repairs.reports import unit_of
from steward.judge.verdicts import Intent, Role
from steward.language.times.mentions import mentions

_ASKS_IF_IT_SUITS = re.compile(
    r"\b(?:works?|suits?|ok(?:ay)?|good|fine|alright|confirm|home|be there)"
    r"(?: (?:for|with) (?:\w+ )?\w+| then)?\W*$",
    re.IGNORECASE,
)
_ADVISES = re.compile(
    r"\b(?:you (?:should|ought|(?:may|might|will) (?:want|need))|recommend\w*|unsafe|hazard\w*"
    r"|dangerous|not (?:safe|(?:up )?to code)|heads[ -]up)\b",
    re.IGNORECASE,
)
_BILL_TO_COME = re.compile(
    r"\b(?:(?:invoice|bill) (?:to follow|will follow|is coming|to come)"
    r"|(?:will|ll) (?:send|e?mail) (?:you |over )?(?:the|an?|our) (?:invoice|bill))\b(?! for \d)",
    re.IGNORECASE,
)
_SAME_HOURS = re.compile(r"(?<!not the )\bsame (?:time|window|hours|slot)\b", re.IGNORECASE)
_HELD_UP = re.compile(
    r"\b(?:(?:nobody|no ?one|not|wasn['’]?t) (?:was )?(?:at )?(?:home|there|answer\w*)"
    r"|no (?:answer|access)|(?:could ?n[o'’]?t|unable to) (?:get in|access|finish|fix)"
    r"|(?:can['’]?t|cannot|don['’]?t|do not) (?:do|handle|take|work on)"
    r"|(?:need|have) to (?:come back|return|order)|on (?:back ?)?order|waiting (?:on|for) .{0,20}"
    r"parts?)\b",
    re.IGNORECASE,
)
_MOST_SENTENCES = 40
_NO_DATE = "The vendor's mail gives no date, and does not say that it is done."
_IS_HELD_UP = "The vendor seems unable to get in or to do the work, and I read no new date."


def orders_of_vendor(letter: Letter) -> list[WorkOrder]:
    """Those that the mail speaks of, if its sender is their vendor."""
    typed, view = orders_named(ids_in(letter.text), letter.view), letter.view
    # A colleague's words to the vendor start a thread that only its subject ties to the order.
    in_thread = orders_named(letter.about, view) or orders_named(
        ids_in(letter.origin.subject), view
    )
    meant = [order for order in typed or in_thread if _is_vendor(letter, order)]
    if meant or typed or letter.role is not Role.VENDOR:
        return meant
    unit = unit_of(letter).casefold()
    in_unit = [o for o in view.records(WorkOrder, status=OPEN) if unit and o.group == unit]
    theirs = [order for order in in_unit if _is_vendor(letter, order)]
    return theirs if len(theirs) == 1 else []


def hear_vendor(letter: Letter, orders: list[WorkOrder], escalations: Escalations) -> Decision:
    order, facts = orders[0], read_vendor_mail(letter.subject, letter.words, letter.written)
    note = note_of(letter, facts, order)
    actions: list[Action] = [Keep([note] if note else [])]
    reasons = [f"It is from the vendor of {order.id}."]
    is_acted_on = letter.is_verified and len(orders) == 1 and not _has_passed(facts.visit, letter)
    event = _event(order, facts, letter.words) if is_acted_on else None
    if event is not None:
        actions.append(steps.tell(order, event, letter.view))
        reasons.append(_told(facts))
    why = _why_a_person(letter, orders, facts, is_understood=event is not None)
    reasons += ["A note is kept."] if note else []
    if why is None:
        is_unread = not (event or facts.invoice_number or facts.is_bare_acknowledgement)
        return Decision(Intent.VENDOR, " ".join(reasons), [*actions, Quiet(needs_a_look=is_unread)])
    referral = Referral(
        letter.origin,
        wording.vendor_name(order),
        letter.standing,
        f"{wording.vendor_name(order)} on {order.id}",
        letter.words,
        why,
        letter.arrived_at,
        (
            *(
                fact
                for one in orders
                for fact in wording.facts(one, letter)[: 1 if one.is_open else 2]
            ),
            "None of these words have gone to the resident.",
        ),
        # One that is about nothing but its order ends when that has a date.
        (order.id,) if why == _NO_DATE else (Intent.VENDOR, PROGRESS, *(one.id for one in orders)),
        written_at=letter.written_at,
    )
    asking = escalations.refer(referral, letter.view)
    return Decision(Intent.VENDOR, " ".join([*reasons, why]), [*actions, asking])


def _is_vendor(letter: Letter, order: WorkOrder) -> bool:
    """A colleague of the vendor counts, if they answer the mail that the vendor got."""
    if order.vendor is None or order.was_reported_by(letter.sender):
        return False
    same_firm = letter.sender.rpartition("@")[2] == order.vendor.email.rpartition("@")[2]
    is_colleague = same_firm and order.id in letter.about and letter.role is not Role.TENANT
    return letter.sender == order.vendor.email or is_colleague


def _has_passed(visit: Visit | None, letter: Letter) -> bool:
    return visit is not None and visit.is_over(letter.local(letter.now))


def _event(order: WorkOrder, facts: VendorFacts, words: str) -> object | None:
    if not order.has_vendor:
        return None
    if facts.visit:
        when = facts.visit.words()
        if order.visit_day and when == day_words(facts.visit.day) and _SAME_HOURS.search(words):
            when += order.visit.removeprefix(day_words(order.visit_day))
        return steps.VisitSet(when, facts.visit.day, facts.visit.is_firm)
    if facts.is_declined:
        return steps.Declined()
    if facts.is_visit_called_off and order.visit:
        return steps.VisitCalledOff()
    return steps.Close(wording.vendor_name(order)) if facts.is_done else None


def _told(facts: VendorFacts) -> str:
    if facts.visit:
        return "Its date is passed on."
    if facts.is_declined or facts.is_visit_called_off:
        return "They cannot come."
    return "They report it done, so it is closed."


def _why_a_person(
    letter: Letter, orders: list[WorkOrder], facts: VendorFacts, is_understood: bool
) -> str | None:
    if facts.is_bare_acknowledgement:
        return None
    if not letter.is_verified:
        return "It claims to be from the vendor, so I did not act on it."
    if len(orders) > 1 and (facts.visit or facts.is_done or facts.is_declined):
        return "It speaks of several orders, and I cannot tell which news is of which."
    if facts.visit and not orders[0].has_vendor:
        lapse = "is no longer theirs" if orders[0].is_open else "is closed"
        return f"The vendor gives a date, but the order {lapse}, so the resident was not told."
    if facts.visit and _has_passed(facts.visit, letter):
        return (
            f"The vendor meant to come on {facts.visit.words()}. That had passed when I read "
            "their mail, so the resident was not told."
        )
    if facts.mentions_money and not facts.invoice_number and _names_a_price(letter):
        return "The vendor names a price, which only you can accept."
    if _asks_for_more(letter, facts):
        return "The vendor asks something that I cannot answer."
    if facts.invoice_number:
        return None
    if is_understood and _ADVISES.search(letter.words):
        return "The vendor has advice for you."
    if not is_understood and orders[0].is_open and _HELD_UP.search(letter.words):
        return _IS_HELD_UP
    # Where people read the inbox they see it, and the wait for a date still runs.
    is_news = not is_understood and orders[0].is_open and not letter.settings.team_monitored
    return _NO_DATE if is_news else None


def _names_a_price(letter: Letter) -> bool:
    """ "Invoice to follow" leaves nothing to accept."""
    rest, count = _BILL_TO_COME.subn("", letter.words)
    return not count or read_vendor_mail("", rest, letter.written).mentions_money


def _asks_for_more(letter: Letter, facts: VendorFacts) -> bool:
    """The resident is asked whether a date suits, and an invoice's "please pay" asks nothing."""
    if not facts.asks_something or not (facts.visit or facts.invoice_number):
        return facts.asks_something
    said = sentences(letter.words)[:_MOST_SENTENCES]
    return any(
        read_vendor_mail("", part, letter.written).asks_something
        for sentence in said
        for part in question_parts(sentence)
        if ("?" in part or not facts.invoice_number)
        and not (facts.visit and (_ASKS_IF_IT_SUITS.search(part) or mentions(part, letter.written)))
    )
