"""The true answer to what is on offer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice
from math import ceil

from steward.core.money import Money
from steward.core.translations import Language
from steward.desks.property.directory import Unit
from steward.desks.property.reading.unit_needs import Needs
from steward.mail.document import Block, bullets, paragraph

MOST_LISTED = 8


@dataclass(frozen=True, slots=True)
class VacancyListing:
    units: tuple[Unit, ...]
    blocks: tuple[Block, ...]
    is_as_asked: bool = False


def on_offer(units: Sequence[Unit]) -> list[Unit]:
    """Cheapest first."""
    offered = (unit for unit in units if unit.available_from)
    return sorted(offered, key=lambda unit: (not unit.rent, unit.rent or 0, unit.name))


def listing(units: Sequence[Unit], needs: Needs, today: date, language: Language) -> VacancyListing:
    vacant, say = on_offer(units), language.say
    if not vacant:
        return VacancyListing(
            (), (paragraph(say("I'm sorry, we have nothing available at the moment.")),)
        )
    shown = [unit for unit in vacant if unit.name in needs.units]
    # The same words for a let unit and an unknown one, so that nobody learns who lives where.
    gone = [_title(name, language) for name in needs.units if name not in {u.name for u in shown}]
    lacking = ""
    if gone:
        lacking = language.plural(
            "{units} is not available.",
            "{units} are not available.",
            len(gone),
            units=language.listed(gone),
        )
    if not shown:
        shown, unmet = _narrowed(vacant, needs, language)
        lacking = f"{lacking} {unmet}".strip()
    if shown[1:]:
        opening = say("Here is what we do have:") if lacking else say("These are available:")
        items = (
            f"{_title(one.name, language)}: {_facts(one, language, _when(one, today, language))}"
            for one in shown
        )
        blocks = [paragraph(f"{lacking} {opening}"), bullets(*islice(items, MOST_LISTED))]
    else:
        (unit,) = shown
        title, when = _title(unit.name, language), _when(unit, today, language)
        offer = say("{unit} is {available}", unit=title, available=when)
        blocks = [
            paragraph(f"{lacking} {': '.join(filter(None, (offer, _facts(unit, language))))}.")
        ]
    if more := len(shown[MOST_LISTED:]):
        rest = language.plural("There is {n} more.", "There are {n} more.", more)
        narrow = say("Tell me your size, budget or move-in date and I'll narrow it down.")
        blocks.append(paragraph(f"{rest} {narrow}"))
    return VacancyListing(tuple(shown[:MOST_LISTED]), tuple(blocks), not lacking)


def _facts(unit: Unit, language: Language, *more: str) -> str:
    facts, say = [], language.say
    if unit.bedrooms is not None:
        rooms = language.plural("{n} bedroom", "{n} bedrooms", unit.bedrooms)
        facts.append(rooms if unit.bedrooms else say("studio"))
    if baths := unit.bathrooms:
        figure = f"{baths.normalize():f}"
        facts.append(language.plural("{figure} bath", "{figure} baths", ceil(baths), figure=figure))
    if unit.square_feet:
        area = f"{unit.square_feet:,}"
        facts.append(say("{area} sq ft", area=area))
    if unit.rent:
        facts.append(say("{rent} a month", rent=unit.rent))
    return ", ".join((*facts, *more))


def _when(unit: Unit, today: date, language: Language) -> str:
    day = unit.available_from
    if not day or day <= today:
        return language.say("available now")
    written = language.month_day(day) if day.year == today.year else language.dated(day)
    return language.say("available from {date}", date=written)


def _title(name: str, language: Language) -> str:
    return name if " " in name or name[:3].isalpha() else language.say("Unit {name}", name=name)


def _narrowed(vacant: list[Unit], needs: Needs, language: Language) -> tuple[list[Unit], str]:
    """Narrows need by need, and stops at the first that nothing meets, to say so."""
    fitting, described, say = vacant, "", language.say
    for words, fits in _tests(needs, vacant, language):
        described += f" {words}".rstrip()
        if any(map(fits, fitting)):
            fitting = list(filter(fits, fitting))
        elif needs.bedrooms:
            size = _size(needs.bedrooms, language)
            return fitting, say(
                "I'm sorry, we have no {size} available{needs}.", size=size, needs=described
            )
        else:
            return fitting, say("I'm sorry, we have nothing available{needs}.", needs=described)
    return fitting, ""


def _tests(
    needs: Needs, vacant: list[Unit], language: Language
) -> Iterator[tuple[str, Callable[[Unit], bool]]]:
    """What a unit's record omits rules nothing out."""
    say = language.say
    if needs.bedrooms:
        yield "", lambda unit: unit.bedrooms in (None, *needs.bedrooms)
    if needs.buildings:
        words = say("at {place}", place=language.either(sorted(needs.buildings)))
        yield words, lambda unit: unit.building in needs.buildings
    if baths := needs.bathrooms:
        words = say("with {figure} or more baths", figure=baths)
        yield words, lambda unit: (unit.bathrooms or baths) >= baths
    if needs.budget and (priced := next((unit.rent for unit in vacant if unit.rent), None)):
        most = Money.of(needs.budget, priced.currency)
        yield say("for {rent} or less", rent=most), lambda unit: (unit.rent or most) <= most
    if day := needs.move_in:
        words = say("by {date}", date=language.month_day(day))
        yield words, lambda unit: (unit.available_from or day) <= day


def _size(bedrooms: frozenset[int], language: Language) -> str:
    if len(bedrooms) > 3:
        return language.say("unit with {n} or more bedrooms", n=min(bedrooms))
    sizes = [
        language.plural("{n}-bedroom", "{n}-bedroom", n) if n else language.say("studio")
        for n in sorted(bedrooms)
    ]
    return language.either(sizes)
