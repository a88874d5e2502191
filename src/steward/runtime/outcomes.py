"""What came of a mail, as `receive` reports it."""

from dataclasses import dataclass

from steward.core import stored
from steward.core.unread_parts import unread_in
from steward.mail.compose import Outgoing
from steward.runtime.home import Home
from steward.runtime.intake import IntakeResult
from steward.store import mails, outbox
from steward.store.outbox import Effect, status_of


@dataclass(frozen=True, slots=True)
class CausedMail:
    message_id: str
    to: tuple[str, ...]
    subject: str
    text: str
    status: str


@dataclass(frozen=True, slots=True)
class Outcome:
    intent: str
    reason: str
    confidence: float = 1.0
    scope: tuple[str, ...] = ()
    primary: str | None = None
    urgency: str | None = None
    mails: tuple[CausedMail, ...] = ()
    unread: tuple[str, ...] = ()


def outcome_of(home: Home, taken: IntakeResult, *, pretend: bool = False) -> Outcome:
    if not taken.is_new:
        return Outcome("duplicate", "This mail was received before.")
    with home.database.reading() as connection:
        mail = mails.get(connection, taken.mail_id)
        decisions = mails.decisions_on(connection, mail.id)
        effects = outbox.caused_by(connection, mail.id)
    if mail.status in (mails.MailStatus.STORED, mails.MailStatus.WAITING, mails.MailStatus.PAUSED):
        cause = mail.error or "An earlier request in its conversation is not finished."
        return Outcome("waiting", f"It is stored and will be handled later. {cause}", 0)
    decision = decisions[-1]
    if len(decisions) > 1:  # A retry did not send what the first try did.
        effects = [effect for effect in effects if effect.queued_at >= decision.at]
    return Outcome(
        decision.intent,
        decision.reason,
        decision.confidence,
        tuple(decision.scope),
        decision.primary_envelope,
        decision.urgency,
        tuple(
            letter(effect, pretend) for effect in effects if effect.kind == outbox.EffectKind.MAIL
        ),
        unread_in(decision.evidence),
    )


def letter(effect: Effect, pretend: bool = False) -> CausedMail:
    mail = stored.load(effect.payload, [Outgoing])
    status = "dry-run" if pretend else status_of(effect)
    return CausedMail(mail.message_id, mail.to, mail.subject, mail.text, status)
