"""Stores raw mail, once, before anything else happens to it."""

from dataclasses import dataclass
from datetime import datetime

from steward.core.screen import Stop
from steward.runtime.home import Home, Post
from steward.store import erasing, mails


@dataclass(frozen=True, slots=True)
class Taken:
    mail_id: int
    is_new: bool


def take(
    home: Home, post: Post, raw: bytes, arrived_at: datetime | None = None, *, in_junk: bool = False
) -> Taken:
    """Where the mailbox does not say when the mail arrived, its Received line does."""
    identity = home.reader.identify(raw)
    arrived_at = arrived_at or identity.received_at
    with home.database.transaction() as connection:
        earlier = mails.same_as(connection, post.name, identity)
        if earlier is None and (forgotten := erasing.traced(connection, post.name, identity)):
            return Taken(forgotten, False)
        if earlier is None:
            added = mails.add(
                connection, post.name, post.mode, identity, raw, home.now(), arrived_at, in_junk
            )
            return Taken(added, True)
        if earlier.in_junk and not in_junk:
            mails.take_out_of_junk(connection, earlier.id)
            last = mails.decisions_on(connection, earlier.id)[-1:]
            if any(decision.intent == Stop.JUNK for decision in last):
                # Somebody has told the provider that it is no junk.
                mails.replace_raw(connection, earlier.id, raw)
                mails.mark(connection, earlier.id, mails.Status.STORED)
                return Taken(earlier.id, True)
        is_held = earlier.status == mails.Status.HELD
        if is_held and mails.raw(connection, earlier.id) not in (raw, b""):
            # This copy may carry the proof that the first one lacked.
            mails.replace_raw(connection, earlier.id, raw)
            mails.mark(connection, earlier.id, mails.Status.STORED)
            return Taken(earlier.id, True)
        return Taken(earlier.id, False)
