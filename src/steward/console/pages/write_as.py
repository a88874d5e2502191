"""On a sample desk only: write as one of its people, and answer what Steward sends."""

import re

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import RedirectResponse

from steward.console.page_context import Visit
from steward.console.sandbox import Sandbox
from steward.core.errors import BadInput
from steward.demo.stage import InboxMail
from steward.mail.compose import header_text

router = APIRouter()

_APPROVAL = re.compile(r"^APPLY ([A-Z]) \w+(\nALLOW: .+)*$", re.MULTILINE)


@router.get("/write")
def conversation(visit: Visit) -> Response:
    sandbox, people = _sandbox(visit), visit.seat.pages.sample_senders()
    return visit.page(
        "write",
        entries=sandbox.conversation(),
        people=people,
        sender=sandbox.sender or next(iter(people)),
        ideas=sandbox.ideas,
        answers_to=_answers_to,
    )


@router.post("/write")
def write(visit: Visit) -> Response:
    sandbox, sender = _sandbox(visit), visit.field("sender")
    entries = sandbox.conversation()
    ours = {str(n): one for n, one in enumerate(entries) if isinstance(one, InboxMail)}
    answering = ours.get(visit.field("answering"))
    if sender not in (*visit.seat.pages.sample_senders(), *(answering.to if answering else ())):
        raise BadInput("Choose one of this sample desk's people to write as.")
    text = visit.field("ready") or visit.field("text")
    sandbox.write(sender, header_text(visit.field("subject")), text, answering)
    return _show_from(visit, len(entries))


@router.post("/write/tomorrow")
def pass_a_day(visit: Visit) -> Response:
    sandbox = _sandbox(visit)
    seen = len(sandbox.conversation())
    sandbox.pass_a_day()
    return _show_from(visit, seen)


def _answers_to(mail: InboxMail) -> dict[str, str]:
    """The exact replies that a mail of Steward's offers, by the label of each one's button."""
    found = {
        f"Approve option {one[1]}" + " with its ALLOW line" * bool(one[2]): one[0]
        for one in _APPROVAL.finditer(mail.text)
    }
    is_a_read_back = {"YES", "NO"} <= set(re.findall(r"\w+", mail.text))
    return found | ({"Say yes": "YES", "Say no": "NO"} if is_a_read_back else {})


def _show_from(visit: Visit, number: int) -> Response:
    return RedirectResponse(f"{visit.url('/write')}#entry-{number}", 303)


def _sandbox(visit: Visit) -> Sandbox:
    if visit.seat.sandbox is None:
        raise HTTPException(404, "Only the demo's desks take mail from this page.")
    return visit.seat.sandbox
