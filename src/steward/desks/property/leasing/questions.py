"""Sorts a renter's questions by where the answer is to be found."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from itertools import pairwise

from steward.desks.property.leasing.wishes import is_arranging
from steward.desks.property.leasing.words import homes, tours
from steward.desks.property.reading.sensitive import topics_in
from steward.desks.property.reading.sentences import (
    is_question,
    question_parts,
    sentences,
    standing_alone,
)
from steward.language.times.spelling import LONGEST, respelled


class About(Enum):
    VACANCY = auto()
    RENT = auto()
    SIZE = auto()
    ROOMS = auto()
    TOUR = auto()
    THEIR_TOUR = auto()
    TOUR_LENGTH = auto()
    PLACE = auto()
    OTHER = auto()
    """For a policy or, failing that, a person."""


@dataclass(frozen=True, slots=True)
class Question:
    words: str
    about: About


_KINDS = {
    About.THEIR_TOUR: tours.THEIR_TOUR,
    About.TOUR_LENGTH: tours.TOUR_LENGTH,
    About.PLACE: homes.PLACE,
    About.SIZE: homes.SIZE,
    About.ROOMS: homes.ROOMS,
    About.RENT: homes.RENT,
    About.VACANCY: homes.VACANCY,
}


def questions_in(text: str, now: datetime) -> list[Question]:
    """Those on a sensitive topic are left out: the desk gives them to a person."""
    pairs = pairwise(["", *sentences(text[:LONGEST])])
    found = (each for before, sentence in pairs for each in _questions(sentence, before, now))
    return list(dict.fromkeys(found))


def _questions(sentence: str, before: str, now: datetime) -> Iterator[Question]:
    if not is_question(sentence) and not homes.REQUEST.search(respelled(sentence)):
        return
    parts = question_parts(sentence)
    for n, part in enumerate(parts):
        said, context = respelled(part), parts[n - 1] if n else before
        is_asked = is_question(part) or (n > 0 and not said.startswith("if you"))
        if homes.LEANS_BACK.search(said) and context and not is_arranging(context, now):
            part, kinds = f"{context}{',' if n else ''} {part}", [About.OTHER]
        elif is_asked or homes.REQUEST.search(said):
            kinds = _kinds(said, is_arranging(part, now))
        else:
            continue
        for kind in kinds:
            if kind is not About.OTHER or not topics_in(part):
                yield Question(standing_alone(part), kind)


def _kinds(said: str, is_about_tour: bool) -> list[About]:
    """All that it asks. Whatever the listing and the diary may leave open is `OTHER` too."""
    kinds = [kind for kind, pattern in _KINDS.items() if pattern.search(said)]
    home, subject = homes.HOME.search(said), homes.SUBJECTS.search(said)
    if home and not kinds and not re.search(r"\w", homes.LISTING_WORDS.sub("", said)):
        kinds = [About.VACANCY]
    if subject and not (home and home.start() < subject.start()):
        kinds = []  # "Is parking available?"
    is_open = bool(subject or (homes.REQUEST.search(said) and About.VACANCY not in kinds))
    if is_about_tour and not {About.THEIR_TOUR, About.TOUR_LENGTH} & {*kinds}:
        kinds = [About.TOUR, *(kind for kind in kinds if home or kind is not About.VACANCY)]
        is_open |= bool(tours.HOW_TOURS_GO.search(said))
    elif homes.FEATURE.search(said) or not (kinds or homes.COURTESY.search(said)):
        is_open = True
    return [*kinds, About.OTHER] if is_open else kinds
