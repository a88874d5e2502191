"""What people are called on a page."""

from collections.abc import Iterator

from steward.console.site import Seat
from steward.mail.identity import headers_of
from steward.store import browsing
from steward.store.database import Connection
from steward.store.timelines import Trail

ADMINISTRATOR = "Administrator"

_LONGEST = 80
_MAILS_SEARCHED = 3


class DisplayNames:
    """It keeps what it has looked up, so it serves one request only."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._known: dict[str, str] = {}

    def of(self, address: str | None) -> str:
        """The settings and the records come before what somebody's own mail calls them."""
        if not address or "@" not in address or " " in address:
            return address or ""
        if address not in self._known:
            with self._seat.home.database.reading() as connection:
                found = next(filter(None, self._candidates(connection, address)), address)
            self._known[address] = found[:_LONGEST]
        return self._known[address]

    def _candidates(self, connection: Connection, address: str) -> Iterator[str]:
        hosted, settings = self._seat.hosted, self._seat.hosted.desk.settings
        view = hosted.view(connection)
        if address == settings.address:
            yield "The office" if settings.is_public else ADMINISTRATOR
        yield from self._seat.pages.names_of(address, view)
        latest = Trail(connection, hosted.name, hosted.mode, _MAILS_SEARCHED).mails_from(address)
        for _, start in sorted(browsing.starts_of(connection, latest).items(), reverse=True):
            written = headers_of(start).author().name
            # A name that looks like an address could pass its writer off as that address's holder.
            yield "" if "@" in written else written
        first = address.partition("@")[0].partition(".")[0]
        if address in settings.trusted and first.isalpha():
            yield first.capitalize()
