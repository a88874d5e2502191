"""The true answer to what is on offer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice

from steward.core.dates import date_words
from steward.core.money import Money
from steward.desks.property.directory import Unit
from steward.desks.property.leasing.needs import Needs
from steward.mail.document import Block, bullets, paragraph

MOST_LISTED = 8
_NARROW = "Tell me your size, budget or move-in date and I'll narrow it down."


@dataclass(frozen=True, slots=True)
class Listing:
    units: tuple[Unit, ...]
    blocks: tuple[Block, ...]
    is_as_asked: bool = False


def on_offer(units: Sequence[Unit]) -> list[Unit]:
    """Cheapest first."""
    offered = (unit for unit in units if unit.available_from)
    return sorted(offered, key=lambda unit: (not unit.rent, unit.rent or 0, unit.name))


def listing(units: Sequence[Unit], needs: Needs, today: date) -> Listing:
    vacant = on_offer(units)
    if not vacant:
        return Listing((), (paragraph("I'm sorry, we have nothing available at the moment."),))
    named = [unit for unit in vacant if unit.name in needs.units]
    # The same words for a let unit and an unknown one, so that nobody learns who lives where.
    gone = [name for name in needs.units if name not in {unit.name for unit in named}]
    lacking = ""
    if gone:
        lacking = f"{' and '.join(map(_title, gone))} {'are' if gone[1:] else 'is'} not available."
    shown = named
    if not named:
        shown, unmet = _narrowed(vacant, needs)
        lacking = f"{lacking} {unmet}".strip()
    if shown[1:]:
        opening = f"{lacking} Here is what we do have:" if lacking else "These are available:"
        items = (f"{_title(one.name)}: {_facts(one, _when(one, today))}" for one in shown)
        blocks = [paragraph(opening), bullets(*islice(items, MOST_LISTED))]
    else:
        (unit,) = shown
        offer = f"{_title(unit.name)} is {_when(unit, today)}"
        blocks = [paragraph(f"{lacking} {': '.join(filter(None, (offer, _facts(unit))))}.")]
    if more := len(shown[MOST_LISTED:]):
        blocks.append(paragraph(f"There {'is' if more == 1 else 'are'} {more} more. {_NARROW}"))
    return Listing(tuple(shown[:MOST_LISTED]), tuple(blocks), not lacking)


def _facts(unit: Unit, *more: str) -> str:
    facts = []
    if unit.bedrooms is not None:
        plural = "s" if unit.bedrooms > 1 else ""
        facts.append(f"{unit.bedrooms} bedroom{plural}" if unit.bedrooms else "studio")
    if unit.bathrooms:
        facts.append(f"{unit.bathrooms.normalize():f} bath{'s' if unit.bathrooms > 1 else ''}")
    if unit.square_feet:
        facts.append(f"{unit.square_feet:,} sq ft")
    if unit.rent:
        facts.append(f"{unit.rent} a month")
    return ", ".join((*facts, *more))


def _when(unit: Unit, today: date) -> str:
    if not unit.available_from or unit.available_from <= today:
        return "available now"
    year = f", {unit.available_from.year}" if unit.available_from.year != today.year else ""
    return f"available from {date_words(unit.available_from)}{year}"


def _title(name: str) -> str:
    return name if " " in name or name[:3].isalpha() else f"Unit {name}"


def _narrowed(vacant: list[Unit], needs: Needs) -> tuple[list[Unit], str]:
    """Narrows need by need, and stops at the first that nothing meets, to say so."""
    fitting, described = vacant, ""
    kind = f"no {_size(needs.bedrooms)}" if needs.bedrooms else "nothing"
    for words, fits in _tests(needs, vacant):
        described += words
        if not any(map(fits, fitting)):
            return fitting, f"I'm sorry, we have {kind} available{described}."
        fitting = list(filter(fits, fitting))
    return fitting, ""


def _tests(needs: Needs, vacant: list[Unit]) -> Iterator[tuple[str, Callable[[Unit], bool]]]:
    """What a unit's record omits rules nothing out."""
    if needs.bedrooms:
        yield "", lambda unit: unit.bedrooms in (None, *needs.bedrooms)
    if needs.buildings:
        place = " or ".join(sorted(needs.buildings))
        yield f" at {place}", lambda unit: unit.building in needs.buildings
    if baths := needs.bathrooms:
        yield f" with {baths} or more baths", lambda unit: (unit.bathrooms or baths) >= baths
    if needs.budget and (priced := next((unit.rent for unit in vacant if unit.rent), None)):
        most = Money.of(needs.budget, priced.currency)
        yield f" for {most} or less", lambda unit: (unit.rent or most) <= most
    if day := needs.move_in:
        yield f" by {date_words(day)}", lambda unit: (unit.available_from or day) <= day


def _size(bedrooms: frozenset[int]) -> str:
    if len(bedrooms) > 3:
        return f"unit with {min(bedrooms)} or more bedrooms"
    return " or ".join(f"{count}-bedroom" if count else "studio" for count in sorted(bedrooms))
