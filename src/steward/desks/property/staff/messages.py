"""A colleague's words for somebody else, and who that is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import ClassVar

from steward.core.grounds import Completed, FixedText, LookedUp, OpenQuestion
from steward.core.joint_answers import PendingPart, Slot, grounded
from steward.core.late_mail import day_of_writing
from steward.core.matters import (
    Action,
    Delivered,
    MatterKind,
    Moment,
    Start,
    State,
    Turn,
    Undelivered,
)
from steward.core.replies import Origin, reply
from steward.core.safe_quoting import theirs
from steward.core.wording import listed
from steward.desks.property import phrases
from steward.desks.property.answer_parts import AnswerPart
from steward.desks.property.directory import Tenant, Vendor
from steward.desks.property.intents import Intent
from steward.desks.property.leasing.lane import REMEMBERED
from steward.desks.property.leasing.tours import BOOKED, Prospect, Tour
from steward.desks.property.property_mail import PropertyMail, tenancies_of
from steward.desks.property.reading import references
from steward.desks.property.reading.acts import PassOn
from steward.desks.property.reading.units import unit_named
from steward.desks.property.repairs.participants import present_reporters
from steward.desks.property.repairs.work_orders import ids_in, orders_named
from steward.desks.property.settings import Lane
from steward.desks.property.staff.vendors import vendor_called, vendor_meant
from steward.desks.property.staff.wording import TELLING, said
from steward.mail.compose import File
from steward.mail.document import bullets, command, note, paragraph

MESSAGE = "message"

_MOST_BYTES = 8_000_000


@dataclass(frozen=True, slots=True)
class Held(State):
    """Its writer has been asked whether to send it. With no answer, nothing is sent."""

    is_open: ClassVar[bool] = False

    to: tuple[Origin, ...]
    text: str
    files: tuple[File, ...] = ()


@dataclass(frozen=True, slots=True)
class Passing(State):
    to: str
    slot: Slot
    text: str = ""


@dataclass(frozen=True, slots=True)
class Passed(State):
    is_open: ClassVar[bool] = False

    text: str = ""
    """What its addressee has been told."""
    at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Released:
    """The question whether to send it has been answered."""


def pass_on(act: PassOn, letter: PropertyMail, at_hand: Origin | None) -> AnswerPart:
    if not act.message:
        text = "I have sent nothing. Put a colon before the words to send, to one home at a time:"
        return said(
            "Its words to send are not set apart.",
            FixedText.NOT_UNDERSTOOD,
            paragraph(text),
            bullets(TELLING),
        )
    to = addressees(act.who, letter, at_hand)
    if not to:
        text = "I cannot tell who that is for, and have sent nothing. Give a unit or an address."
        return said("It does not name one addressee.", FixedText.NOT_UNDERSTOOD, paragraph(text))
    message = Held(tuple(to), phrases.opening(act.message), files_of(letter))
    return ask_whether_to_send(message, letter) if act.is_doubtful else send(message, letter)


def send(message: Held, letter: PropertyMail) -> AnswerPart:
    waiting = (paragraph("It has not left yet, and I am still trying."),)
    pending = [PendingPart(partial(_start, message, letter, one), waiting) for one in message.to]
    return AnswerPart(Lane.STAFF, "A colleague's words are passed on.", pending, "Sent")


def ask_whether_to_send(message: Held, letter: PropertyMail) -> AnswerPart:
    reason = "It is not clear that these words are to be sent as they stand."

    def opening(moment: Moment) -> Turn:
        whom = listed([one.sender for one in message.to])
        asking = reply(
            OpenQuestion(message),
            "Shall I send this?",
            paragraph(f"I have sent nothing yet. Shall I send this to {whom} as it stands?"),
            theirs(message.text),
            paragraph("To send it, reply:"),
            command("SEND"),
            note(f"With no answer, nothing is sent. Reference: {moment.token}"),
        )
        return Turn(message, reason, [letter.origin.answer(asking)])

    return AnswerPart(Lane.STAFF, reason, actions=[Start(MESSAGE, message, letter.sender, opening)])


def files_of(letter: PropertyMail) -> tuple[File, ...]:
    """An image that the words do not mention is a signature's logo."""
    shows = references.mentions_a_picture(letter.words)
    return tuple(
        File.of(one.filename, one.content_type, one.content)
        for one in letter.attachments
        if shows or not one.content_type.startswith(("image/", "message/"))
        if len(one.content) <= _MOST_BYTES
    )


