"""What a person changes among the units."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal, InvalidOperation

from steward.core.errors import BadInput
from steward.core.money import Money
from steward.core.wording import listed
from steward.desks.property.directory import Balance, Offer, Tenant, Unit
from steward.desks.property.files.unit_names import UnitName
from steward.desks.property.leasing.tours import Tour
from steward.desks.property.repairs.work_orders import WorkOrder
from steward.runtime import activity
from steward.runtime.commit import Commit, committing
from steward.runtime.home import Home, HostedDesk
from steward.store import records

_LONGEST_NAME = 60


def unit_typed(typed: Mapping[str, str], currency: str) -> Unit:
    """From text by the names of a unit's fields. Any but the name may be blank."""
    text = {name: " ".join(value.split()) for name, value in typed.items()}
    name, rent, day = (text.get(field, "") for field in ("name", "rent", "available_from"))
    if len(name) > _LONGEST_NAME or not (any(map(str.isalnum, name)) and name.isprintable()):
        raise BadInput(f"Give the unit a name of at most {_LONGEST_NAME} characters, like 2A.")
    amount = Money.typed(rent, currency) if rent else None
    if rent and amount is None:
        raise BadInput(f"The rent is no amount in {currency}. Write it like 1450.00.")
    try:
        available_from = date.fromisoformat(day) if day else None
    except ValueError:
        raise BadInput("Write the day from which it is on offer like 2026-04-01.") from None
    beds = _number(text.get("bedrooms", ""), "bedrooms", 99, Decimal(1))
    baths = _number(text.get("bathrooms", ""), "bathrooms", 99, Decimal("0.25"))
    feet = _number(text.get("square_feet", ""), "square feet", 99_999, Decimal(1))
    return Unit(
        name,
        bedrooms=None if beds is None else int(beds),
        bathrooms=None if baths is None else Decimal(f"{float(baths):g}"),
        square_feet=int(feet) if feet else None,
        rent=amount,
        available_from=available_from,
    )


def save(home: Home, hosted: HostedDesk, unit: Unit, by: str, was: str = "") -> None:
    """`was` names the unit that is edited."""
    with committing(home, hosted) as commit:
        before = _on_file(commit, was) if was else None
        others = [one for one in commit.view.records(Unit) if one != before]
        if before and before.name == unit.name:
            unit = replace(unit, building=before.building)
        else:
            place = UnitName.of(unit.name)
            unit = replace(unit, name=str(place), building=place.building)
            if twins := [one for one in others if UnitName.of(one.name).identity == place.identity]:
                raise BadInput(f"Unit {twins[0].name} is on file already. Edit that one.")
            if before:
                _check_unused(commit, before, "renamed")
        _store(commit, [*others, unit])
        verb = "added" if not was else "changed" if was == unit.name else f"changed {was} to"
        activity.note(commit, "units", f"{verb} unit {unit.name}", by)


def remove(home: Home, hosted: HostedDesk, name: str, by: str) -> None:
    with committing(home, hosted) as commit:
        unit = _on_file(commit, name)
        _check_unused(commit, unit, "removed")
        _store(commit, [one for one in commit.view.records(Unit) if one != unit])
        activity.note(commit, "units", f"removed unit {unit.name}", by)


def _number(text: str, what: str, most: int, step: Decimal) -> Decimal | None:
    if not text:
        return None
    try:
        if 0 <= (number := Decimal(text)) <= most and not number % step:
            return number
    except InvalidOperation:
        pass
    raise BadInput(f"Write the {what} as a number from 0 to {most:,}, in steps of {step}.")


def _on_file(commit: Commit, name: str) -> Unit:
    if (unit := commit.view.record(Unit, name.casefold())) is None:
        raise BadInput("That unit is no longer on file, so nothing has changed.")
    return unit


def _check_unused(commit: Commit, unit: Unit, verb: str) -> None:
    """The other records find a unit by its name."""
    view, key = commit.view, unit.key
    tours = (one for one in view.records(Tour, since=commit.today) if not one.is_cancelled)
    uses = {
        "a tenant": any(one.unit.casefold() == key for one in view.records(Tenant)),
        "a balance": bool((balance := view.record(Balance, key)) and balance.amount),
        "a renewal offer": bool(view.records(Offer, group=key)),
        "an open work order": any(one.is_open for one in view.records(WorkOrder, group=key)),
        "a booked tour": any(unit.name in one.units for one in tours),
    }
    if found := [use for use, applies in uses.items() if applies]:
        raise BadInput(f"Unit {unit.name} cannot be {verb} while it has {listed(found)}.")


def _store(commit: Commit, units: list[Unit]) -> None:
    records.replace_all(commit.connection, commit.hosted.name, commit.mode, Unit, units)
