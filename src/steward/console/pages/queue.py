"""The queue: all that needs a person, as a list beside one item and its actions."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Path, Query, Response

from steward.console.page_context import LARGEST_ID, Length, PageContext, Visit, Words
from steward.console.timelines import USUAL_LENGTH, timeline
from steward.core.drafts import Closed, DraftEnding, Waiting
from steward.core.drafts.edits import real_edits
from steward.core.errors import BadInput
from steward.core.matters import State
from steward.runtime import queue, review
from steward.runtime.queue import ItemType, QueueItem, Verb

router = APIRouter()

Count = Annotated[int, Query(ge=0, le=1_000_000)]

_WITH_CHOICES = (Verb.APPROVE, Verb.VENDOR, Verb.URGENCY, Verb.ASSIGN)
_GONE = "That has been dealt with already."


@dataclass(frozen=True, slots=True)
class QueuePosition:
    """Where in the queue a person is. Each form carries it, so that they come back to it."""

    show: ItemType | Literal["", "mine", "snoozed"] = ""
    offset: Count = 0
    item: Words = ""
    at: Count = 0
    """The row to show if `item` is not there, which is the one that has moved up in its place."""

    @property
    def of_list(self) -> dict[str, object]:
        return {"show": self.show, "offset": self.offset}


Here = Annotated[QueuePosition, Depends()]


@router.get("/")
def show(visit: Visit, place: Here, open: Words = "", length: Length = USUAL_LENGTH) -> Response:
    """`open` names an action whose field or menu has the focus."""
    return _page(visit, place, length=length, opened=open)


@router.get("/queue/count")
def count(visit: Visit) -> dict[str, int]:
    """An open page asks now and then, and says so when there is news."""
    counts = visit.queue_counts()
    return {"total": counts.total, "emergencies": counts.by_sort[ItemType.EMERGENCY]}


@router.post("/queue")
def act(visit: Visit, place: Here) -> Response:
    home, hosted, item_id, value = visit.home, visit.hosted, visit.field("id"), visit.field("value")
    try:
        verb = Verb(visit.field("verb"))
    except ValueError:
        raise BadInput("Choose one of the item's actions.") from None
    if verb is Verb.ANSWER and queue.find(home, hosted, item_id) is None:
        visit.say(_GONE, unsent=[value])
        return _back(visit, place)
    try:
        visit.say(queue.act(home, hosted, item_id, verb, visit.actor, value))
    except BadInput as error:
        return _page(visit, place, item_id, error=str(error))
    return _back(visit, place, place.item if verb is not Verb.SNOOZE else "")


@router.post("/queue/drafts/{draft_id}")
def settle(
    visit: Visit, place: Here, draft_id: Annotated[int, Path(ge=1, le=LARGEST_ID)]
) -> Response:
    """A row's buttons send no texts, and the detail sends them all."""
    home, hosted, by = visit.home, visit.hosted, visit.actor
    texts = {int(at): visit.field(f"text-{at}") for at in _places(visit.field("texts"))}
    draft = _draft(visit, draft_id)
    try:
        if visit.field("verb") == Verb.REJECT:
            visit.say(
                review.reject(home, hosted, draft_id, by, visit.field("was") or None).sentence
            )
            return _back(visit, place)
        if visit.field("verb") != Verb.APPROVE:
            raise BadInput("Approve the draft, or reject it.")
        edits = real_edits(draft, texts) if draft else texts
        settled = review.approve(home, hosted, draft_id, by, edits)
    except BadInput as error:
        return _page(visit, place, f"draft-{draft_id}", error=str(error))
    after = _state(visit, draft_id)
    is_unsent = draft is None or (isinstance(after, Closed) and after.how is DraftEnding.OUTDATED)
    visit.say(settled.sentence, unsent=list(edits.values()) if is_unsent else None)
    return _back(visit, place, f"draft-{settled.new_id}" if settled.new_id else "")


def _places(listed: str) -> Iterator[str]:
    return (one for one in listed.split() if one.isdecimal() and len(one) < 4)


def _back(visit: PageContext, place: QueuePosition, item: str = "") -> Response:
    return visit.go("/", **place.of_list, item=item, at=place.at)


def _state(visit: PageContext, matter_id: int | None) -> State | None:
    with visit.view() as view:
        matter = view.matter(matter_id)
    return matter.state if matter else None


def _draft(visit: PageContext, matter_id: int | None) -> Waiting | None:
    state = _state(visit, matter_id)
    return state if isinstance(state, Waiting) else None


def _page(
    visit: PageContext,
    place: QueuePosition,
    item_id: str = "",
    *,
    error: str = "",
    length: int = USUAL_LENGTH,
    opened: str = "",
) -> Response:
    """With an error, what was typed comes back."""
    listing = _listing(visit, place, place.offset)
    if not listing.items and place.offset:
        place = QueuePosition(place.show, 0, place.item)
        listing = _listing(visit, place, 0)
    rows, wanted = list(listing.items), item_id or place.item
    chosen = next((one for one in rows if one.id == wanted), None)
    if wanted and chosen is None:
        chosen = queue.find(visit.home, visit.hosted, wanted)
        if chosen is None and not visit.has_said:
            visit.say(_GONE)
    shown = chosen or (rows[min(place.at, len(rows) - 1)] if rows else None)
    return visit.page(
        "queue",
        400 if error else 200,
        section="/",
        shows_emergencies=not (place.show or place.offset),
        hides_the_list=chosen is not None and chosen.sort is not ItemType.EMERGENCY,
        error=error,
        place=place,
        actor=visit.actor,
        listing=listing,
        page_size=queue.PAGE,
        away=queue.away(visit.home, visit.hosted),
        is_chosen=chosen is not None,
        item=shown,
        at=rows.index(shown) if shown in rows else place.at,
        opened=opened,
        typed=visit.field,
        snoozes=_snoozes(visit.home.today()),
        **(_detail(visit, shown, length) if shown else {}),
    )


def _listing(visit: PageContext, place: QueuePosition, offset: int) -> queue.QueuePage:
    return queue.listing(
        visit.home,
        visit.hosted,
        sort=place.show if isinstance(place.show, ItemType) else None,
        assigned_to=visit.actor if place.show == "mine" else None,
        snoozed=place.show == "snoozed",
        offset=offset,
        among=visit.queue_items(),
    )


def _detail(visit: PageContext, item: QueueItem, length: int) -> dict[str, Any]:
    return {
        "draft": _draft(visit, item.matter_id),
        "choices": {
            verb: queue.choices(visit.home, visit.hosted, item, verb)
            for verb in _WITH_CHOICES
            if verb in item.actions
        },
        "timeline": timeline(visit.seat, partial(visit.seat.pages.scope_of, item=item), length),
    }


def _snoozes(today: date) -> dict[str, date]:
    return {
        "Tomorrow": today + timedelta(days=1),
        "In three days": today + timedelta(days=3),
        "Next Monday": today + timedelta(days=7 - today.weekday()),
    }
