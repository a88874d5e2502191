"""On a sample desk only: write as one of its people, and answer what Steward sends."""

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import RedirectResponse

from steward.console.people import people_of
from steward.console.sandbox import Sandbox
from steward.console.visits import Visit
from steward.core.errors import BadInput
from steward.demo.stage import Delivered
from steward.mail.compose import header_text

router = APIRouter()


@router.get("/write")
def conversation(visit: Visit) -> Response:
    return visit.page("write", entries=_sandbox(visit).conversation(), people=people_of(visit.seat))


@router.post("/write")
def write(visit: Visit) -> Response:
    sandbox, sender = _sandbox(visit), visit.field("sender")
    entries = sandbox.conversation()
    ours = {str(n): one for n, one in enumerate(entries) if isinstance(one, Delivered)}
    answering = ours.get(visit.field("answering"))
    if sender not in (*people_of(visit.seat), *(answering.to if answering else ())):
        raise BadInput("Choose one of this sample desk's people to write as.")
    sandbox.write(sender, header_text(visit.field("subject")), visit.field("text"), answering)
    return _show_from(visit, len(entries))


@router.post("/write/tomorrow")
def pass_a_day(visit: Visit) -> Response:
    sandbox = _sandbox(visit)
    seen = len(sandbox.conversation())
    sandbox.pass_a_day()
    return _show_from(visit, seen)


def _show_from(visit: Visit, number: int) -> Response:
    return RedirectResponse(f"{visit.url('/write')}#entry-{number}", 303)


def _sandbox(visit: Visit) -> Sandbox:
    if visit.seat.sandbox is None:
        raise HTTPException(404, "Only the demo's desks take mail from this page.")
    return visit.seat.sandbox
