"""Takes mail through a scratch desk, one after another, and lets the time between them pass."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from steward.core import stored
from steward.core.desk import ROUTINE
from steward.core.escalations import ESCALATION
from steward.core.matters import TimerFired
from steward.core.settings import Mode
from steward.core.tokens import tokens_in
from steward.golden.desk_labels import labels_of
from steward.golden.prefetched_mail import PrefetchedMail
from steward.golden.records import restore
from steward.golden.scratch import Scratch
from steward.mail import Mail
from steward.mail.compose import OUR_HEADER, Outgoing
from steward.runtime import effects, team_replies, work
from steward.runtime.commit import Commit
from steward.runtime.intake import take
from steward.runtime.outcomes import Outcome, outcome_of
from steward.runtime.pipeline import decide
from steward.runtime.polling import start_routine, survey
from steward.store import mails, outbox, schema, sent_mail
from steward.store.database import Connection

FORGOTTEN_AFTER = timedelta(days=30)
"""Nobody answers a replay's questions, so they would pile up for years."""

_PUNCTUAL_TIMERS = 200
"""After so many in one gap between mails, the rest fire late, as after a shutdown."""
_TIDY_EVERY = timedelta(days=7)

_matters = schema.matters.c
_NEXT_TIMER = (
    sa.select(_matters.id, _matters.kind, _matters.due_at)
    .filter_by(desk=sa.bindparam("desk"), mode=Mode.LIVE)
    .where(_matters.due_at <= sa.bindparam("at"))
    .order_by(_matters.due_at, _matters.id)
    .limit(1)
)
_DROP_TIMER = sa.update(schema.matters).filter_by(id=sa.bindparam("matter")).values(due_at=None)


class Player:
    def __init__(self, scratch: Scratch) -> None:
        self.scratch = scratch
        self._has_effects = False
        self._tidied: datetime | None = None
        scratch.on_queued = self._note_effect

    def begin(self, records: Sequence[dict[str, Any]], at: datetime) -> None:
        scratch, hosted = self.scratch, self.scratch.its_post
        scratch.clock, self._tidied = at, at
        restore(scratch, hosted, records)
        start_routine(scratch, hosted)
        survey(scratch, hosted)
        self._carry_out_effects()

    def play(self, prepared: PrefetchedMail, at: datetime) -> Outcome:
        """For any mail of a mailbox: what came in, what the team sent, and Steward's own."""
        mail = prepared.mail
        if mail is not None and mail.header(OUR_HEADER):
            self.recognise(mail)
        elif mail is not None and self._is_from_sent(mail):
            self.team_sends(prepared, at)
            return Outcome("staff", "A person on the team sent it from this mailbox.")
        return self.receive(prepared, at)

    def receive(
        self, prepared: PrefetchedMail, at: datetime, arrived_at: datetime | None = None
    ) -> Outcome:
        scratch = self.scratch
        self.wait_until(at)
        scratch.reader.in_hand = prepared
        taken = take(scratch, scratch.its_post, prepared.raw, arrived_at)
        if taken.is_new:
            with scratch.database.reading() as connection:
                decide(scratch, mails.get(connection, taken.mail_id))
            self._carry_out_effects()
        return outcome_of(scratch, taken, pretend=True)

    def team_sends(self, prepared: PrefetchedMail, at: datetime) -> None:
        self.wait_until(at)
        self.scratch.reader.in_hand = prepared
        self.scratch.mailbox.sent = [prepared.raw]
        team_replies.try_to_catch_up(self.scratch, self.scratch.its_post)
        self._carry_out_effects()

    def recognise(self, ours: Mail) -> None:
        for recipient in ours.to[:1]:
            self.rename(ours.message_id, recipient, ours.subject, ours.unquoted)

    def rename(self, message_id: str | None, recipient: str, subject: str, text: str) -> None:
        """People answered the mail that Steward really sent, so its twin takes its id and token."""
        hosted = self.scratch.its_post
        with self.scratch.database.transaction() as connection:
            twins = sent_mail.under_subject(connection, hosted.name, Mode.LIVE, recipient, subject)
            if not twins or not message_id or sent_mail.with_ids(connection, [message_id]):
                return
            letter = sa.update(schema.letters).filter_by(effect_id=twins[0].id)
            connection.execute(letter.values(message_id=message_id))
            fresh = tokens_in(stored.load(twins[0].payload, [Outgoing]).text)
            for new, old in zip(fresh, tokens_in(text), strict=False):
                matter = sa.update(schema.matters).filter_by(token=new).prefix_with("OR IGNORE")
                connection.execute(matter.values(token=old))

    def wait_until(self, at: datetime) -> None:
        scratch, hosted, fired = self.scratch, self.scratch.its_post, 0
        # Reminders and a public desk's digest go to the team alone, and change no outcome.
        unheard = (ESCALATION, ROUTINE) if hosted.desk.settings.is_public else (ESCALATION,)
        with scratch.database.reading() as connection:
            while timer := connection.execute(_NEXT_TIMER, {"desk": hosted.name, "at": at}).first():
                connection.execute(_DROP_TIMER, {"matter": timer.id})
                if timer.kind in unheard:
                    continue
                fired += 1
                scratch.clock = max(scratch.clock, timer.due_at if fired < _PUNCTUAL_TIMERS else at)
                with scratch.database.transaction():
                    commit = Commit(connection, scratch, hosted, Mode.LIVE)
                    commit.tell_or_mark_stuck(timer.id, TimerFired())
                self._carry_out_effects()
            scratch.clock = at
            if self._tidied is not None and at - self._tidied > _TIDY_EVERY:
                self._tidy(connection, at)

    def _tidy(self, connection: Connection, at: datetime) -> None:
        """A reply still reaches a forgotten escalation or record, through its thread."""
        self._tidied, name = at, self.scratch.its_post.name
        still_open = sa.update(schema.matters).filter_by(
            desk=name, mode=Mode.LIVE, kind=ESCALATION, is_open=True
        )
        stale = still_open.where(_matters.changed_at < at - FORGOTTEN_AFTER)
        connection.execute(stale.values(is_open=False))
        labels_of(self.scratch.its_post).drop_stale(connection, (at - FORGOTTEN_AFTER).date())
        raw, mail = schema.raw_mails.c, schema.mails.c
        status = sa.select(mail.status).where(mail.id == raw.mail_id).scalar_subquery()
        connection.execute(sa.delete(schema.raw_mails).where(status == mails.MailStatus.DECIDED))

    def _is_from_sent(self, mail: Mail) -> bool:
        settings = self.scratch.its_post.desk.settings
        recipients = (*mail.to, *mail.cc)
        is_outward = bool(recipients) and settings.address not in recipients
        return settings.is_public and mail.sender == settings.address and is_outward

    def _note_effect(self, connection: Connection, effect_id: int) -> None:
        self._has_effects = True

    def _carry_out_effects(self) -> None:
        """The scratch ledger is really written, so that the next mail finds the change."""
        scratch = self.scratch
        while self._has_effects:
            self._has_effects = False
            due = effects.due(scratch)
            for effect in due:
                effects.carry_out(scratch, effect.id, pretend=effect.kind != outbox.EffectKind.CALL)
            if any(effect.kind == outbox.EffectKind.CALL for effect in due):
                work.decide_waiting_mail(scratch)
                survey(scratch, scratch.its_post)
