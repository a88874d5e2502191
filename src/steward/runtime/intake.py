"""Stores raw mail, once, before anything else happens to it."""

from dataclasses import dataclass

from steward.runtime.home import Home, Post
from steward.store import erasing, mails


@dataclass(frozen=True, slots=True)
class Taken:
    mail_id: int
    is_new: bool


def take(home: Home, post: Post, raw: bytes) -> Taken:
    identity = home.reader.identify(raw)
    with home.database.transaction() as connection:
        earlier = mails.same_as(connection, post.name, identity)
        if earlier is None and (forgotten := erasing.traced(connection, post.name, identity)):
            return Taken(forgotten, False)
        if earlier is None:
            return Taken(
                mails.add(connection, post.name, post.mode, identity, raw, home.now()), True
            )
        is_held = earlier.status == mails.Status.HELD
        if is_held and mails.raw(connection, earlier.id) not in (raw, b""):
            # This copy may carry the proof that the first one lacked.
            mails.replace_raw(connection, earlier.id, raw)
            mails.mark(connection, earlier.id, mails.Status.STORED)
            return Taken(earlier.id, True)
        return Taken(earlier.id, False)
