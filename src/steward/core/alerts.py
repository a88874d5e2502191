"""What operators are told when something needs a person.

None of it quotes the mail in question, whose words may be anybody's.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Literal

from steward.core.grounds import LookedUp
from steward.core.replies import Alert, Reply, Send, reply
from steward.mail.document import as_text, note, paragraph

_MOST_NAMED = 20

PAGE_TAG = "page"
"""The tag of every `Page`."""
PAGE_INTERVAL = timedelta(minutes=15)


@dataclass(frozen=True, slots=True)
class Push:
    """A few lines for the channels beside mail. It is stored in the outbox."""

    title: str
    text: str
    tone: Literal["page", "failure", "success"] = "failure"

    @classmethod
    def of(cls, told: Reply) -> "Push":
        return cls(told.topic, as_text(told.blocks))


@dataclass(frozen=True, slots=True)
class Page(Send):
    """A mail to the person on call. Its `gist` is also sent as a push notification."""

    gist: str = ""


@dataclass(frozen=True, slots=True)
class Notice(Alert):
    """An alert that is only mailed, as nothing has failed and strangers can cause it."""


@dataclass(frozen=True, slots=True)
class Observation:
    """Something that the runtime has just seen go wrong, as the evidence for an alert."""

    cause: str


def held(desk: str, sender: str, reason: str) -> Alert:
    alert = _alert(
        f"held:{sender}",
        "A mail was held",
        f"A mail that names {sender} as its sender could not be verified, so I did not act on it.",
        reason,
        "If it was not yours, there is nothing to do.",
        how=f"If it was: `steward doctor {desk}` finds the cause, `steward list {desk} held` shows "
        "the mail, and `steward retry` judges it again.",
    )
    return Notice(alert.cause, alert.reply)


def capped(sender: str, cap: int) -> Alert:
    alert = _alert(
        f"capped:{sender}",
        "I stopped answering a possible loop",
        f"I have answered {sender} {cap} times in 24 hours, so I stopped. An autoresponder or "
        "ticket system on that address may be answering me.",
        "I will answer it again once the count has dropped.",
        how="The limit is `reply_cap` in steward.toml.",
    )
    return Notice(alert.cause, alert.reply)


def set_aside(desk: str, sender: str) -> Alert:
    return _alert(
        f"set-aside:{sender}",
        "A mail was set aside",
        f"I could not handle a mail from {sender}. It is kept, and nothing in it was acted on.",
        how=f"`steward list {desk} set-aside` shows the error, and `steward retry` tries it again.",
    )


def stuck(desk: str, kind: str) -> Alert:
    return _alert(
        f"stuck:{kind}",
        "A conversation is stuck",
        "An error of mine stopped a conversation halfway, so an answer or a confirmation is "
        "missing. Check what was done before you ask again.",
        how=f"`steward list {desk} matters` shows it, with the error.",
    )


def unanswered(desk: str, mails: Sequence[tuple[int, str]]) -> Alert:
    """Builds the alert for unanswered mails, each given as its number and its sender."""
    named = ", ".join(f"{sender} (mail {number})" for number, sender in mails[:_MOST_NAMED])
    more = f" and {len(mails) - _MOST_NAMED} more" if len(mails) > _MOST_NAMED else ""
    return _alert(
        f"unanswered:{mails[0][0]}",
        "A mail has gone unanswered",
        f"No reply and no escalation has gone out for {named}{more}, and I did not mean to stay "
        "quiet. Somebody may be waiting.",
        how=f"`steward why {mails[0][0]}` tells what happened, and `steward list {desk} outbox` "
        "shows what is still to be sent.",
    )


def undelivered(desk: str, recipients: Sequence[str], subject: str) -> Alert:
    who = ", ".join(recipients)
    alert = _alert(
        f"undelivered:{who}",
        "A mail was not delivered",
        f'My mail "{subject}" did not reach {who}.',
        how=f"`steward list {desk} outbox` shows why.",
    )
    return replace(alert, unreachable=tuple(recipients))


def webhook_given_up(desk: str, endpoint: str) -> Alert:
    return _alert(
        f"webhook:{endpoint}",
        "Another system has missed an event",
        f"webhooks.{endpoint} has not taken an event for a week, so I have given up on that one.",
        how=f"`steward list {desk} outbox` shows why.",
    )


def uncertain(desk: str, recipients: Sequence[str], subject: str) -> Alert:
    who = ", ".join(recipients)
    alert = _alert(
        f"uncertain:{who}",
        "A mail may not have arrived",
        f'The mail server twice failed to confirm my mail "{subject}" to {who}. It may have '
        "arrived twice, or not at all, and I will not send it again.",
        how=f"`steward list {desk} outbox` shows it.",
    )
    return replace(alert, unreachable=tuple(recipients))


def given_up(desk: str, *, in_doubt: bool) -> Alert:
    fate = "It may have taken effect all the same." if in_doubt else "It had no effect."
    return _alert(
        "given-up",
        "A request to the ledger has failed",
        "I gave up a request to the ledger, since trying again would not help.",
        fate,
        how=f"`steward list {desk} outbox` shows why.",
    )


def _alert(cause: str, topic: str, *lines: str, how: str) -> Alert:
    return Alert(
        cause, reply(LookedUp(Observation(cause)), topic, paragraph(" ".join(lines)), note(how))
    )
