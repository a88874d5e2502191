"""What the console asks of a desk.

A page is filled from the desk's own `app/templates` if that has a template of the name. Such a
template may extend the console's, as `person.html` and `search.html` invite it to.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from steward.console import timeline_scopes
from steward.console.timeline_scopes import Scope
from steward.core.matters import View
from steward.core.queue.items import QueueItem
from steward.core.records import Record
from steward.runtime.home import HostedDesk
from steward.store.database import Connection, Row
from steward.store.timelines import Trail

if TYPE_CHECKING:  # The service imports this module, and loads no web library until it must.
    from fastapi import APIRouter

STRANGER = "robin@elsewhere.example"
MOST_FOUND = 8


@dataclass(frozen=True, slots=True)
class NavLink:
    path: str
    label: str
    icon: str
    """One of those in icons.html."""
    key: str = ""
    """Pressed after `g`, it goes there."""
    counts: tuple[type[Record], Sequence[str]] | None = None
    """A kind of record and some statuses. The number of those records stands beside the link."""


@dataclass(frozen=True, slots=True)
class SearchResults:
    """What a desk's records hold for a search."""

    words: Sequence[str]
    """The words that are left to look for in names and mail."""
    people: Mapping[str, str] = field(default_factory=dict)
    """Addresses, each with who it is to the desk."""
    values: Mapping[str, Any] = field(default_factory=dict)
    """For the desk's `search.html`."""


class DeskPages:
    """A subclass gives its `routers` and `links`, and overrides what else it needs."""

    routers: "Sequence[APIRouter]" = ()
    """Their pages answer only at desks of this kind. No other desk may use their paths."""
    links: Sequence[NavLink] = ()
    team = "Team"
    """What the people who give it orders are called together."""
    member = "Team"
    """What one of them is called in a list."""
    in_review = "Replies wait for approval."
    """What review means, if the desk has no lanes."""
    matter_titles: ClassVar[Mapping[str, str]] = {}
    """For its kinds of matter whose names would not do as titles."""
    intent_titles: ClassVar[Mapping[str, str]] = {}
    """The same for its intents. On the grading page, a title's first letter is its key."""

    def __init__(self, hosted: HostedDesk) -> None:
        self.hosted = hosted

    def names_of(self, address: str, view: View) -> Iterable[str]:
        """What the settings and the records call this address, the best name first."""
        return ()

    def sample_senders(self) -> dict[str, str]:
        """Whom a trial mail can be written as, each with who that is to the desk."""
        return dict.fromkeys(self.hosted.desk.settings.trusted, self.team) | {STRANGER: "Stranger"}

    def person(self, address: str) -> dict[str, Any]:
        """Values for its `person.html`. If all are empty, the records do not know the address."""
        return {}

    def search(self, words: Sequence[str]) -> SearchResults:
        return SearchResults(words)

    def today(self, connection: Connection) -> dict[str, Any]:
        """Values for its `today.html`."""
        return {}

    def troubles(self) -> Iterable[str]:
        """Sentences for the list of health checks, one for each that fails."""
        return ()

    def subject_of(self, matter: Row) -> str:
        """What an open matter is about, for the list of conversations."""
        state = matter.state["data"]
        if referral := state.get("referral") or state.get("report"):
            return f"{referral['name']}: {referral['question']}"
        question = (state.get("proposal") or {}).get("data", {}).get("question")
        return str(question or matter.topic or "")

    def scope_of(self, trail: Trail, item: QueueItem) -> Scope:
        """What belongs on the timeline beside an item of the queue."""
        return timeline_scopes.of_item(trail, item)
