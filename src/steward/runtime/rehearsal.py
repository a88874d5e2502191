"""Finds out what deciding some mails would send and change, and then rolls it all back."""

from collections.abc import Sequence
from dataclasses import dataclass

from steward.core import stored
from steward.core.alerts import PAGE_TAG
from steward.core.desk import Decision
from steward.core.drafts import DraftMail, Urgent
from steward.core.escalations import RELAY
from steward.core.settings import DeskSettings, Mode
from steward.mail.compose import Outgoing
from steward.runtime import decisions, effects
from steward.runtime.commit import Commit
from steward.runtime.home import Home
from steward.runtime.preparing import PreparedMail
from steward.store import outbox, sent_mail


@dataclass(frozen=True, slots=True)
class Rehearsal:
    decisions: Sequence[Decision]
    mails: tuple[DraftMail, ...]
    changes_the_ledger: bool
    urgent: Urgent | None
    needs_approval: bool


def rehearse(home: Home, commit: Commit, batch: Sequence[PreparedMail]) -> Rehearsal:
    """Rehearses a batch. Every effect is assumed to succeed, so later mails are written too."""
    connection, desk = commit.connection, commit.hosted.desk
    before = outbox.latest_id(connection)
    with home.database.rehearsal():
        decided = decisions.carry_out_all(home, commit, batch)
        tried = before
        while queued := outbox.after(connection, tried):
            tried = queued[-1].id
            for effect in queued:
                effects.carry_out(home, effect.id, pretend=True)
        live = [one for one in outbox.after(connection, before) if one.mode != Mode.SHADOW]
        written = [
            (stored.load(one.payload, [Outgoing]), sent_mail.get(connection, one.id).tag)
            for one in live
            if one.kind == outbox.EffectKind.MAIL
        ]
    calls = (
        stored.load(one.payload, desk.calls) for one in live if one.kind == outbox.EffectKind.CALL
    )
    writes = any(call.is_a_write for call in calls)
    drafted = [(_drafted(mail, desk.settings), tag) for mail, tag in written if tag != PAGE_TAG]
    return Rehearsal(
        decided,
        tuple(mail for mail, _ in drafted),
        writes,
        next((Urgent(mail.to, mail.subject) for mail, tag in written if tag == PAGE_TAG), None),
        # An answer to an escalation is a person's own words, and so is approved already.
        writes or any(mail.is_outward and tag != RELAY for mail, tag in drafted),
    )


def _drafted(mail: Outgoing, settings: DeskSettings) -> DraftMail:
    return DraftMail(
        mail.to,
        mail.subject,
        mail.text,
        not set(mail.to) <= set(settings.trusted),
        mail.references[-1] if mail.is_reply and mail.references else None,
        tuple(file.name for file in mail.files),
    )
