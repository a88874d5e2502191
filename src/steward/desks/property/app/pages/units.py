"""A property desk's units."""

import re
from typing import Annotated

from fastapi import APIRouter, Query, Response

from steward.console.page_context import Visit
from steward.core.errors import BadInput
from steward.desks.property.app import units
from steward.desks.property.directory import Tenant, Unit
from steward.desks.property.settings import PropertySettings
from steward.runtime import activity

router = APIRouter()

_FIELDS = ("name", "bedrooms", "bathrooms", "square_feet", "rent", "available_from")
_PAGE = 200


@router.get("/units")
def listing(
    visit: Visit, edit: str = "", new: bool = False, skip: Annotated[int, Query(ge=0)] = 0
) -> Response:
    return _page(visit, edit, is_new=new, skip=skip)


@router.post("/units")
def save(visit: Visit) -> Response:
    settings, was = visit.hosted.desk.settings, visit.field("was")
    assert isinstance(settings, PropertySettings)
    try:
        unit = units.unit_typed({name: visit.field(name) for name in _FIELDS}, settings.currency)
        units.save(visit.home, visit.hosted, unit, visit.person.address, was)
    except BadInput as error:
        return _page(visit, was, is_new=not was, error=str(error))
    return visit.go("/units", done="saved")


@router.post("/units/remove")
def remove(visit: Visit) -> Response:
    try:
        units.remove(visit.home, visit.hosted, visit.field("was"), visit.person.address)
    except BadInput as error:
        return _page(visit, visit.field("was"), error=str(error))
    return visit.go("/units", done="removed")


def _page(
    visit: Visit, name: str, *, is_new: bool = False, skip: int = 0, error: str = ""
) -> Response:
    today, tenants = visit.home.today(), dict[str, list[str]]()
    with visit.view() as view:
        found = sorted(view.records(Unit), key=_in_natural_order)
        for tenant in view.records(Tenant):
            if tenant.gone_from is None or tenant.gone_from > today:
                tenants.setdefault(tenant.unit.casefold(), []).append(tenant.name)
        changes = activity.latest(view, today, "units")
    chosen = next((one for one in found if one.key == name.casefold()), None)
    skip = found.index(chosen) // _PAGE * _PAGE if chosen else skip
    return visit.page(
        "units",
        400 if error else 200,
        units=found[skip : skip + _PAGE],
        total=len(found),
        on_offer=sum(one.available_from is not None for one in found),
        next_skip=skip + _PAGE if len(found) > skip + _PAGE else None,
        tenants=tenants,
        chosen=chosen,
        is_new=is_new,
        typed=visit.field,
        changes=changes,
        error=error,
    )


def _in_natural_order(unit: Unit) -> str:
    """So that 9 comes before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), unit.key)