def addressees(whom: str, letter: PropertyMail, at_hand: Origin | None) -> list[Origin]:
    """`at_hand` is the mail that the colleague is forwarding, or that their thread is about."""
    addresses = references.addresses_in(whom) or _named(whom, letter)
    if addresses:
        return [
            at_hand if at_hand and at_hand.sender == address else Origin(address, "", ())
            for address in dict.fromkeys(addresses)
        ]
    if references.trade_called(whom) or references.is_any_vendor(whom):
        return _the_vendor(whom, letter, at_hand)
    if references.name_in(whom) or references.is_everyone(whom) or any(map(str.isdigit, whom)):
        return []
    if references.is_the_resident(whom) and (at_hand is None or _is_a_vendors(at_hand, letter)):
        orders = orders_named(letter.about, letter.view)
        present = present_reporters(orders[0], letter, letter.settings) if len(orders) == 1 else []
        return [one for one in present if one.sender not in letter.settings.trusted][:1]
    return [at_hand] if at_hand else []


def _start(message: Held, letter: PropertyMail, to: Origin, slot: Slot) -> list[Action]:
    by = phrases.opening(letter.settings.name_of(letter.sender))
    topic = f"A message from {letter.settings.name}"
    dated = day_of_writing(letter.written_at, letter)
    words = reply(LookedUp(message), topic, paragraph(f"{by} writes:"), theirs(message.text), dated)
    sending = replace(to.answer(words), files=message.files, tag=to.sender)
    state = Passing(to.sender, slot, message.text)
    return [Start(MESSAGE, state, to.sender, lambda _: Turn(state, "It is on its way.", [sending]))]


def _is_a_vendors(origin: Origin, letter: PropertyMail) -> bool:
    return Intent.VENDOR in letter.about or bool(letter.view.records(Vendor, group=origin.sender))


def _the_vendor(whom: str, letter: PropertyMail, at_hand: Origin | None) -> list[Origin]:
    """The thread of a repair has two sides, and the mail at hand may be the other one's."""
    trade, usual = references.trade_called(whom), vendor_meant(whom, letter.view)
    orders = [one for one in orders_named(ids_in(whom) or letter.about, letter.view) if one.vendor]
    orders = [one for one in orders if trade in (None, one.trade) or usual in (None, one.vendor)]
    if at_hand and _is_a_vendors(at_hand, letter) and (orders or usual is None):
        return [at_hand]
    if len(orders) == 1 and orders[0].vendor:
        return [Origin(orders[0].vendor.email, f"Work order {orders[0].id}", ())]
    return [Origin(usual.email, "", ())] if usual and not orders else []


def _named(whom: str, letter: PropertyMail) -> list[str]:
    if tenants := _tenants(whom, letter):
        return tenants
    if vendor := vendor_called(whom, letter.view):
        return [] if references.trade_called(whom) and whom.islower() else [vendor.email]
    if tours := tours_of_one_named(whom, letter):
        return [tours[0].email]
    name, leads = references.name_in(whom), letter.view.records(Prospect)
    recent = (one for one in leads if letter.now - one.heard_at < REMEMBERED)
    found = [one.email for one in recent if name and name <= references.name_in(one.name)]
    is_a_tenants = any(name <= references.name_in(one.name) for one in letter.view.records(Tenant))
    return found if len(found) == 1 and not is_a_tenants else []


def tours_of_one_named(whom: str, letter: PropertyMail) -> Sequence[Tour]:
    """At most one: a name that two renters have finds nobody."""
    name, booked = (
        references.name_in(whom),
        letter.view.records(Tour, status=BOOKED, since=letter.today),
    )
    found = [
        t for t in booked if name and name <= references.name_in(t.name) and t.end > letter.now
    ]
    return found if len(found) == 1 else []


def _tenants(whom: str, letter: PropertyMail) -> list[str]:
    """Everyone on one lease, or one person by name.

    A name that two have finds nobody, and neither does one that is not on the lease given.
    """
    tenants = [one for one in letter.view.records(Tenant) if one.email]
    unit = unit_named(whom, sorted({one.unit for one in tenants}))
    name = references.name_in(whom) - references.name_in(unit or "")
    within = [one for one in tenants if unit in (None, one.unit)]
    named = [one for one in within if name and name <= references.name_in(one.name)]
    found = [
        one
        for one in named or (within if unit and not name else [])
        if one in tenancies_of(one.email, letter.view, letter.today)
    ]
    is_one_home = len({one.unit for one in found}) == 1
    return [one.email for one in found] if is_one_home else []


def _step(state: Held | Passing | Passed, event: object, moment: Moment) -> Turn:
    match state, event:
        case Held(), Released():
            return Turn(Passed(), "Its writer has said what is to become of it.")
        case Passing(to, slot, text), Delivered() as delivered:
            sent = grounded(Completed(delivered), paragraph(f"I have sent it to {to}."))
            return Turn(Passed(text, moment.now), "It is sent.", [slot.fill(sent)])
        case Passing(to, slot), Undelivered() as refusal:
            failed = paragraph(f"The mail server would not take it for {to}.")
            return Turn(
                Passed(), "It was refused.", [slot.fill(grounded(LookedUp(refusal), failed))]
            )
        case Passed(), Undelivered():
            return Turn(state, "It bounced, and an alert says so.")
    raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")


MESSAGE_KIND = MatterKind(MESSAGE, _step, (Held, Passing, Passed))
