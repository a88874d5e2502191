"""Sends a mail once, or twice under one id if the first one's fate cannot be known."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime

from sqlalchemy.exc import OperationalError

from steward.core import stored
from steward.core.alerts import PAGE_TAG
from steward.core.dates import span_words
from steward.core.errors import InDoubt, Refused, TryLater
from steward.core.late_mail import LATE
from steward.core.replies import Send
from steward.mail.compose import Outgoing, compose
from steward.runtime.commit import outgoing
from steward.runtime.home import Home, HostedDesk
from steward.store import outbox, sent_mail
from steward.store.outbox import Effect, EffectStatus

_MOST_SENDINGS = 2
_BODY = re.compile(r"<body>\s*<div[^>]*>")


class FateUnknown(Exception):
    """The mail may have arrived, and will not be sent again."""


@dataclass(frozen=True, slots=True)
class Copy:
    """A sent mail to be filed in Sent. It is a separate effect, so its failure resends nothing."""

    effect_id: int
    sent_at: datetime


@dataclass(frozen=True, slots=True)
class Delivery:
    copy: Copy | None = None
    refused: Mapping[str, str] = field(default_factory=dict)


def send(home: Home, hosted: HostedDesk, effect: Effect) -> Delivery:
    mail = stored.load(effect.payload, [Outgoing])
    if effect.sendings and hosted.mailbox.has_sent(mail.message_id):
        return Delivery()
    if effect.sendings >= _MOST_SENDINGS:
        raise FateUnknown("It was handed to the server twice, and neither time was confirmed.")

    now = home.local_now()  # For the Date header.
    raw = _as_it_leaves(home, effect, now)
    try:
        refused = hosted.mailbox.send(
            raw, mail.to, lambda: _count(home, effect, effect.sendings + 1)
        )
    except InDoubt:
        raise
    except (TryLater, Refused):
        # The server's answer matters more than the count, which then errs towards caution.
        with suppress(OperationalError):
            _count(home, effect, effect.sendings)
        raise
    return Delivery(Copy(effect.id, now), refused)


def send_at_once(home: Home, hosted: HostedDesk, mail: Send) -> None:
    """Sends a mail directly, bypassing the outbox, so it is neither stored nor retried."""
    raw = compose(outgoing(hosted.desk.settings, mail, mail.subject, ()), home.local_now())
    hosted.mailbox.send(raw, mail.to, lambda: None)


def _count(home: Home, effect: Effect, sendings: int) -> None:
    """Records an attempt to send, unless another worker took the mail over while this one froze."""
    with home.database.transaction() as connection:
        current = outbox.get(connection, effect.id)
        if (current.status, current.attempts) != (EffectStatus.PENDING, effect.attempts):
            raise TryLater("another worker has taken this mail over")
        outbox.update(connection, effect.id, sendings=sendings)


def keep_copy(home: Home, hosted: HostedDesk, effect: Effect) -> None:
    copy = stored.load(effect.payload, [Copy])
    with home.database.reading() as connection:
        sent = outbox.get(connection, copy.effect_id)
    message_id = stored.load(sent.payload, [Outgoing]).message_id
    hosted.mailbox.keep_copy(message_id, _as_it_leaves(home, sent, copy.sent_at))


def _as_it_leaves(home: Home, effect: Effect, at: datetime) -> bytes:
    """Composes the mail. A page that waited for the mail server gains a note about the delay."""
    mail, waited = stored.load(effect.payload, [Outgoing]), at - effect.queued_at
    if waited >= LATE:
        with home.database.reading() as connection:
            is_a_page = sent_mail.get(connection, effect.id).tag == PAGE_TAG
        if is_a_page:
            span = span_words(waited)
            told = f"This page was held up for {span}. Its report is at least that old."
            html = _BODY.sub(rf"\g<0><p>{told}</p>", mail.html, count=1)
            mail = replace(mail, text=f"{told}\n\n{mail.text}", html=html)
    return compose(mail, at)
