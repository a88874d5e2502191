"""What kind of home a renter asks for, by its marked words or a form's fields."""

import calendar
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from steward.desks.property.directory import Unit
from steward.desks.property.reading import acts
from steward.desks.property.reading.acts import PropertyAct
from steward.desks.property.reading.clauses import SURE
from steward.desks.property.reading.units import unit_named
from steward.language.sentences import is_question, sentences
from steward.language.times.mentions import mentions
from steward.language.times.spelling import LONGEST, MONTH, MONTHS, either, respelled

_MOST_BEDROOMS = 9
_MOST_LABELS = 12
_LEAST_RENT = 600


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


_BEDROOM = (
    r"(?:bed ?rooms?|beds?|bdrms?|bdr|bds?|brs?|bhk"
    r"|recamaras?|habitacion(?:es)?|cuartos?|dormitorios?)"
)
_NUMBERS = {"one": "1", "single": "1", "un": "1", "una": "1"}
_COUNT = r"(?<![\d.$,])\b(\d|one|single|una?)"
_BEDROOMS = re.compile(
    rf"(at least |minimum (?:of )?)?(?:{_COUNT}(?:-? or | to | ?[-/] ?| o |-? and ))?{_COUNT}"
    rf"( ?\+| or more)?[ -]?(?:{_BEDROOM}\b|b(?=[ /]?\db)|(?=[x/]\d(?:\.5)? (?:unit|ap|avail)))"
    r"( or (?:more|bigger|larger))?"
)
_STUDIO = either(r"studios?|efficiency|estudio")
_BATHROOMS = re.compile(r"(?<![\d.])(\d(?:\.5)?)[ -]?(?:full )?(?:bath(?:room)?s?|ba|banos?)\b")
_SUM = re.compile(
    r"(?<![\w/])(?!20[23]\d\b)(\d,?\d{3}|\d(?:\.\d)?k|(?<=\$)\d{3})\b(?! ?(?:sq|sf|ft))"
)
_IN_A_MONTH = re.compile(rf"\b({MONTH})\b")
_LABEL = re.compile(
    r"(?i)(?:\b(?:unit|apt|apartment|flat)\b\.? ?#? ?)(\d{1,4}-?[a-z]?|[a-z]-?\d{1,4})\b"
    rf"(?![ -]?(?:{_BEDROOM}|bath|month|block|min|mile|day|week|year|[ap]m)|[:/,.]\d)"
)
_FIELD = re.compile(
    r"(?im)^\W{0,3}(?:desired |preferred |max(?:imum)? )?"
    r"(?P<name>bed(?:room)?s?|bath(?:room)?s?|move[ -]?in(?: date)?|budget|unit)"
    r" ?: *(?P<value>.{1,40})$"
)
# What a voucher allows narrows nothing: its holder hears of all that anybody else would.
_VOUCHER = re.compile(
    rf"(?i)(?:\w+[ -]?{_BEDROOM} )?(?:housing |section 8 )?voucher(?: (?:is|for|that|which|covers"
    r"|pays|of|expires)\b(?:(?! and | but )(?:[^,;.]|,\d))*)?"
)
_ANY_BUILDING = ("the", "street", "avenue", "road", "building", "apartments", "house", "place")
_PIECES = re.compile(r"[,;?\n]| (?:and|or|&|vs) ")
_NAMED_BUILDING = re.compile(
    r"\b((?:(?:[A-Z][a-z']+|on) ){1,3})(?:Apartments|Apts|Court|Towers?|Lofts|Flats|Commons|Manor"
    r"|Place|Plaza|Residences|Villas|Gardens|Terrace|Estates|Arms|Square|Pointe)\b"
)
_SIZE = either(r"sq(?:uare|\.)? ?f\w*|how (?:big|large)|size|metros|pies")
_BATHS = either(r"how many (?:\w+ ){0,2}bath\w*|cuantos banos")
_WIDENS = either(r"else|others?|all|any\w*|\w+er(?= |\?)|otr[oa]s?")


