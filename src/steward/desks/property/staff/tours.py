"""A colleague books, moves or cancels a renter's tour."""

from dataclasses import replace

from steward.core.dates import moment_words
from steward.core.grounds import LookedUp
from steward.core.joint_answers import Frame, answer, grounded
from steward.core.matters import Action
from steward.core.replies import Origin, Send
from steward.desks.property import phrases
from steward.desks.property.answer_parts import AnswerPart
from steward.desks.property.directory import Unit
from steward.desks.property.intents import SenderRole
from steward.desks.property.leasing.booking import Arrangement, Booking, upcoming_tour
from steward.desks.property.leasing.tours import BOOKED, OfferedTimes, Tour
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading import references
from steward.desks.property.reading.acts import Cancel, PassOn, Time
from steward.desks.property.reading.contact import phone_in
from steward.desks.property.reading.tour_requests import read_wish
from steward.desks.property.reading.units import unit_named
from steward.desks.property.settings import Lane
from steward.desks.property.staff.messages import tours_of_one_named
from steward.desks.property.staff.wording import BOOKING
from steward.mail.document import Block, bullets, paragraph


def _upcoming(letter: PropertyMail) -> list[Tour]:
    booked = letter.view.records(Tour, status=BOOKED, since=letter.today)
    return sorted((tour for tour in booked if tour.end > letter.now), key=lambda tour: tour.start)


def show_tours(letter: PropertyMail) -> AnswerPart:
    lines = [
        f"{moment_words(letter.local(tour.start))}: "
        + ", ".join(filter(None, (tour.name, tour.email, tour.phone)))
        for tour in _upcoming(letter)
    ]
    tours = bullets(*lines, rest="The console lists them all.")
    blocks = [paragraph("These tours are booked:"), tours] if lines else []
    said = blocks or [paragraph("No tour is booked.")]
    return AnswerPart(
        Lane.STAFF, "It asks which tours are booked.", grounded(LookedUp(Tour), *said), "Tours"
    )


def arrange_tour(
    act: Time | Cancel, letter: PropertyMail, at_hand: Origin | None
) -> AnswerPart | None:
    """The same hours and diary hold as for a renter, who hears nothing unless it is done."""
    origin = renter_meant(act, letter, at_hand)
    if origin is None or origin.sender in letter.settings.trusted:
        if not (act.who or references.speaks_of_tours(act.words)):
            return None
        text = "I have booked and changed nothing. Give one renter's address, a day and a time:"
        return _unchanged(paragraph(text), bullets(BOOKING))
    name = (
        references.without_addresses(act.who).strip(" ,()") if references.name_in(act.who) else ""
    )
    renter = replace(
        letter,
        origin=origin,
        role=SenderRole.STRANGER,
        signed=name,
        is_reply=True,
        has_answered=True,
    )
    tour = upcoming_tour(renter)
    if isinstance(act, Time):
        act = replace(act, wanted=tuple(map(references.without_addresses, act.wanted)))
    elif tour is None:
        return _unchanged(paragraph(f"I have cancelled nothing: {origin.sender} has no tour."))
    wish = read_wish([act], letter.written)
    unit = unit_named(act.words, [one.name for one in letter.view.records(Unit)])
    phone = phone_in(act.words, is_all_theirs=True)
    arranged = Booking(renter, wish, OfferedTimes(), tour, (unit,) if unit else (), phone).arrange()
    if arranged.files:
        deed = f"has arranged a tour of {letter.settings.place} for you."
        deed = "has had to change your tour. We are sorry for that." if tour else deed
        return _told(arranged, deed, renter, letter)
    nothing = "I have booked nothing"
    if tour:
        nothing = f"I have changed nothing, and their tour stays on {moment_words(tour.start)}"
    free = [moment_words(slot) for slot in arranged.offered.slots]
    if not free:
        return _unchanged(paragraph(f"{nothing}. {arranged.reason}"))
    text = f"{nothing}. That is not one free time within the tour hours. These are:"
    return _unchanged(paragraph(text), bullets(*free))


def renter_meant(act: Time | Cancel, letter: PropertyMail, at_hand: Origin | None) -> Origin | None:
    """By address, by the name on a booked tour, or as the one whom the thread is about."""
    addresses = references.addresses_in(act.words)
    names = [act.who] if act.who else references.proper_names_in(act.words)
    named = {tour.email for name in names for tour in tours_of_one_named(name, letter)}
    addresses = addresses or sorted(named)
    if not addresses and len(letter.reading.each(Time, Cancel, PassOn)) == 1:
        addresses = references.addresses_in(letter.words)
    if addresses:
        is_at_hand = at_hand and addresses == [at_hand.sender]
        return at_hand if is_at_hand else None if addresses[1:] else Origin(addresses[0], "", ())
    is_of_a_tour = Lane.LEAD in letter.about or references.speaks_of_tours(act.words)
    return at_hand if is_of_a_tour and not references.name_in(act.who) else None


def _unchanged(*blocks: Block) -> AnswerPart:
    said = grounded(LookedUp(Tour), *blocks)
    return AnswerPart(Lane.STAFF, "It names no tour and free time.", said, "Your instruction")


def _told(part: Arrangement, deed: str, renter: PropertyMail, letter: PropertyMail) -> AnswerPart:
    who = phrases.opening(letter.settings.name_of(letter.sender))
    pieces = grounded(part.grounds, paragraph(f"{who} {deed}"), *part.blocks)
    frame = Frame(renter.origin, "Your tour", (Lane.LEAD,), yields=False)
    actions: list[Action] = [answer(frame, pieces, letter.now, part.files, part.actions)]
    has_notice = any(isinstance(one, Send) and letter.sender in one.to for one in part.actions)
    told = [] if has_notice else grounded(part.grounds, paragraph(part.reason))
    return AnswerPart(
        Lane.STAFF, part.reason, told, "Your instruction", actions, about=(Lane.LEAD,)
    )
