"""One request, at one desk."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, HTTPException, Query, Request, Response
from fastapi.responses import RedirectResponse

from steward.console import navigation
from steward.console.members import Member
from steward.console.names import ADMINISTRATOR, Names
from steward.console.rendering import render
from steward.console.site import Seat
from steward.console.uploads import Upload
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
class Person:
    """Who is signed in. What they do is stored under `address`, and shown under `name`."""

    address: str
    """For the administrator, who came in by `steward console`, it is the desk's own."""
    name: str


class Visiting:
    def __init__(self, request: Request, desk: str = "") -> None:
        self._request = request
        self._member: Member = request.state.member
        self.desk = desk or next(iter(self._member.seats))
        if self.desk not in self._member.seats:
            raise HTTPException(404, "There is no desk of that name.")
        self.seat: Seat = self._member.seats[self.desk]
        self.home, self.post = self.seat.home, self.seat.post
        self.names = Names(self.seat)

    @property
    def person(self) -> Person:
        if address := self._member.address:
            return Person(address, self.names.of(address))
        return Person(self.post.desk.settings.address, ADMINISTRATOR)

    def field(self, name: str) -> str:
        """Of the form that was sent."""
        form: dict[str, str] = self._request.state.form
        return form.get(name, "")

    @property
    def upload(self) -> Upload | None:
        """The file of the form that was sent."""
        upload: Upload | None = getattr(self._request.state, "upload", None)
        return upload

    def only_at(self, kind: str) -> None:
        if self.seat.kind != kind:
            raise HTTPException(404, f"Only a {kind} desk has this page.")

    @contextmanager
    def view(self) -> Iterator[StoreView]:
        with self.home.database.reading() as connection:
            yield StoreView(connection, self.post.name, self.post.mode, self.post.desk.kinds)

    def url(self, path: str, **query: object) -> str:
        given = {name: value for name, value in query.items() if value}
        return f"{path}?{urlencode({'desk': self.desk} | given, errors='replace')}"

    def go(self, path: str, **query: object) -> Response:
        return RedirectResponse(self.url(path, **query), 303)

    def page(self, template: str, status: int = 200, /, **values: Any) -> Response:
        with self.home.database.reading() as connection:
            pause = pauses.current(connection, self.post.name)
            counts = navigation.counts_at(connection, self.seat)
        section = f"/{self._request.scope['path'].split('/')[1]}"
        return render(
            template,
            status,
            seats=self._member.seats,
            seat=self.seat,
            desk=self.desk,
            name=self.post.name,
            is_shadow=self.post.mode == "shadow",
            pause=pause,
            now=self.home.local_now(),
            url=self.url,
            person=self.person,
            name_of=self.names.of,
            navigation=navigation.links_at(self.seat),
            at_every_desk=navigation.AT_EVERY_DESK,
            counts=counts,
            emergencies=0,
            form_key=self._request.state.form_key,
            done=_DONE.get(self._request.query_params.get("done", "")),
            **{"error": None, "section": section} | values,
        )


Visit = Annotated[Visiting, Depends()]
Before = Annotated[int | None, Query(ge=1, le=LARGEST_ID)]
