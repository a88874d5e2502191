"""A property desk's policies."""

from collections.abc import Sequence

from fastapi import APIRouter, Response

from steward.console.page_context import Visit
from steward.core.errors import BadInput
from steward.desks.property.app import policies
from steward.desks.property.directory import Policy
from steward.desks.property.duplicate_policies import InForce, unsettled_repeats
from steward.desks.property.policies import in_force
from steward.desks.property.policy_teaching import Lesson
from steward.runtime import activity

router = APIRouter()


@router.get("/policies")
def listing(visit: Visit, edit: str = "", new: bool = False) -> Response:
    return _page(visit, edit, is_new=new)


@router.post("/policies")
def add(visit: Visit) -> Response:
    try:
        policies.add(visit.home, visit.hosted, _typed(visit), visit.field("beside").split("\n"))
    except policies.Repeats as repeats:
        return _page(visit, is_new=True, repeated=repeats.earlier)
    except BadInput as error:
        return _page(visit, is_new=True, error=str(error))
    return visit.go("/policies", done="taught")


@router.post("/policies/change")
def change(visit: Visit) -> Response:
    try:
        policies.change(visit.home, visit.hosted, _typed(visit))
    except BadInput as error:
        return _page(visit, visit.field("question").casefold(), error=str(error))
    return visit.go("/policies", done="taught")


@router.post("/policies/forget")
def forget(visit: Visit) -> Response:
    policies.forget(visit.home, visit.hosted, visit.field("key"), visit.person.address)
    return visit.go("/policies", done="forgotten")


@router.post("/policies/remove")
def remove(visit: Visit) -> Response:
    policies.remove(visit.home, visit.hosted, visit.field("key"), visit.person.address)
    return visit.go("/policies", done="forgotten")


@router.post("/policies/keep-both")
def keep_both(visit: Visit) -> Response:
    keys = visit.field("one"), visit.field("other")
    policies.keep_both(visit.home, visit.hosted, *keys, visit.person.address)
    return visit.go("/policies", done="saved")


def _typed(visit: Visit) -> Lesson:
    return Lesson(visit.field("question"), visit.field("answer"), visit.person.address)


def _page(
    visit: Visit,
    key: str = "",
    *,
    is_new: bool = False,
    repeated: Sequence[InForce] = (),
    error: str = "",
) -> Response:
    """What was typed comes back with its error, or with the policies that it repeats."""
    with visit.view() as view:
        found = sorted(in_force(view), key=lambda one: one.key)
        imported = {one.key for one in view.records(Policy)}
        changes = activity.latest(view, visit.home.today(), "policies")
        pairs = unsettled_repeats(view, visit.home.model)
    return visit.page(
        "policies",
        400 if error else 200,
        policies=found,
        imported=imported,
        pairs=pairs,
        chosen=next((one for one in found if one.key == key), None),
        is_new=is_new,
        repeated=repeated,
        typed=visit.field,
        changes=changes,
        error=error,
    )
