"""A colleague's words for somebody else, and who that is."""

import re
from dataclasses import dataclass, replace
from typing import ClassVar

from steward.core.answers import Slot
from steward.core.consent import theirs
from steward.core.lateness import day_of_writing
from steward.core.matters import Delivered, Kind, Moment, Start, State, Turn, Undelivered
from steward.core.replies import Grounds, Origin, reply
from steward.desks.property import phrases
from steward.desks.property.directory import Tenant, Vendor
from steward.desks.property.letter import Letter, tenancies_of
from steward.desks.property.reading.plain import word_set
from steward.desks.property.reading.repairs import unit_named
from steward.desks.property.repairs.orders import orders_named, vendor_named
from steward.desks.property.repairs.standing import present_reporters
from steward.judge.verdicts import Intent
from steward.mail.compose import File
from steward.mail.document import paragraph

MESSAGE = "message"

_MOST_BYTES = 8_000_000
_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}", re.ASCII)
_NOBODY_NAMED = re.compile(
    r"(?:(?:back|her|him|them|it|to|with|this|saying|as follows|please"
    r"|the (?:following|sender|lead|renter|applicant|guy|lady))\b ?)*",
    re.I,
)
_THE_RESIDENT = re.compile(r"(?:the |our )?(?:tenant|resident)s?", re.I)
_THE_VENDOR = re.compile(
    r"(?:the |our )?(?:vendor|contractor|plumber|electrician|handyman|locksmith|exterminator"
    r"|tech(?:nician)?)",
    re.I,
)
_NO_NAME = word_set(
    "in at of the unit apt apartment mr mrs ms everyone everybody all both people folks tenant "
    "tenants resident residents"
)
_ENCLOSES = re.compile(r"attach|enclos|photo|picture|see (?:the )?(?:image|map)", re.I)


@dataclass(frozen=True, slots=True)
class Passing(State):
    to: str
    slot: Slot


@dataclass(frozen=True, slots=True)
class Passed(State):
    is_open: ClassVar[bool] = False


def pass_on(letter: Letter, text: str, to: Origin, slot: Slot) -> Start:
    by = phrases.opening(letter.settings.name_of(letter.sender))
    topic = f"A message from {letter.settings.name}"
    dated = day_of_writing(letter.written_at, letter)
    message = reply(Grounds.FACT, topic, paragraph(f"{by} writes:"), theirs(text), dated)
    send = replace(to.answer(message), files=files_of(letter), tag=to.sender)
    state = Passing(to.sender, slot)
    return Start(MESSAGE, state, to.sender, lambda _: Turn(state, "It is on its way.", [send]))


def files_of(letter: Letter) -> tuple[File, ...]:
    """An image that the words do not mention is a signature's logo."""
    meant = [
        File.of(one.filename, one.content_type, one.content)
        for one in letter.attachments
        if not one.content_type.startswith(("image/", "message/")) or _ENCLOSES.search(letter.words)
        if len(one.content) <= _MOST_BYTES
    ]
    return tuple(meant)


def address_in(words: str) -> str:
    found = _ADDRESS.search(words)
    return found[0] if found else ""


def addressees(whom: str, letter: Letter, at_hand: Origin | None) -> list[Origin]:
    """`at_hand` is the mail that the colleague is forwarding, or that their thread is about."""
    if _NOBODY_NAMED.fullmatch(whom):
        return [at_hand] if at_hand else []
    if is_a_role(whom):
        return _in_the_role(whom, letter, at_hand)
    addresses = [address.lower() for address in _ADDRESS.findall(whom)] or _named(whom, letter)
    return [_thread_with(address, at_hand) for address in dict.fromkeys(addresses)]


def home_of_one_named(words: str, letter: Letter) -> str:
    """The unit of the only tenants whose names the words hold, as in "Wei called"."""
    said = set(
        re.findall(r"\b[A-Z][^\W\d_]+(?=['’]s\b| (?:called|says|said|rang|reports|has)\b)", words)
    )
    homes = {
        one.unit
        for one in letter.view.records(Tenant)
        if said & set(one.name.split())
        and one in tenancies_of(one.email, letter.view, letter.today)
    }
    return homes.pop() if len(homes) == 1 else ""


def is_a_role(whom: str) -> bool:
    return bool(_THE_RESIDENT.fullmatch(whom) or _THE_VENDOR.fullmatch(whom))


def _thread_with(address: str, at_hand: Origin | None) -> Origin:
    return at_hand if at_hand and at_hand.sender == address else Origin(address, "", ())


def _in_the_role(whom: str, letter: Letter, at_hand: Origin | None) -> list[Origin]:
    """The thread of a repair has two sides, and the mail at hand may be the other one's."""
    orders = orders_named(letter.about, letter.view)
    is_a_vendors = at_hand is not None and (
        Intent.VENDOR in letter.about or bool(letter.view.records(Vendor, group=at_hand.sender))
    )
    wants_the_vendor = bool(_THE_VENDOR.fullmatch(whom))
    if at_hand and is_a_vendors == wants_the_vendor:
        return [at_hand]
    if len(orders) != 1:
        return []
    (order,) = orders
    if wants_the_vendor:
        return [Origin(order.vendor.email, f"Work order {order.id}", ())] if order.vendor else []
    present = present_reporters(order, letter, letter.settings)
    return [one for one in present if one.sender not in letter.settings.trusted][:1]


def _named(whom: str, letter: Letter) -> list[str]:
    if tenants := _tenants(whom, letter):
        return tenants
    vendor = vendor_named(whom, letter.view)
    is_its_name = vendor and f"{vendor.name} ".casefold().startswith(f"{whom} ".casefold())
    return [vendor.email] if vendor and is_its_name else []


def _tenants(whom: str, letter: Letter) -> list[str]:
    """Everyone on one lease, or one person by name.

    A name that two have finds nobody, and neither does one that is not on the lease given.
    """
    tenants = [one for one in letter.view.records(Tenant) if one.email]
    unit = unit_named(whom, sorted({one.unit for one in tenants}))
    said = set(re.findall(r"[^\W\d_]{2,}", whom.casefold())) - _NO_NAME
    said -= set(re.findall(r"[^\W\d_]+", (unit or "").casefold()))
    within = [one for one in tenants if unit in (None, one.unit)]
    named = [one for one in within if said and said <= set(one.name.casefold().split())]
    found = [
        one
        for one in named or (within if unit and not said else [])
        if one in tenancies_of(one.email, letter.view, letter.today)
    ]
    is_one_home = len({one.unit for one in found}) == 1
    return [one.email for one in found] if is_one_home else []


def _step(state: Passing | Passed, event: object, moment: Moment) -> Turn:
    match state, event:
        case Passing(to, slot), Delivered():
            return Turn(Passed(), "It is sent.", [slot.fill(paragraph(f"I have sent it to {to}."))])
        case Passing(to, slot), Undelivered():
            failed = paragraph(f"The mail server would not take it for {to}.")
            return Turn(Passed(), "It was refused.", [slot.fill(failed)])
        case Passed(), Undelivered():
            return Turn(state, "It bounced, and an alert says so.")
    raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")


MESSAGE_KIND = Kind(MESSAGE, _step, (Passing, Passed))
