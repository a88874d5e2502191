"""Stores raw mail, once, before anything else happens to it."""

from dataclasses import dataclass
from datetime import datetime

from steward.core.screen import StopReason
from steward.runtime.home import Home, HostedDesk
from steward.store import erasing, mails


@dataclass(frozen=True, slots=True)
class IntakeResult:
    mail_id: int
    is_new: bool


def take(
    home: Home,
    hosted: HostedDesk,
    raw: bytes,
    arrived_at: datetime | None = None,
    *,
    in_junk: bool = False,
) -> IntakeResult:
    """Stores a mail. If `arrived_at` is not given, it is taken from the Received header."""
    identity = home.reader.identify(raw)
    arrived_at = arrived_at or identity.received_at
    with home.database.transaction() as connection:
        earlier = mails.same_as(connection, hosted.name, identity)
        if earlier is None and (forgotten := erasing.traced(connection, hosted.name, identity)):
            return IntakeResult(forgotten, False)
        if earlier is None:
            added = mails.add(
                connection, hosted.name, hosted.mode, identity, raw, home.now(), arrived_at, in_junk
            )
            return IntakeResult(added, True)
        if earlier.in_junk and not in_junk:
            mails.take_out_of_junk(connection, earlier.id)
            last = mails.decisions_on(connection, earlier.id)[-1:]
            if any(decision.intent == StopReason.JUNK for decision in last):
                # Somebody has told the provider that it is no junk.
                mails.replace_raw(connection, earlier.id, raw)
                mails.mark(connection, earlier.id, mails.MailStatus.STORED)
                return IntakeResult(earlier.id, True)
        is_held = earlier.status == mails.MailStatus.HELD
        if is_held and mails.raw(connection, earlier.id) not in (raw, b""):
            # This copy may carry the proof that the first one lacked.
            mails.replace_raw(connection, earlier.id, raw)
            mails.mark(connection, earlier.id, mails.MailStatus.STORED)
            return IntakeResult(earlier.id, True)
        return IntakeResult(earlier.id, False)
