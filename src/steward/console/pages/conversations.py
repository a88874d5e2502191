"""The conversations that have not ended."""

from dataclasses import dataclass

from fastapi import APIRouter, Response

from steward.console.page_context import Before, Visit
from steward.core.desk import ROUTINE
from steward.store import browsing
from steward.store.database import Row

router = APIRouter()

_TITLES = {"escalation": "Question", "routine": "Daily schedule"}


@dataclass(frozen=True, slots=True)
class Described:
    row: Row
    title: str
    about: str


@router.get("/conversations")
def conversations(visit: Visit, before: Before = None) -> Response:
    hosted, pages = visit.hosted, visit.seat.pages
    titles = {**_TITLES, **pages.matter_titles}
    # The routine is no conversation, and is of interest only when it is stuck.
    kinds = [kind.name for kind in hosted.desk.kinds]
    with visit.home.database.reading() as connection:
        page = browsing.open_matters(connection, hosted.name, hosted.mode, kinds, before)
    shown = [
        Described(
            row, titles.get(row.kind, row.kind.capitalize()), visit.names.of(pages.subject_of(row))
        )
        for row in page.rows
        if row.kind != ROUTINE or row.error
    ]
    return visit.page("conversations", section="/today", conversations=shown, page=page)
