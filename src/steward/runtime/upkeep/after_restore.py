"""Keeps Steward from repeating, after a restore, what it did after the backup was made.

The Sent folder shows what happened in that gap. It is read once, before the desk decides or sends
anything.
"""

import logging
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from steward.core import stored
from steward.core.alerts import Observation
from steward.core.desk import Decision
from steward.core.errors import TryLater
from steward.core.grounds import LookedUp
from steward.core.replies import Alert, Quiet, reply
from steward.core.settings import Mode
from steward.mail import base_subject, readable
from steward.mail.compose import OUR_HEADER, Outgoing
from steward.mail.document import note, paragraph
from steward.mail.headers import parse_date
from steward.runtime.commit import Commit
from steward.runtime.home import Home, HostedDesk
from steward.store import key_values, mails, outbox, sent_mail
from steward.store.database import Connection
from steward.store.mails import MailStatus, StoredMail
from steward.store.outbox import Effect

log = logging.getLogger(__name__)

RESTORED = "restored"
"""The intent of a mail that is in doubt, and the name of the desk's `Gap`."""

_ASK_AGAIN = timedelta(minutes=1)
_DAYS_APART = timedelta(days=2)
"""The margin for searching Sent. IMAP searches by day, in a time zone that the server picks."""
_OVERDUE_TIMERS = timedelta(minutes=10)
"""Timers that expired in the gap fire within this time. Mail from later timers is new."""


@dataclass(frozen=True, slots=True)
class SentInGap:
    """A mail of ours that left in the gap."""

    message_id: str
    to: tuple[str, ...]
    subject: str
    parent: str | None

    def stands_for(self, mail: Outgoing) -> bool:
        if not set(self.to) & set(mail.to):
            return False
        if self.parent and mail.is_reply:
            return (self.parent,) == mail.references[-1:]
        return self.subject == base_subject(mail.subject)


@dataclass(frozen=True, slots=True)
class Gap:
    """The time between a backup and its restore."""

    since: datetime
    until: datetime
    last_mail: int
    """The number of the last mail in the backup."""
    last_sent: datetime | None
    """When the last mail that the backup has as sent was written."""
    harmless: tuple[int, ...] = ()
    """Mail of the gap that is known to have caused nothing outside."""
    left: tuple[str, ...] = ()
    """The ids of mail that the backup has as pending, and that is known to have left."""
    read_at: datetime | None = None
    last_sign_of_life: datetime | None = None
    answered: tuple[str, ...] = ()
    unclaimed: tuple[SentInGap, ...] = ()


def note_gap(connection: Connection, desk: str, gap: Gap) -> None:
    key_values.remember(connection, desk, RESTORED, stored.dump(gap))


def gap_of(connection: Connection, desk: str) -> Gap | None:
    kept = key_values.recall(connection, desk, RESTORED)
    return stored.load(kept, [Gap]) if kept else None


def holds(home: Home, hosted: HostedDesk, mail: StoredMail) -> bool:
    """Sets a mail aside if it may have been handled in the gap. `steward retry` overrides that."""
    if hosted.mode is not Mode.LIVE or mail.mode != Mode.LIVE:
        return False
    try:
        gap = _witnessed(home, hosted)
    except TryLater as error:
        why = f"Sent must be read after a restore, and could not be: {error}"
        with home.database.transaction() as connection:
            if mails.get(connection, mail.id).status == MailStatus.STORED:
                later = home.now() + _ASK_AGAIN
                mails.mark(connection, mail.id, MailStatus.STORED, error=why, not_before=later)
        log.warning("%s: %s", hosted.name, why)
        return True
    if gap is None or mail.id in gap.harmless:
        return False
    with home.database.reading() as connection:
        if any(one.intent == RESTORED for one in mails.decisions_on(connection, mail.id)):
            return False
        raw = mails.raw(connection, mail.id)
    if mail.message_id in gap.answered:
        doubt = "It was answered after the backup was made: the answer is in Sent."
    elif gap.last_sign_of_life and _arrival(raw, mail) <= gap.last_sign_of_life:
        doubt = "It may have been handled after the backup was made, though no answer is in Sent."
    else:
        return False
    with home.database.transaction() as connection:
        if mails.get(connection, mail.id).status == MailStatus.STORED:
            put_in_doubt(connection, home, hosted, mail.id, doubt)
    return True


