"""A colleague moves or cancels a renter's tour."""

import re
from dataclasses import replace

from steward.core.answers import Frame, answer
from steward.core.dates import moment_words
from steward.core.matters import Action
from steward.core.replies import Grounds, Origin, Send
from steward.desks.property import phrases
from steward.desks.property.leasing.booking import upcoming_tour
from steward.desks.property.leasing.lane import answer_lead
from steward.desks.property.leasing.tours import BOOKED, Tour
from steward.desks.property.letter import Letter
from steward.desks.property.parts import Part
from steward.desks.property.repairs.orders import ids_in
from steward.desks.property.settings import Lane
from steward.judge.verdicts import Role
from steward.mail.document import Block, bullets, paragraph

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


def change_asked_for(words: str, letter: Letter) -> str:
    """The words from the order on. What comes before is of the colleague's own day."""
    change = _CHANGES.search(words)
    if not change or ids_in(words) or "work order" in words.lower():
        return ""
    if _NO_ORDER.search(words[: change.start()][-200:]) or _PUT_OFF.match(words, change.end()):
        return ""
    return words[change.start() :] if Lane.LEAD in letter.about or _TOUR.search(words) else ""


def show_tours(letter: Letter) -> Part:
    booked = letter.view.records(Tour, status=BOOKED, since=letter.now.date())
    lines = [
        f"{moment_words(tour.start.astimezone(letter.now.tzinfo))}: "
        + ", ".join(filter(None, (tour.name, tour.email, tour.phone)))
        for tour in sorted(booked, key=lambda tour: tour.start)
        if tour.end > letter.now
    ]
    blocks = [paragraph("These tours are booked:"), bullets(*lines)] if lines else []
    said = blocks or [paragraph("No tour is booked.")]
    return Part(Lane.STAFF, "It asks which tours are booked.", said, "Tours")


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
        part = answer_lead(renter, words) if upcoming_tour(renter) else None
        if part and part.files:
            return _changed(part, renters[0], letter)
    text = (
        "I have changed no tour. Reply to its notice, or give the renter's address, with "
        '"cancel" or a free time within the tour hours, such as "move it to Friday at 11".'
    )
    return Part(
        Lane.STAFF, "It names no tour and free time.", [paragraph(text)], "Your instruction"
    )


def _changed(part: Part, renter: Origin, letter: Letter) -> Part:
    who = phrases.opening(letter.settings.name_of(letter.sender))
    blocks = [piece for piece in part.pieces if isinstance(piece, Block)]
    pieces = [paragraph(f"{who} has had to change your tour. We are sorry for that."), *blocks]
    frame = Frame(renter, Grounds.DONE, "Your tour", (Lane.LEAD,), yields=False)
    actions: list[Action] = [answer(frame, pieces, letter.now, part.files, part.actions)]
    has_notice = any(isinstance(one, Send) and letter.sender in one.to for one in part.actions)
    told = [] if has_notice else [paragraph(part.reason)]
    return Part(
        Lane.STAFF, part.reason, told, "Your instruction", Grounds.DONE, actions, about=(Lane.LEAD,)
    )
