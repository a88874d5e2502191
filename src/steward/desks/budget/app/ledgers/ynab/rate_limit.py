"""Counts requests against YNAB's 200 an hour, which it gives no way to look up."""

import hashlib
from typing import Any

from steward.core.errors import TryLater
from steward.desks.budget.app.ledgers.notebook import Notebook
from steward.store import key_values

USED_UP = "YNAB allows 200 requests an hour, and they are used up for now."

_HOUR = 3600
_MOST = 190
"""The rest is left for `init`, which has nowhere to count, and for clocks that differ."""
_MOST_FOR_POLLS = 100
_EVERY_DESK = ""


class RateLimit:
    """The limit is the token's, so the count is shared by every desk and process of the home."""

    def __init__(self, notebook: Notebook, token: str) -> None:
        self._database = notebook.database
        self._now = notebook.now
        self._key = f"ynab-requests:{hashlib.sha256(token.encode()).hexdigest()[:16]}"

    @property
    def used(self) -> int:
        return len(self._recall()["times"])

    @property
    def has_room_to_poll(self) -> bool:
        return self.used < _MOST_FOR_POLLS

    def expect(self, requests: int) -> None:
        """Raise `TryLater` unless so many can be made now."""
        count = self._recall()
        if len(count["times"]) + requests > _MOST or self._now().timestamp() < count["resume"]:
            raise TryLater(USED_UP)

    def spend(self) -> None:
        with self._database.transaction() as connection:
            self.expect(1)
            count = self._recall()
            count["times"].append(self._now().timestamp())
            key_values.remember(connection, _EVERY_DESK, self._key, count)

    def pause(self, seconds: int) -> None:
        """Another program shares the token, so our own count was too low."""
        with self._database.transaction() as connection:
            count = self._recall() | {"resume": self._now().timestamp() + min(seconds, _HOUR)}
            key_values.remember(connection, _EVERY_DESK, self._key, count)

    def _recall(self) -> dict[str, Any]:
        with self._database.reading() as connection:
            count = key_values.recall(connection, _EVERY_DESK, self._key) or {
                "times": [],
                "resume": 0,
            }
        now = self._now().timestamp()
        # Times far ahead were noted by a clock that has since been set back.
        times = [time for time in count["times"] if abs(now - time) <= _HOUR]
        return {"times": times, "resume": count["resume"] if count["resume"] <= now + _HOUR else 0}
