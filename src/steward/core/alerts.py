"""What operators are told when something needs a person.

None of it quotes the mail in question, whose words may be anybody's.
"""

from collections.abc import Sequence
from dataclasses import replace

from steward.core.replies import Alert, Grounds, reply
from steward.mail.document import note, paragraph

_MOST_NAMED = 20


def held(desk: str, sender: str, reason: str) -> Alert:
    return _alert(
        f"held:{sender}",
        "A mail was held",
        f"A mail that names {sender} as its sender could not be verified, so I did not act on it.",
        reason,
        "If it was not yours, there is nothing to do.",
        how=f"If it was: `steward doctor {desk}` finds the cause, `steward list {desk} held` shows "
        "the mail, and `steward retry` judges it again.",
    )


def capped(sender: str, cap: int) -> Alert:
    return _alert(
        f"capped:{sender}",
        "I stopped answering a possible loop",
        f"I have answered {sender} {cap} times in 24 hours, so I stopped. An autoresponder or "
        "ticket system on that address may be answering me.",
        "I will answer it again once the count has dropped.",
        how="The limit is `reply_cap` in steward.toml.",
    )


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
    """Each mail is its number and its sender."""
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


def _alert(cause: str, topic: str, *lines: str, how: str) -> Alert:
    return Alert(cause, reply(Grounds.FACT, topic, paragraph(" ".join(lines)), note(how)))
