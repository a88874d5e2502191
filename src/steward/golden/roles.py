"""Who a sender is to a desk. A desk may add roles of its own to these two."""

import zlib
from collections.abc import Iterable
from datetime import date

TEAM = "team"
"""Someone whose verified mail gives orders."""
STRANGER = "stranger"


class Roles:
    def __init__(self, team: Iterable[str]) -> None:
        self.known = dict.fromkeys(team, TEAM)
        """The role of each address that the settings or today's records name."""

    def of(self, address: str, day: date) -> str:
        """Who the address belonged to on that day."""
        return self.known.get(address, STRANGER)


def is_held_out(sender: str) -> bool:
    """Half of all senders, so that no one's habits of writing are both taught and examined."""
    return zlib.crc32(sender.encode(errors="replace")) % 2 == 0
