"""What kind of home a renter asks for."""

import calendar
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from steward.desks.property.directory import Unit
from steward.desks.property.leasing.words.homes import BEDROOM
from steward.desks.property.reading.units import unit_named
from steward.language.times.mentions import mentions, respelled_sentences
from steward.language.times.spelling import LONGEST, MONTH, MONTHS

_MOST_BEDROOMS = 9
_MOST_LABELS = 12


@dataclass(frozen=True, slots=True)
class Needs:
    bedrooms: frozenset[int] = frozenset()
    bathrooms: Decimal | None = None
    """At least."""
    budget: Decimal | None = None
    move_in: date | None = None
    buildings: frozenset[str] = frozenset()
    units: tuple[str, ...] = ()
    """Those that they name, on offer or not, and whether or not they exist."""

    def __bool__(self) -> bool:
        return self != Needs()


_NUMBERS = {"one": "1", "single": "1", "un": "1", "una": "1"}
_COUNT = r"(?<![\d.$,])\b(\d|one|single|una?)"
_BEDROOMS = re.compile(
    rf"(at least |minimum (?:of )?)?(?:{_COUNT}(?:-? or | to | ?[-/] ?| o |-? and ))?{_COUNT}"
    rf"( ?\+| or more)?[ -]?(?:{BEDROOM}\b|b(?=[ /]?\db)|(?=[x/]\d(?:\.5)? (?:unit|ap|avail)))"
    r"( or (?:more|bigger|larger))?"
)
_STUDIO = re.compile(r"\b(?:studios?|efficiency|estudio)\b")
_BATHROOMS = re.compile(r"(?<![\d.])(\d(?:\.5)?)[ -]?(?:full )?(?:bath(?:room)?s?|ba|banos?)\b")
_SUM = r"\$? ?(\d,?\d{3}|\d{3}|\d(?:\.\d)?k)\b(?! ?(?:sq|square|sf|ft|credit))"
_BUDGET = re.compile(
    r"\b(?:under|below|less than|no more than|up to|max(?:imum)?|at most|budget|afford|spend"
    rf"|menos de|presupuesto)\b[^\d$.?]{{0,25}}(?:\$?[\d,]{{3,5}} ?(?:-|to|and) ?)?{_SUM}"
    rf"|{_SUM}(?: a month|/mo\w*)? (?:or (?:less|under|below)|max|tops|budget)"
)
# What they have now, and what a voucher allows, narrows nothing.
_BESIDE_THE_POINT = re.compile(
    rf"(?:\w+[ -]?{BEDROOM} )?(?:housing |section 8 )?voucher(?: (?:is|for|that|which|covers|pays"
    rf"|of)\b"
    r"(?:(?! and | but )(?:[^,;]|,\d))*)?"
    r"|\b(?:currently|now|(?:i|we) (?:live|am|are) in|out of|outgr\w+|my current|our current|not"
    rf"|instead of|rather than)(?: (?:live|living|rent|renting|in|an?|the|our"
    rf"|my))* (?:\w+[ -]?{BEDROOM}|studio)"
)
_MOVING = r"\b(?:mov(?:e|ing)|move-in|start\w*|available|ready|need \w+(?: \w+)?|mudar\w*)\b"
_MOVING_MONTH = re.compile(rf"{_MOVING}(?: \w+){{0,2}} (?:in|for|by|en) ({MONTH})\b(?! \d\d?\b|\w)")
_LABEL = re.compile(
    r"(?i)(?:\b(?:unit|apt|apartment|flat)\b\.? ?#? ?)(\d{1,4}-?[a-z]?|[a-z]-?\d{1,4})\b"
    rf"(?![ -]?(?:{BEDROOM}|bath|month|block|min|mile|day|week|year|[ap]m)|[:/,.]\d)"
)
_ANY_BUILDING = ("the", "street", "avenue", "road", "building", "apartments", "house", "place")
_PIECES = re.compile(r"[,;?\n]| (?:and|or|&|vs) ")
_NAMED_BUILDING = re.compile(
    r"\b(?:at|about|in|for|to|of|is this|see|view|tour|visit|called) (?:the )?"
    r"((?:(?:[A-Z][a-z']+|on) ){1,3})(?:Apartments|Apts|Court|Towers?|Lofts|Flats|Commons|Manor"
    r"|Place|Plaza|Residences|Villas|Gardens|Terrace|Estates|Arms|Square|Pointe)\b"
)
_ELSEWHERE = re.compile(
    r"(?i)\b(?:liv\w+|work\w*|stay\w*|renting|currently|lease|job|close|near|next|far|walk\w*)"
    r" (?:\w+ ){0,2}$"
)


