"""A colleague books, moves or cancels a renter's tour."""

import re
from dataclasses import replace

from steward.core.answers import Frame, answer
from steward.core.dates import moment_words
from steward.core.matters import Action
from steward.core.replies import Grounds, Origin, Send
from steward.desks.property import phrases
from steward.desks.property.directory import Unit
from steward.desks.property.leasing.booking import Booking, upcoming_tour
from steward.desks.property.leasing.lane import answer_lead
from steward.desks.property.leasing.tours import BOOKED, Offered, Tour
from steward.desks.property.letter import Letter
from steward.desks.property.parts import Part
from steward.desks.property.reading.contact import phone_in
from steward.desks.property.reading.repairs import unit_named
from steward.desks.property.reading.wishes import Wish
from steward.desks.property.repairs.orders import ids_in
from steward.desks.property.settings import Lane
from steward.judge.verdicts import Role
from steward.language.times.mentions import completed, mentions
from steward.mail.document import Block, bullets, paragraph

BOOKING = "Steward, book a tour for kim@example.org on Friday at 11"

_NAME = r"(?-i:[A-Z][\w-]+(?: (?!\w+day)[A-Z][\w-]+)?)"
_BY_NAME = re.compile(
    rf"\b(?P<verb>cancel|move|re-?schedule) (?:(?P<whose>{_NAME})['’]s (?:tour|viewing|showing)"
    rf"|(?:the (?:tour|viewing|showing) (?:of|for|with) |(?={_NAME} to ))"
    rf"(?P<whom>{_NAME})(?![@.]\w))",
    re.IGNORECASE,
)
_FOR_WHOM = re.compile(rf"\b(?:for|with|book|schedule|put) ({_NAME})(?![\w.]*@)", re.IGNORECASE)
_CHANGES = re.compile(
    r"\b(?:cancel|move|re-?schedule|push|shift|change)"
    r"(?=\W*$|[.,!\n]| (?:it|this|that|her|him|them|to|for|please|\S+@\S+)(?!\w)"
    r"| (?:\S+ ){0,3}(?:tour|viewing|showing)\b)",
    re.IGNORECASE,
)
_NO_ORDER = re.compile(
    r"(?:\b(?:if|otherwise|or|unless|whether|might|may|should)\b[^.!?\n]*"
    r"|(?:n['’]t|\bnot|\bnever|\bno)(?: need to| have to)? )$",
    re.IGNORECASE,
)
_PUT_OFF = re.compile(r"(?:[^.!?\n]|\.\w){0,200}\b(?:if(?! possible)|unless|once)\b", re.IGNORECASE)
_TOUR = re.compile(r"\b(?:tour|viewing|showing)\b", re.IGNORECASE)


def with_renters_address(words: str, letter: Letter) -> str:
    """ "Cancel Kim's tour" is of the one booked renter who has that name."""
    named = _BY_NAME.search(words[:2000])
    if named is None:
        return words
    said = set((named["whose"] or named["whom"]).casefold().split())
    found = [tour for tour in _upcoming(letter) if said <= set(tour.name.casefold().split())]
    if len(found) != 1:
        return words
    order = f"{named['verb']} the tour of {found[0].email}"
    return f"{words[: named.start()]}{order}{words[named.end() :]}"


def change_asked_for(words: str, letter: Letter) -> str:
    """The words from the order on. What comes before is of the colleague's own day."""
    change = _CHANGES.search(words)
    if not change or ids_in(words) or "work order" in words.lower():
        return ""
    if _NO_ORDER.search(words[: change.start()][-200:]) or _PUT_OFF.match(words, change.end()):
        return ""
    return words[change.start() :] if Lane.LEAD in letter.about or _TOUR.search(words) else ""


def _upcoming(letter: Letter) -> list[Tour]:
    booked = letter.view.records(Tour, status=BOOKED, since=letter.today)
    return sorted((tour for tour in booked if tour.end > letter.now), key=lambda tour: tour.start)


