"""One request, at one desk."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, HTTPException, Query, Request, Response
from fastapi.responses import RedirectResponse

from steward.console import navigation
from steward.console.display_names import ADMINISTRATOR, DisplayNames
from steward.console.members import Member
from steward.console.queue_cache import Queues
from steward.console.rendering import render
from steward.console.sign_in_tokens import SESSION_SECONDS
from steward.console.site import Seat
from steward.console.timelines import LONGEST
from steward.console.uploads import Upload
from steward.core.drafts.lanes import mode_of
from steward.core.errors import BadInput
from steward.core.settings import Mode
from steward.runtime.queue import Counts, QueueItem, counted
from steward.store import pauses
from steward.store.view import StoreView

LARGEST_ID = 2**62

# A link names one of these, so no link can put words of its own on a page.
_DONE = {
    "resumed": "The desk is at work again.",
    "revoked": "The rule has ended. Steward will ask again from now on.",
    "taught": "The policy is saved.",
    "forgotten": "That answer is no longer given.",
    "saved": "Your change is saved.",
    "removed": "It is removed.",
    "imported": "The file is imported.",
    "retried": "It was judged again.",
    "graded": "Your verdict is saved.",
}


@dataclass(frozen=True, slots=True)
class SignedInUser:
    """Who is signed in. What they do is stored under `address`, and shown under `name`."""

    address: str
    name: str


@dataclass(frozen=True, slots=True)
class Said:
    """What came of an action, for the page that follows it."""

    text: str
    unsent: Sequence[str] | None = None
    """Set if the action did not go through, with any words that the person had typed."""


class PageContext:
    def __init__(self, request: Request, desk: str = "") -> None:
        self._request = request
        self._member: Member = request.state.member
        self.desk = desk or next(iter(self._member.seats))
        if self.desk not in self._member.seats:
            raise HTTPException(404, "There is no desk of that name.")
        self.seat: Seat = self._member.seats[self.desk]
        self.home, self.hosted = self.seat.home, self.seat.hosted
        self.names = DisplayNames(self.seat)

    @property
    def person(self) -> SignedInUser:
        """The administrator has the desk's own address, until they choose to act as a member."""
        settings, address = self.hosted.desk.settings, self._member.address
        if address is None:
            mark, chosen = self._request.state.passes.mark, self._request.cookies.get(self._acting)
            address = next((one for one in settings.trusted if mark(one) == chosen), None)
        if address is None or address == settings.address:
            return SignedInUser(settings.address, ADMINISTRATOR)
        return SignedInUser(address, self.names.of(address))

    @property
    def actor(self) -> str:
        """Whose word counts in the queue. Only a trusted person can approve, so an administrator
        who is none stands for the first operator, and the page says so.
        """
        settings, address = self.hosted.desk.settings, self.person.address
        return address if address in settings.trusted else settings.operators[0]

    def act_as(self, address: str, response: Response) -> None:
        settings = self.hosted.desk.settings
        if self._member.address or address not in (settings.address, *settings.trusted):
            raise BadInput("Only the administrator can act as somebody else, and only as a member.")
        mark = self._request.state.passes.mark(address)
        response.set_cookie(self._acting, mark, SESSION_SECONDS, httponly=True, samesite="lax")

    @property
    def _acting(self) -> str:
        return f"steward-as-{self._request.state.passes.mark(self.desk)}"

    def say(self, text: str, unsent: Sequence[str] | None = None) -> None:
        """The next page that this session gets shows it, once."""
        self._request.app.state.said[self._request.state.session.number] = Said(text, unsent)

    @property
    def has_said(self) -> bool:
        return self._request.state.session.number in self._request.app.state.said

    def queue_items(self, desk: str = "") -> Sequence[QueueItem]:
        queues: Queues = self._request.app.state.queues
        return queues.of(desk or self.desk, self._member.seats[desk or self.desk])

    def queue_counts(self, desk: str = "") -> Counts:
        return counted(self.queue_items(desk))

    def field(self, name: str) -> str:
        """Of the form that was sent."""
        form: dict[str, str] = self._request.state.form
        return form.get(name, "")

    @property
    def upload(self) -> Upload | None:
        """The file of the form that was sent."""
        upload: Upload | None = getattr(self._request.state, "upload", None)
        return upload

    def view(self) -> AbstractContextManager[StoreView]:
        return self.seat.hosted.records.view()

    def _lanes_in_review(self) -> list[str]:
        """The team may have agreed to other modes than those of the settings."""
        settings = self.hosted.desk.settings
        with self.view() as view:
            lanes = settings.lane_names
            return [one for one in lanes if mode_of(one, settings, view) is Mode.REVIEW]

    def url(self, path: str, /, **query: object) -> str:
        given = {name: value for name, value in query.items() if value}
        return f"{path}?{urlencode({'desk': self.desk} | given, errors='replace')}"

    def here(self, /, **query: object) -> str:
        """This page's own address, with some of its query changed."""
        return self.url(self._request.scope["path"], **{**self._request.query_params, **query})

    def go(self, path: str, **query: object) -> Response:
        return RedirectResponse(self.url(path, **query), 303)

    def page(self, template: str, status: int = 200, /, **values: Any) -> Response:
        with self.home.database.reading() as connection:
            pause = pauses.current(connection, self.hosted.name)
            counts = navigation.counts_at(connection, self.seat)
        section = f"/{self._request.scope['path'].split('/')[1]}"
        said = self._request.app.state.said.pop(self._request.state.session.number, None)
        done = _DONE.get(self._request.query_params.get("done", ""))
        return render(
            template,
            status,
            self.seat.kind,
            seats=self._member.seats,
            seat=self.seat,
            desk=self.desk,
            name=self.hosted.name,
            is_shadow=self.hosted.mode == "shadow",
            in_review=[] if self.hosted.mode is Mode.SHADOW else self._lanes_in_review(),
            pause=pause,
            now=self.home.local_now(),
            url=self.url,
            here=self.here,
            person=self.person,
            name_of=self.names.of,
            navigation=navigation.links_at(self.seat),
            at_every_desk=navigation.AT_EVERY_DESK,
            counts=counts,
            queued=self.queue_counts(),
            queued_at=self.queue_counts,
            is_administrator=self._member.address is None,
            form_key=self._request.state.form_key,
            said=said or (Said(done) if done else None),
            **{"error": None, "section": section} | values,
        )


Visit = Annotated[PageContext, Depends()]
Words = Annotated[str, Query(max_length=500)]
Length = Annotated[int, Query(ge=1, le=LONGEST)]
"""Of a timeline."""
Before = Annotated[int | None, Query(ge=1, le=LARGEST_ID)]
