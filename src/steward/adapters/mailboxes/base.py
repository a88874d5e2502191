"""What the runtime asks of a mailbox, and what it offers one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, datetime
from threading import Event
from typing import Any, Protocol

Bookmark = dict[str, Any]
"""How far a mailbox has been read, as JSON of the mailbox's own choosing."""


class Intake(Protocol):
    """Where a watcher puts mail. Each call that stores something is one commit."""

    hears_of_danger: bool
    """If not, it is no use to look ahead in a backlog."""

    @property
    def junk(self) -> "Intake | None":
        """Where mail from the junk folder goes. It has a bookmark of its own."""

    def may_report_danger(self, opening: bytes, *, at_a_glance: bool) -> bool:
        """Whether to fetch this mail before those that came earlier. It may be cut short."""

    def bookmark(self) -> Bookmark | None:
        """None before the first start."""

    def begin(self, bookmark: Bookmark, already_there: Iterable[str]) -> None:
        """Keep a mark of each mail that is never to be taken from now on, to know it again.

        That is the mail that was there before we were, and any that a server may list twice.
        """

    def was_already_there(self, mark: str) -> bool: ...

    def take(self, raw: bytes, bookmark: Bookmark, arrived_at: datetime | None) -> None:
        """Store a mail, unless it is stored already. `arrived_at` is by the server's word."""

    def set_aside(self, headers: bytes, reason: str, bookmark: Bookmark) -> None:
        """Record a mail that cannot be fetched whole."""

    def advance(self, bookmark: Bookmark) -> None: ...

    def watching(self) -> None:
        """The watcher is connected and will see whatever arrives from now on."""

    def polled(self) -> None:
        """The watcher has looked for mail unprompted, so it does not hang."""

    def interrupted(self, reason: str, *, is_refusal: bool = False) -> None:
        """The watcher lost its mailbox, or was refused its login, and will try again."""


class Mailbox(Protocol):
    """Safe to call from several threads. Fails with `TryLater`, `InDoubt` or `Refused`."""

    def check_settings(self) -> None:
        """Raise `BadInput` for what is plainly amiss, such as an unset password. Works offline."""

    def watch(self, intake: Intake, stop: Event) -> None:
        """Hand over new mail until `stop` is set, reconnecting as often as it takes."""

    def send(
        self, raw: bytes, recipients: Sequence[str], about_to_send: Callable[[], None]
    ) -> Mapping[str, str]:
        """Send a mail, and return the reason for each recipient who was turned down.

        `about_to_send` is called once, just before the mail could first leave. If every
        recipient is turned down for good, this raises `Refused`.
        """

    def has_sent(self, message_id: str) -> bool:
        """Whether Sent holds a mail with this id, which is given without angle brackets."""

    def keep_copy(self, message_id: str, raw: bytes) -> None:
        """Leave exactly one copy in Sent, however often this is called."""

    def newly_sent(self, bookmark: Bookmark | None) -> tuple[Sequence[bytes], Bookmark | None]:
        """The headers of what has come into Sent since the bookmark, and the next one.

        It may repeat itself, and may leave out our own mail.
        """

    def sent_since(self, day: date) -> Sequence[bytes]:
        """The headers of all in Sent from this day on, ours included. It may give older ones."""

    def close(self) -> None: ...