def read_needs(
    given: Sequence[PropertyAct], subject: str, form: str, units: Sequence[Unit], now: datetime
) -> Needs:
    """`form` is the whole mail, of which only labelled fields count, such as "Bedrooms: 2"."""
    seeking = [act for act in given if isinstance(act, acts.Seek)]
    touring = [act.words for act in given if isinstance(act, acts.Time | acts.WantsTour)]
    clauses = [_VOUCHER.sub("", act.words) for act in seeking]
    unvouched = _VOUCHER.sub("", form[:LONGEST])
    marked = [
        one
        for act, own in zip(seeking, clauses, strict=True)
        for one in act.needs
        if one in own and (one not in form or one in unvouched)
    ]
    marked += map(_spelled_out, _FIELD.finditer(form[:LONGEST]))
    said, names = respelled(", ".join(marked)), [unit.name for unit in units]
    around = "\n".join([*clauses, *touring])
    rooms = (_bedrooms(respelled(text)) for text in (" or ".join(marked), said, around, subject))
    baths = _BATHROOMS.search(said)
    sums = [_sum(found) for found in _SUM.findall(said) if found not in " ".join(names).split()]
    buildings = {unit.building for unit in units if unit.building}
    placed = respelled(f"{around}\n{subject}")
    return Needs(
        bedrooms=next(filter(None, rooms), frozenset()),
        bathrooms=Decimal(baths[1]) if baths else None,
        budget=max(sums, default=None),
        move_in=_move_in(said, now),
        buildings=frozenset(name for name in buildings if _names(name, placed, buildings)),
        units=_units("\n".join([around, *marked]), names) or _units(subject, names),
    )


def names_a_rent(words: str) -> bool:
    """Whether they hold a sum that is too large for a night in a hotel."""
    return any(_sum(found) >= _LEAST_RENT for found in _SUM.findall(respelled(words)))


def lacks_what_is_asked(seeking: PropertyAct, unit: Unit) -> bool:
    """Whether the unit's record leaves the question open."""
    said = respelled(" ".join(filter(is_question, sentences(seeking.words))))
    return (
        unit.rent is None
        or (unit.square_feet is None and bool(_SIZE.search(said)))
        or (unit.bathrooms is None and bool(_BATHS.search(said)))
    )


def looks_further(seeking: PropertyAct) -> bool:
    """Whether it asks beyond the units that were spoken of."""
    return bool(_WIDENS.search(respelled(seeking.words)))


def names_another_building(given: Sequence[PropertyAct], ours: Sequence[str]) -> bool:
    known = set(re.findall(r"\w+", " ".join(ours).casefold())) - {"the", "on"}
    requests = (act for act in given if isinstance(act, acts.Seek | acts.Time | acts.WantsTour))
    asking = (act.words for act in requests if act.confidence >= SURE)
    named = [
        set(found[1].casefold().split())
        for words in asking
        for found in _NAMED_BUILDING.finditer(words, 1)
    ]
    return bool(named) and not any(words & known for words in named)


def _spelled_out(field: re.Match[str]) -> str:
    name, value = field["name"].casefold(), field["value"].strip()
    return f"{value} {name}" if name[:2] in ("be", "ba") else f"{name} {value}"


def _bedrooms(said: str) -> frozenset[int]:
    wanted = {0} if _STUDIO.search(said) else set()
    for least, first, last, plus, more in _BEDROOMS.findall(said):
        low, high = (int(_NUMBERS.get(count, count)) for count in (first or last, last))
        wanted |= {high, *range(low, (_MOST_BEDROOMS if least or plus or more else high) + 1)}
    return frozenset(wanted)


def _sum(figure: str) -> Decimal:
    return Decimal(figure.rstrip("k").replace(",", "")) * (1000 if "k" in figure else 1)


def _move_in(said: str, now: datetime) -> date | None:
    """The last day that would do."""
    days = [one.days.last for one in mentions(said, now) if one.days and one.days.last]
    if days:
        return max(days) if max(days) >= now.date() else None
    if found := _IN_A_MONTH.findall(said):
        month = MONTHS.index(found[-1]) + 1
        year = now.year + (month < now.month)
        return date(year, month, calendar.monthrange(year, month)[1])
    return None


def _names(building: str, said: str, buildings: set[str]) -> bool:
    """By any word of its name that no other building's has."""
    others = " ".join(buildings - {building}).casefold().split()
    own = set(re.findall(r"[^\W\d]{3,}", building.casefold())) - {*others, *_ANY_BUILDING}
    return bool(others) and bool(own & set(re.findall(r"\w+", said)))


def _units(text: str, known: Sequence[str]) -> tuple[str, ...]:
    text = re.sub(r"(?i)\b\db[ /]?\dba?\b", "", text[:LONGEST])  # "2b/1b" is a size.
    pieces = [piece for piece in _PIECES.split(text) if re.search(r"\d|(?i:unit|apt)", piece)]
    named = []
    for piece in pieces[:_MOST_LABELS]:
        if unit := unit_named(piece, known):
            named.append(unit)
        elif label := _LABEL.search(piece):
            alike = [name for name in known if name.upper().split()[-1] == label[1].upper()]
            named += alike or [label[1].upper()]
    return tuple(dict.fromkeys(named))
