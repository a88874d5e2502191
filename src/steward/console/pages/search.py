"""One search over people, mail and the desk's records."""

from fastapi import APIRouter, Response

from steward.console.desk_pages import MOST_FOUND, SearchResults
from steward.console.page_context import PageContext, Visit, Words
from steward.store import browsing
from steward.store.browsing import Search

router = APIRouter()


@router.get("/search")
def search(visit: Visit, q: Words = "") -> Response:
    if not q.split():
        return visit.page("search", q="")
    found = visit.seat.pages.search(q.replace("#", " ").split() or q.split())
    with visit.home.database.reading() as connection:
        wanted = Search(" ".join(found.words))
        mail = browsing.mail(connection, visit.hosted.name, wanted, most=MOST_FOUND)
    people = list(_people(visit, found, mail).items())[:MOST_FOUND]
    is_found = bool(people or mail.rows) or any(found.values.values())
    return visit.page(
        "search", q=q.strip(), people=people, mail=mail, is_found=is_found, **found.values
    )


def _people(
    visit: PageContext, in_records: SearchResults, mail: browsing.ResultPage
) -> dict[str, str]:
    """Addresses, each with who it is to the desk."""
    found, member = dict(in_records.people), visit.seat.pages.member
    others = dict.fromkeys((row.sender for row in mail.rows if row.sender), "")
    for address, role in (
        others | dict.fromkeys(visit.hosted.desk.settings.trusted, member)
    ).items():
        known_as = f"{visit.names.of(address)} {address}".casefold()
        if all(word.casefold() in known_as for word in in_records.words):
            found.setdefault(address, role)
    return {address: role for address, role in found.items() if address}
