"""Mail: search and filter, each mail's story, and retry."""

from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Path, Query, Response

from steward.console.stories import told
from steward.console.visits import LARGEST_ID, Before, Visit
from steward.golden.labels import EMERGENCY
from steward.runtime import work
from steward.store import browsing, mails
from steward.store.browsing import Result, Search

router = APIRouter()

MailId = Annotated[int, Path(ge=1, le=LARGEST_ID)]
Words = Annotated[str, Query(max_length=500)]


@router.get("/mail")
def listing(
    visit: Visit,
    q: Words = "",
    sender: Words = "",
    intent: Words = "",
    result: Result | Literal[""] = "",
    before: Before = None,
) -> Response:
    search = Search(q.strip(), sender.strip().lower(), intent, result or None)
    with visit.home.database.reading() as connection:
        page = browsing.mail(connection, visit.post.name, search, before)
    # An emergency is a label of the golden set's; a decision calls it maintenance.
    intents = {*visit.post.desk.settings.intents, *(row.intent for row in page.rows), intent}
    return visit.page(
        "mails",
        search=search,
        page=page,
        is_first=before is None,
        intents=sorted(intents - {EMERGENCY, None, ""}),
        results=list(Result),
    )


@router.get("/mail/{mail_id}")
def story(visit: Visit, mail_id: MailId) -> Response:
    return visit.page("mail", told=told(visit.home, _stored(visit, mail_id).id))


@router.post("/mail/{mail_id}/retry")
def retry(visit: Visit, mail_id: MailId) -> Response:
    outcome = work.retry(visit.home, _stored(visit, mail_id))
    return visit.go(f"/mail/{mail_id}", done=None if outcome.intent == "waiting" else "retried")


def _stored(visit: Visit, mail_id: int) -> mails.StoredMail:
    with visit.home.database.reading() as connection:
        found = mails.numbered(connection, mail_id)
    if not found or found[0].desk != visit.post.name:
        raise HTTPException(404, "This desk has no mail of that number.")
    return found[0]
