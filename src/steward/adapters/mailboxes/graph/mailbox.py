"""A mailbox that is read, and sends, through Microsoft Graph."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from threading import Event

from steward.adapters.mailboxes.base import Bookmark, Intake
from steward.adapters.mailboxes.graph.client import GraphClient
from steward.adapters.mailboxes.graph.sending import Submission
from steward.adapters.mailboxes.graph.sent import SentItems
from steward.adapters.mailboxes.graph.watcher import GraphWatcher
from steward.adapters.mailboxes.watcher import Watcher, watch_until
from steward.core.errors import BadInput, TryLater


class GraphMailbox:
    """Its permissions let it read and send, and neither change nor delete anything."""

    def __init__(self, client: GraphClient) -> None:
        self._client = client
        self._sent = SentItems(client)

    def check_settings(self) -> None:
        try:
            self._client.check()
        except TryLater as error:
            raise BadInput(str(error)) from error

    def watch(self, intake: Intake, stop: Event) -> None:
        watchers: list[Watcher] = [GraphWatcher(self._client, intake, stop)]
        if intake.junk:
            watchers.append(GraphWatcher(self._client, intake.junk, stop, watchers[0]))
        watch_until(stop, watchers)

    def send(
        self, raw: bytes, recipients: Sequence[str], about_to_send: Callable[[], None]
    ) -> Mapping[str, str]:
        Submission(self._client, raw, about_to_send).send(recipients)
        return {}

    def has_sent(self, message_id: str) -> bool:
        return self._sent.has(message_id)

    def keep_copy(self, message_id: str, raw: bytes) -> None:
        """Microsoft has filed one."""

    def newly_sent(self, bookmark: Bookmark | None) -> tuple[Sequence[bytes], Bookmark | None]:
        return self._sent.since(bookmark)

    def sent_since(self, day: date) -> Sequence[bytes]:
        return self._sent.from_day(day)

    def close(self) -> None:
        self._client.close()
