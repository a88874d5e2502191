"""What the outbox asks before a mail leaves."""

from steward.runtime.home import Home, Post
from steward.runtime.upkeep import after_restore
from steward.runtime.upkeep.person import NOBODY
from steward.store.outbox import Effect, Status


def instead_of_sending(home: Home, post: Post, effect: Effect) -> tuple[Status, str] | None:
    """How the effect ends if its mail must not be sent, and why. Raises `TryLater`."""
    if effect.payload["data"]["to"] == [NOBODY]:
        return Status.CANCELLED, "Its recipient has been forgotten."
    if after_restore.has_left(home, post, effect):
        return Status.DONE, "It had left before the restore."
    return None
