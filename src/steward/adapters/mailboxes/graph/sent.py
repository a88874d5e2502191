"""Sent Items, in which Microsoft files a copy of each mail by itself."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice

from steward.adapters.mailboxes.base import Bookmark
from steward.adapters.mailboxes.graph import messages
from steward.adapters.mailboxes.graph.client import GraphClient, GraphError
from steward.adapters.mailboxes.graph.messages import DRAFTS, EPOCH, SENT, Changes, GraphMessage
from steward.adapters.mailboxes.sent import carries_id
from steward.core.errors import TryLater

_NEWEST_READ = 50
_READ_AT_FIRST = 100
_LOOKED_BACK = timedelta(days=14)
_ON_ITS_WAY = timedelta(minutes=15)
_NO_MIME = "ErrorMimeContentConversionFailed"


class SentItems:
    def __init__(self, client: GraphClient) -> None:
        self._client = client

    def has(self, message_id: str) -> bool:
        """A mail that Graph has accepted lies in Drafts until it leaves, so that is read first."""
        is_on_its_way = self._holds(DRAFTS, message_id, datetime.now(UTC) - _ON_ITS_WAY)
        if self._holds(SENT, message_id, EPOCH):
            return True
        if is_on_its_way:
            raise TryLater(f"{self._client.host} has accepted the mail, and has not sent it yet")
        return False

    def since(self, bookmark: Bookmark | None) -> tuple[list[bytes], Bookmark]:
        """Without a bookmark that still holds, only the newest are read."""
        client = self._client
        place = f"Sent Items of {client.mailbox} at {client.settings.graph_url}"
        recent = messages.received_since(datetime.now(UTC) - _LOOKED_BACK)
        query: dict[str, object] = {"$select": "receivedDateTime,isDraft", "$filter": recent}
        link = bookmark["link"] if bookmark and bookmark["place"] == place else None
        changes = Changes(client, messages.delta_url(client, SENT, query), link)
        while not changes.turn_page():
            pass
        found = sorted(changes.found.values(), key=lambda message: message.arrival)
        if link is None or changes.has_started_over:
            found = found[-_READ_AT_FIRST:]
        return list(self._headers(found)), {"place": place, "link": changes.link}

    def from_day(self, day: date) -> list[bytes]:
        # The day may be of any zone.
        start = datetime.combine(day - timedelta(days=1), time(), UTC)
        return list(self._headers(messages.newest(self._client, SENT, start)))[::-1]

    def _holds(self, folder: str, message_id: str, since: datetime) -> bool:
        same_id = messages.equals("internetMessageId", f"<{message_id}>")
        if any(messages.newest(self._client, folder, since, same_id)):
            return True
        # Exchange may have replaced the id, and no filter reaches the header that keeps ours.
        latest = islice(messages.newest(self._client, folder, since), _NEWEST_READ)
        return any(carries_id(headers, message_id) for headers in self._headers(latest))

    def _headers(self, found: Iterable[GraphMessage]) -> Iterator[bytes]:
        for message in found:
            try:
                if headers := messages.mime(self._client, message, headers_only=True):
                    yield headers
            except GraphError as error:
                if error.code != _NO_MIME:  # Such an item would hold up all sending for good.
                    raise