def show_tours(letter: Letter) -> Part:
    lines = [
        f"{moment_words(letter.local(tour.start))}: "
        + ", ".join(filter(None, (tour.name, tour.email, tour.phone)))
        for tour in _upcoming(letter)
    ]
    blocks = [paragraph("These tours are booked:"), bullets(*lines)] if lines else []
    said = blocks or [paragraph("No tour is booked.")]
    return Part(Lane.STAFF, "It asks which tours are booked.", said, "Tours")


def book_tour(words: str, letter: Letter, renters: list[Origin]) -> Part:
    """For a renter who rang or walked in. They hear nothing unless it is booked."""
    named = _FOR_WHOM.search(words)
    name = named[1] if named and not mentions(named[1], letter.written) else ""
    timed = words.replace(name, "") if name else words
    found = mentions(timed, letter.written)
    wanted = tuple(one for one in completed(found) if not one.is_ruled_out)
    if len(renters) != 1 or renters[0].sender in letter.settings.trusted or not wanted:
        text = "I have booked nothing. Give one renter's address, a day and a time:"
        return _unchanged(paragraph(text), bullets(BOOKING))
    renter = replace(
        letter, origin=renters[0], role=Role.STRANGER, signed=name, is_reply=True, has_answered=True
    )
    unit = unit_named(words, [one.name for one in letter.view.records(Unit)])
    arranged = Booking(
        renter,
        Wish(wanted, is_additional=True),
        Offered(),
        upcoming_tour(renter),
        (unit,) if unit else (),
        phone_in(words, is_all_theirs=True),
    ).arrange()
    if arranged.files:
        part = Part(
            Lane.LEAD,
            arranged.reason,
            arranged.blocks,
            actions=arranged.actions,
            files=arranged.files,
        )
        return _told(
            part, f"has arranged a tour of {letter.settings.place} for you.", renter, letter
        )
    if tour := upcoming_tour(renter):
        has = f"I have booked nothing: they have a tour on {moment_words(tour.start)}."
        return _unchanged(
            paragraph(has, f'To move it, write "Steward, move the tour of {tour.email} to ...".')
        )
    free = [moment_words(slot) for slot in arranged.offered.slots]
    if not free:
        return _unchanged(paragraph("I have booked nothing: no tour time is free."))
    text = "I have booked nothing, as that is not one free time within the tour hours. These are:"
    return _unchanged(paragraph(text), bullets(*free))


def change_tour(words: str, letter: Letter, renters: list[Origin]) -> Part:
    """The lead lane does it as if the renter had asked, so the same hours and diary hold."""
    words = change_asked_for(words, letter)
    if len(renters) == 1:
        renter = replace(
            letter,
            origin=renters[0],
            role=Role.STRANGER,
            signed="",
            phone="",
            words=words,
            subject="",
            is_reply=True,
        )
        part = answer_lead(renter, renter.reading.acts) if upcoming_tour(renter) else None
        if part and part.files:
            return _told(
                part, "has had to change your tour. We are sorry for that.", renter, letter
            )
    text = (
        "I have changed no tour. Reply to its notice, or give the renter's address, with "
        '"cancel" or a free time within the tour hours, such as "move it to Friday at 11".'
    )
    return _unchanged(paragraph(text))


def _unchanged(*blocks: Block) -> Part:
    return Part(Lane.STAFF, "It names no tour and free time.", blocks, "Your instruction")


def _told(part: Part, deed: str, renter: Letter, letter: Letter) -> Part:
    who = phrases.opening(letter.settings.name_of(letter.sender))
    blocks = [piece for piece in part.pieces if isinstance(piece, Block)]
    pieces = [paragraph(f"{who} {deed}"), *blocks]
    frame = Frame(renter.origin, Grounds.DONE, "Your tour", (Lane.LEAD,), yields=False)
    actions: list[Action] = [answer(frame, pieces, letter.now, part.files, part.actions)]
    has_notice = any(isinstance(one, Send) and letter.sender in one.to for one in part.actions)
    told = [] if has_notice else [paragraph(part.reason)]
    return Part(
        Lane.STAFF, part.reason, told, "Your instruction", Grounds.DONE, actions, about=(Lane.LEAD,)
    )
