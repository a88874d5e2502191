"""Mail: search and filter, each mail's story, and retry."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Path, Response

from steward.console.mail_details import told
from steward.console.page_context import LARGEST_ID, Before, Length, Visit, Words
from steward.console.timeline_scopes import of_conversation
from steward.console.timelines import USUAL_LENGTH, timeline
from steward.golden.labels import EMERGENCY
from steward.runtime import work
from steward.store import browsing, mails
from steward.store.browsing import MailResult, Search

router = APIRouter()

MailId = Annotated[int, Path(ge=1, le=LARGEST_ID)]


def _search(
    q: Words = "", sender: Words = "", intent: Words = "", result: MailResult | Literal[""] = ""
) -> Search:
    return Search(q.strip(), sender.strip().lower(), intent, result or None)


Filters = Annotated[Search, Depends(_search)]


@router.get("/mail")
def listing(
    visit: Visit, search: Filters, before: Before = None, length: Length = USUAL_LENGTH
) -> Response:
    return _page(visit, search, before, None, length)


@router.get("/mail/{mail_id}")
def story(
    visit: Visit,
    mail_id: MailId,
    search: Filters,
    before: Before = None,
    length: Length = USUAL_LENGTH,
) -> Response:
    return _page(visit, search, before, _stored(visit, mail_id), length)


@router.post("/mail/{mail_id}/retry")
def retry(visit: Visit, mail_id: MailId) -> Response:
    outcome = work.retry(visit.home, _stored(visit, mail_id))
    return visit.go(f"/mail/{mail_id}", done=None if outcome.intent == "waiting" else "retried")


def _page(
    visit: Visit, search: Search, before: int | None, chosen: mails.StoredMail | None, length: int
) -> Response:
    """With none chosen, the first of the list is shown beside it."""
    with visit.home.database.reading() as connection:
        page = browsing.mail(connection, visit.hosted.name, search, before)
    shown = chosen or next((_stored(visit, row.id) for row in page.rows), None)
    # An emergency is a label of the golden set's; a decision calls it maintenance.
    intents = {
        *visit.hosted.desk.settings.intents,
        *(row.intent for row in page.rows),
        search.intent,
    }
    return visit.page(
        "mail",
        search=search,
        page=page,
        before=before,
        intents=sorted(intents - {EMERGENCY, None, ""}),
        results=list(MailResult),
        is_chosen=chosen is not None,
        told=shown and told(visit.home, shown.id),
        timeline=timeline(visit.seat, partial(of_conversation, mail=shown), length)
        if shown
        else None,
    )


def _stored(visit: Visit, mail_id: int) -> mails.StoredMail:
    with visit.home.database.reading() as connection:
        found = mails.numbered(connection, mail_id)
    if not found or found[0].desk != visit.hosted.name:
        raise HTTPException(404, "This desk has no mail of that number.")
    return found[0]
