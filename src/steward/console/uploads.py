"""Holds an uploaded file between its preview and its import. It is never stored in the home."""

import secrets
import time
from dataclasses import dataclass, field
from threading import Lock

from steward.core.errors import BadInput

LARGEST_MEGABYTES = 10
LARGEST = LARGEST_MEGABYTES * 2**20
TOO_LARGE = f"A file may have at most {LARGEST_MEGABYTES} MB here. Split it into smaller files."

_KEPT_SECONDS = 3600
_MOST_KEPT = 8


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    content: bytes


@dataclass
class Uploads:
    """Those of one desk."""

    _held: dict[str, tuple[Upload, float]] = field(default_factory=dict)
    _lock: Lock = field(default_factory=Lock)

    def hold(self, upload: Upload) -> str:
        """Returns the ticket by which it is found again."""
        ticket = secrets.token_urlsafe(16)
        with self._lock:
            self._held[ticket] = (upload, time.monotonic() + _KEPT_SECONDS)
            self._drop_the_old()
        return ticket

    def find(self, ticket: str) -> Upload:
        with self._lock:
            self._drop_the_old()
            if ticket not in self._held:
                raise BadInput("That file is imported already, or has waited too long.")
            return self._held[ticket][0]

    def drop(self, ticket: str) -> None:
        with self._lock:
            self._held.pop(ticket, None)

    def _drop_the_old(self) -> None:
        newest, now = list(self._held.items())[-_MOST_KEPT:], time.monotonic()
        self._held = {ticket: held for ticket, held in newest if held[1] > now}
