"""The conversations that have not ended."""

from dataclasses import dataclass

from fastapi import APIRouter, Response

from steward.console.page_context import Before, Visit
from steward.core import stored
from steward.core.desk import ROUTINE
from steward.desks.budget.rules.rules import Rule
from steward.store import browsing
from steward.store.database import Row

router = APIRouter()

_TITLES = {
    "page": "Page to on-call",
    "escalation": "Question",
    "sheet": "Transactions",
    "routine": "Daily schedule",
}


@dataclass(frozen=True, slots=True)
class Described:
    row: Row
    title: str
    about: str


@router.get("/conversations")
def conversations(visit: Visit, before: Before = None) -> Response:
    post = visit.post
    # The routine is no conversation, and is of interest only when it is stuck.
    kinds = [kind.name for kind in post.desk.kinds]
    with visit.home.database.reading() as connection:
        page = browsing.open_matters(connection, post.name, post.mode, kinds, before)
    shown = [
        Described(row, _TITLES.get(row.kind, row.kind.capitalize()), visit.names.of(_about(row)))
        for row in page.rows
        if row.kind != ROUTINE or row.error
    ]
    return visit.page("conversations", section="/today", conversations=shown, page=page)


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