def put_in_doubt(
    connection: Connection, home: Home, hosted: HostedDesk, mail_id: int, why: str
) -> None:
    reason = f"{why} The restore took back what it changed in Steward's own records."
    commit = Commit(connection, home, hosted, Mode.LIVE, mail_id)
    commit.withdraw_draft(why)
    mails.mark(connection, mail_id, MailStatus.SET_ASIDE, error=reason)
    mails.record_decision(connection, mail_id, Decision(RESTORED, reason), {}, commit.now)
    commit.act([Quiet(needs_a_look=True)])
    Commit(connection, home, hosted, Mode.LIVE).act([_mail_in_doubt(hosted.name)])


def has_left(home: Home, hosted: HostedDesk, effect: Effect) -> bool:
    """Whether this mail, or its equivalent from the gap, was already sent. May raise `TryLater`."""
    gap = _witnessed(home, hosted)
    if gap is None or gap.read_at is None:
        return False
    mail = stored.load(effect.payload, [Outgoing])
    if mail.message_id in gap.left:
        return True
    if effect.mail_id is None:
        is_old_news = effect.queued_at <= gap.read_at + _OVERDUE_TIMERS
    else:
        is_old_news = effect.mail_id <= gap.last_mail
    # Two alerts may share a subject and tell of different things.
    if not is_old_news or effect.key.startswith("alert:"):
        return False
    with home.database.transaction() as connection:
        gap = gap_of(connection, hosted.name) or gap
        twin = next((one for one in gap.unclaimed if one.stands_for(mail)), None)
        if twin is not None:
            others = tuple(one for one in gap.unclaimed if one is not twin)
            left = (*gap.left, mail.message_id)
            note_gap(connection, hosted.name, replace(gap, unclaimed=others, left=left))
    return twin is not None


def _witnessed(home: Home, hosted: HostedDesk) -> Gap | None:
    with home.database.reading() as connection:
        gap = gap_of(connection, hosted.name)
    # A dry run calls no server.
    if gap is None or gap.read_at is not None or home.database.is_in_transaction:
        return gap
    first_day = ((gap.last_sent or gap.since) - _DAYS_APART).date()
    headers = hosted.mailbox.sent_since(first_day)
    ours = dict(filter(None, map(_ours, headers)))
    with home.database.transaction() as connection:
        gap = gap_of(connection, hosted.name)
        if gap is None or gap.read_at is not None:
            return gap
        begins = gap.since.replace(microsecond=0)
        lately = {sent: at for sent, at in ours.items() if at >= begins}
        unknown = [one for one in lately if not sent_mail.with_ids(connection, [one.message_id])]
        last_sign_of_life = max((lately[one] for one in unknown), default=None)
        # A Sent that lacks even what we know we sent is no witness.
        is_blind = gap.last_sent is not None and not ours
        gap = replace(
            gap,
            read_at=home.now(),
            last_sign_of_life=gap.until if is_blind else last_sign_of_life,
            left=(*gap.left, *(one.message_id for one in ours if _is_pending(connection, one))),
            answered=tuple(one.parent for one in unknown if one.parent),
            unclaimed=tuple(unknown),
        )
        note_gap(connection, hosted.name, gap)
        hosted.records.after_reading_sent(connection, [one.subject for one in unknown])
    return gap


def _is_pending(connection: Connection, sent: SentInGap) -> bool:
    found = sent_mail.with_ids(connection, [sent.message_id])
    return any(effect.status == outbox.EffectStatus.PENDING for effect in found)


def _ours(headers: bytes) -> tuple[SentInGap, datetime] | None:
    if (mail := readable(headers)) is None:
        return None
    if not mail.header(OUR_HEADER) or mail.date is None:
        return None
    parent = next(iter(mail.references), None)
    return SentInGap(
        mail.header(OUR_HEADER), mail.to, base_subject(mail.subject), parent
    ), mail.date


def _arrival(raw: bytes, mail: StoredMail) -> datetime:
    """Returns when a mail arrived, by our own server's Received header if it has one."""
    if (arrived := readable(raw)) is None:
        return mail.received_at
    stamped = parse_date(arrived.header("Received").rpartition(";")[2])
    return min(stamped or arrived.date or mail.received_at, mail.received_at)


def _mail_in_doubt(desk: str) -> Alert:
    told = reply(
        LookedUp(Observation(RESTORED)),
        "Some mail needs a look after the restore",
        paragraph(
            "I was restored from a backup, and no longer have on record what I did after it was "
            "made. I have set aside the mail from that time, so that nobody is answered twice."
        ),
        note(
            f"`steward list {desk} set-aside` shows it. `steward retry` handles one afresh, and "
            "answers it again."
        ),
    )
    return Alert(RESTORED, told)
