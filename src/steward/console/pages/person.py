"""The page of one person, with some facts beside a timeline."""

from fastapi import APIRouter, HTTPException, Response

from steward.console import timeline_scopes
from steward.console.page_context import Length, Visit, Words
from steward.console.timelines import USUAL_LENGTH, timeline

router = APIRouter()


@router.get("/person")
def person(visit: Visit, address: Words, length: Length = USUAL_LENGTH) -> Response:
    address = address.strip().lower()
    facts = visit.seat.pages.person(address)
    line = timeline(visit.seat, lambda trail: timeline_scopes.of_person(trail, address), length)
    is_member = address in visit.hosted.desk.settings.trusted
    if not (line.entries or any(facts.values()) or is_member):
        raise HTTPException(404, "This desk knows nobody with that address.")
    return visit.page("person", address=address, is_member=is_member, timeline=line, **facts)