def read_needs(text: str, units: Sequence[Unit], now: datetime) -> Needs:
    said = "\n".join(_BESIDE_THE_POINT.sub("", each) for each in respelled_sentences(text))
    baths, budget = _BATHROOMS.search(said), _BUDGET.search(said)
    buildings = {unit.building for unit in units if unit.building}
    return Needs(
        bedrooms=_bedrooms(said),
        bathrooms=Decimal(baths[1]) if baths else None,
        budget=_sum(budget[1] or budget[2]) if budget else None,
        move_in=_move_in(text, said, now),
        buildings=frozenset(name for name in buildings if _names(name, said, buildings)),
        units=_units(text[:LONGEST], [unit.name for unit in units]),
    )


def names_another_building(text: str, ours: Sequence[str]) -> bool:
    known = set(re.findall(r"\w+", " ".join(ours).casefold())) - {"the", "on"}
    named = [
        set(found[1].casefold().split())
        for found in _NAMED_BUILDING.finditer(text[:LONGEST])
        if not _ELSEWHERE.search(text[max(found.start() - 30, 0) : found.start()])
    ]
    return bool(named) and not any(words & known for words in named)


def _bedrooms(said: str) -> frozenset[int]:
    wanted = {0} if _STUDIO.search(said) else set()
    for least, first, last, plus, more in _BEDROOMS.findall(said):
        low, high = (int(_NUMBERS.get(count, count)) for count in (first or last, last))
        wanted |= {high, *range(low, (_MOST_BEDROOMS if least or plus or more else high) + 1)}
    return frozenset(wanted)


def _sum(figure: str) -> Decimal:
    return Decimal(figure.rstrip("k").replace(",", "")) * (1000 if "k" in figure else 1)


def _move_in(text: str, said: str, now: datetime) -> date | None:
    for each in mentions(text, now):
        is_moving = re.search(_MOVING, each.before) or each.after.startswith(" move")
        is_theirs = not re.search(r"voucher|tour|\bsee\b|\b(?:i'm|i am|are you) av", each.before)
        if is_moving and is_theirs and not each.clock and each.days and each.days.last:
            return each.days.last if each.days.last >= now.date() else None
    if found := _MOVING_MONTH.search(said):
        month = MONTHS.index(found[1]) + 1
        year = now.year + (month < now.month)
        return date(year, month, calendar.monthrange(year, month)[1])
    return None


def _names(building: str, said: str, buildings: set[str]) -> bool:
    """By any word of its name that no other building's has."""
    others = " ".join(buildings - {building}).casefold().split()
    own = set(re.findall(r"[^\W\d]{3,}", building.casefold())) - {*others, *_ANY_BUILDING}
    return bool(others) and bool(own & set(re.findall(r"\w+", said)))


def _units(text: str, known: Sequence[str]) -> tuple[str, ...]:
    text = re.sub(r"(?i)\b\db[ /]?\dba?\b", "", text)  # "2b/1b" is a size.
    pieces = [piece for piece in _PIECES.split(text) if re.search(r"\d|(?i:unit|apt)", piece)]
    named = []
    for piece in pieces[:_MOST_LABELS]:
        if unit := unit_named(piece, known):
            named.append(unit)
        elif label := _LABEL.search(piece):
            alike = [name for name in known if name.upper().split()[-1] == label[1].upper()]
            named += alike or [label[1].upper()]
    return tuple(dict.fromkeys(named))
