"""Open matters: the conversations that have not ended."""

import re
from dataclasses import dataclass

from fastapi import APIRouter, Response

from steward.console.visits import Before, Visit
from steward.core import stored
from steward.core.desk import ROUTINE
from steward.desks.budget.rules.rules import Rule
from steward.store import browsing
from steward.store.database import Row

router = APIRouter()

FOR_A_PERSON = {
    "page": "On-call is being paged",
    "escalation": "A question for the team",
    "policy": "A policy to agree to",
    "rule": "A rule to agree to",
    "fix": "A fix for an envelope",
}
_OTHERS = {"repair": "A repair", "receipt": "A receipt without its charge", "answer": "An answer"}


@dataclass(frozen=True, slots=True)
class Described:
    row: Row
    title: str
    about: str
    state: str


@router.get("/matters")
def matters(visit: Visit, before: Before = None) -> Response:
    post = visit.post
    # The routine is no conversation, and is of interest only when it is stuck.
    kinds = [kind.name for kind in post.desk.kinds]
    with visit.home.database.reading() as connection:
        page = browsing.open_matters(connection, post.name, post.mode, kinds, before)
    shown = [described(row) for row in page.rows if row.kind != ROUTINE or row.error]
    return visit.page("matters", matters=shown, page=page)


def described(row: Row) -> Described:
    title = (FOR_A_PERSON | _OTHERS).get(row.kind, row.kind.capitalize())
    state = re.sub(r"(?<!^)(?=[A-Z])", " ", row.state["type"]).capitalize()
    return Described(row, title, _about(row), state)


def _about(row: Row) -> str:
    state = row.state["data"]
    if referral := state.get("referral") or state.get("report"):
        return f"{referral['name']}: {referral['question']}"
    if proposal := state.get("proposal"):
        if proposal["type"] == Rule.__name__:
            return f"File all {stored.load(proposal, [Rule])}"
        if question := proposal["data"].get("question"):
            return str(question)
    topic = str(row.topic or "")
    return "" if topic.startswith("undo:") else topic.removeprefix("envelope:")
