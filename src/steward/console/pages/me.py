"""The page of whoever is signed in: being away, and whom the administrator acts as."""

from fastapi import APIRouter, Response

from steward.console.page_context import PageContext, Visit
from steward.core.errors import BadInput
from steward.runtime import queue

router = APIRouter()


@router.get("/me")
def show(visit: Visit) -> Response:
    return _page(visit)


@router.post("/me/away")
def go_away(visit: Visit) -> Response:
    until, stand_in = visit.field("until"), visit.field("stand_in")
    try:
        visit.say(queue.go_away(visit.home, visit.hosted, visit.person.address, until, stand_in))
    except BadInput as error:
        return _page(visit, str(error))
    return visit.go("/me")


@router.post("/me/back")
def come_back(visit: Visit) -> Response:
    visit.say(queue.come_back(visit.home, visit.hosted, visit.person.address))
    return visit.go("/me")


@router.post("/me/as")
def act_as(visit: Visit) -> Response:
    visit.act_as(visit.field("address"), response := visit.go("/me"))
    return response


def _page(visit: PageContext, error: str = "") -> Response:
    return visit.page(
        "me",
        400 if error else 200,
        error=error,
        typed=visit.field,
        team=list(queue.team(visit.home, visit.hosted)),
        away=queue.away(visit.home, visit.hosted),
    )
