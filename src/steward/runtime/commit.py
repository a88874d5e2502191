"""Applies a decision's actions in one transaction: it steps matters and queues effects."""

import logging
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy.exc import OperationalError

from steward.core import alerts, stored
from steward.core.alerts import Notice, Page, Push
from steward.core.away import absences, present_for
from steward.core.drafts import DRAFT, Outdated
from steward.core.drafts.edits import edit_for, edited
from steward.core.grounds import FixedText, Grounds
from steward.core.local_time import Present
from steward.core.matters import (
    Action,
    Call,
    DecideAgain,
    Delivered,
    Dismiss,
    Moment,
    Opened,
    Start,
    Tell,
    TimerFired,
    Turn,
    Undelivered,
)
from steward.core.records import Keep
from steward.core.replies import Alert, Origin, Quiet, Send, Verify, reply
from steward.core.settings import DeskSettings, Mode
from steward.core.tokens import new_token
from steward.core.unread_parts import owning_up, unread_in
from steward.mail import base_subject
from steward.mail.compose import Outgoing, header_text
from steward.mail.document import Block, as_html, as_text
from steward.runtime.evidence import CommitLog
from steward.runtime.home import Home, HostedDesk
from steward.runtime.reply_cap import capped_recipient
from steward.runtime.webhooks.queueing import webhooks_for
from steward.store import mails, matters, outbox, records, sent_mail, silences
from steward.store.database import Connection

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Pushing:
    """A queued push for one channel. It holds the channel's name, since the URL is a secret."""

    channel: str
    push: Push


class Commit(Present):
    """Applies actions for one desk and mode. `mail_id` is the mail that caused them, if any."""

    def __init__(
        self,
        connection: Connection,
        home: Home,
        hosted: HostedDesk,
        mode: Mode,
        mail_id: int | None = None,
    ) -> None:
        self.connection = connection
        self.hosted = hosted
        self.now = home.now()
        self.zone = home.zone
        self.view = hosted.view(connection, mode)
        self.first_matter_id: int | None = None
        self._home = home
        self.mode = mode
        self._mail_id = mail_id
        self._marks_silence = True
        self._log = CommitLog(self.view)

    def in_shadow(self) -> "Commit":
        """Returns a commit for the desk's shadow mode, inside the same transaction.

        A `Quiet` action there does not mark the live mail as silent on purpose.
        """
        shadow = Commit(self.connection, self._home, self.hosted, Mode.SHADOW, self._mail_id)
        shadow._marks_silence = False
        return shadow

    def act(self, actions: Iterable[Action], matter_id: int | None = None) -> None:
        """Carries out the actions, and then checks the grounds of the replies among them.

        The check comes last because any of the actions may be the evidence for a reply.
        """
        to_check: list[Grounds] = []
        for action in actions:
            if isinstance(action, Send | Alert):
                to_check.append(action.reply.grounds)
            match action:
                case Verify():
                    to_check.append(action.grounds)
                case Page():
                    self.push(Push(action.subject, action.gist, "page"), matter_id=matter_id)
                    self._send(action, matter_id)
                case Send():
                    self._send(action, matter_id)
                case Alert():
                    self._alert(action)
                case Quiet():
                    if self._mail_id is not None and self._marks_silence:
                        silences.mark(self.connection, self._mail_id, action)
                case Call():
                    self.queue(outbox.EffectKind.CALL, stored.dump(action), matter_id)
                case Start():
                    self._start(action)
                case Tell():
                    self.tell(action.matter_id, action.event)
                case Keep():
                    self._announce(action)
                    records.keep(self.connection, self.hosted.name, self.mode, action.records)
                    self._log.note_records(action.records)
                case DecideAgain():
                    for mail_id in action.mail_ids:
                        mails.mark(self.connection, mail_id, mails.MailStatus.STORED)
                case Dismiss():
                    for mail_id in action.mail_ids:
                        mails.repeat_decision(self.connection, mail_id, action.reason, self.now)
                        mails.mark(self.connection, mail_id, mails.MailStatus.DECIDED)
                        silences.mark(self.connection, mail_id, Quiet())
        for grounds in to_check:
            self._log.check(grounds, matter_id)

    def tell(self, matter_id: int, event: object) -> None:
        matter = self.view.matter(matter_id)
        if matter is None:
            raise LookupError(f"Conversation {matter_id} is not of this desk and mode.")
        kind = next(kind for kind in self.hosted.desk.kinds if kind.name == matter.kind)
        turn = kind.step(
            matter.state, event, Moment(self.now, self.zone, matter_id, matter.token, self.view)
        )
        if isinstance(event, TimerFired) and turn.state.due_at and turn.state.due_at <= self.now:
            raise RuntimeError(f"{type(turn.state).__name__} would fire its timer for ever.")
        self._take_turn(matter_id, event, turn)

    def tell_or_mark_stuck(self, matter_id: int, event: object) -> None:
        """Gives a matter an event, and marks the matter as stuck if its step raises.

        This is for timers and for results of calls, where there is no mail that could be set aside.
        """
        try:
            with self.connection.begin_nested():
                self.tell(matter_id, event)
        except OperationalError:
            raise
        except Exception as error:
            log.exception("matter %d is stuck", matter_id)
            text = describe(error)
            matters.mark_stuck(self.connection, matter_id, event, text, self._mail_id, self.now)
            self._alert(
                alerts.stuck(self.hosted.name, matters.get(self.connection, matter_id).kind)
            )

    def withdraw_draft(self, why: str) -> None:
        """Withdraws the draft that this mail is in. Any other mails in it are decided again."""
        for draft_id in matters.opened_by(self.connection, self._mail_id or 0, DRAFT):
            self.tell(draft_id, Outdated(why, is_replaced=False, is_decided_again=True))

    def tell_of_mail(self, effect: outbox.Effect, event: type[Delivered | Undelivered]) -> None:
        """Tell a matter what became of its mail, if it asked to know."""
        tag = sent_mail.get(self.connection, effect.id).tag
        if tag is not None and self.view.matter(effect.matter_id) and effect.matter_id:
            self.tell_or_mark_stuck(effect.matter_id, event(tag))

    def queue(
        self,
        kind: outbox.EffectKind,
        payload: dict[str, Any],
        matter_id: int | None = None,
        key: str | None = None,
    ) -> int:
        effect_id = outbox.add(
            self.connection,
            self.now,
            desk=self.hosted.name,
            mode=self.mode,
            kind=kind,
            key=key or str(uuid.uuid4()),
            payload=payload,
            matter_id=matter_id,
            mail_id=self._mail_id,
        )
        if kind not in outbox.BY_COURIER:
            self._home.on_queued(self.connection, effect_id)
        return effect_id

    def push(
        self,
        push: Push,
        *,
        matter_id: int | None = None,
        key: str | None = None,
        also_for: Iterable[str] = (),
    ) -> None:
        """Queues a push to each channel of this desk or of those in `also_for`, once per `key`."""
        if self.mode is Mode.SHADOW:
            return
        desks, is_page = (self.hosted.name, *also_for), push.tone == "page"
        named = push if is_page else replace(push, title=f"{self.hosted.name}: {push.title}")
        for name, channel in self._home.settings.alerts.items():
            own_key = f"push:{name}:{key or uuid.uuid4()}"
            is_heard = any(channel.takes("pages" if is_page else "alerts", one) for one in desks)
            if is_heard and not outbox.has_key(self.connection, own_key):
                self.queue(
                    outbox.EffectKind.PUSH, stored.dump(Pushing(name, named)), matter_id, own_key
                )

    def push_alert(self, alert: Alert) -> None:
        """Pushes an alert, at most once an hour for each kind. Every alert is still mailed."""
        kind = alert.cause.partition(":")[0]
        self.push(Push.of(alert.reply), key=f"{self.hosted.name}:{self.now:%Y-%m-%dT%H}:{kind}")

    def _start(self, start: Start) -> None:
        token = new_token()
        matter_id = matters.add(
            self.connection, self.hosted.name, self.mode, start, token, self.now
        )
        if start.opening is None:
            self.tell(matter_id, Opened())
        else:
            turn = start.opening(Moment(self.now, self.zone, matter_id, token, self.view))
            self._take_turn(matter_id, Opened(), turn)

    def _take_turn(self, matter_id: int, event: object, turn: Turn) -> None:
        self.first_matter_id = self.first_matter_id or matter_id
        matters.take_turn(self.connection, matter_id, event, turn, self._mail_id, self.now)
        self._log.note_turn(event, turn.state)
        self.act(turn.actions, matter_id)

    def _thread_of(self, send: Send) -> tuple[str, tuple[str, ...]]:
        """Returns the subject and the references that put the mail in its thread."""
        earlier = outbox.of_matter(self.connection, send.follows) if send.follows else []
        for effect in earlier:
            if effect.kind == outbox.EffectKind.MAIL:
                mail = stored.load(effect.payload, [Outgoing])
                return f"Re: {base_subject(mail.subject)}", (*mail.references, mail.message_id)
        return header_text(send.subject), send.origin.references if send.origin else ()

    def send(self, send: Send, key: str) -> None:
        """Queues a mail under a key of the caller's, by which it can be found again."""
        self._log.check(send.reply.grounds, None)
        self._send(send, None, key)

    def _send(self, send: Send, matter_id: int | None = None, key: str | None = None) -> None:
        if send.origin is None and (matter_id or self._mail_id or key):
            send = replace(send, to=self._present_for(send))
        if owed := self._unread_by(send.to):
            send = replace(send, reply=send.reply.ending_with(owed))
        self._queue_mail(send, matter_id, key)

    def _present_for(self, send: Send) -> tuple[str, ...]:
        """Returns the recipients, with anybody who is away replaced by their stand-in."""
        team = self.hosted.desk.settings.trusted
        away = absences(self.view, self.today, team) if set(team) & set(send.to) else {}
        if away and self._mail_id is not None and not isinstance(send, Page):
            # Whoever has just written is there to read what follows from it.
            away.pop(mails.get(self.connection, self._mail_id).sender or "", None)
        return present_for(send.to, away)

    def _queue_mail(self, send: Send, matter_id: int | None = None, key: str | None = None) -> None:
        if send.origin and self.hosted.desk.settings.is_never_answered(send.origin.sender):
            if send.tag is not None and matter_id is not None:
                self.tell(matter_id, Undelivered(send.tag))
                self._alert(alerts.undelivered(self.hosted.name, send.to[:1], send.subject))
            self.act([Quiet()])
            return
        if self._mail_id is not None and (
            capped := capped_recipient(self.connection, self._mail_id, send, self.view, matter_id)
        ):
            cap = self.hosted.desk.settings.reply_cap
            self.act([Quiet(needs_a_look=True), alerts.capped(capped, cap)])
            send = replace(send, to=tuple(who for who in send.to if who != capped))
            if not send.to:
                return
        subject, thread = self._thread_of(send)
        answers = thread[-1] if send.origin and thread else None
        if edit := edit_for(send, subject, answers, self.view):
            send = edited(send, edit)
            self.act([Keep([replace(edit, is_used=True)])])
        mail = outgoing(self.hosted.desk.settings, send, subject, thread)
        effect_id = self.queue(outbox.EffectKind.MAIL, stored.dump(mail), matter_id, key)
        sent_mail.add(self.connection, effect_id, send, mail, self.now)

    def own_up(self) -> None:
        """Sends the note about unread words as a mail of its own, if no answer will carry it."""
        if self._mail_id is None or self.hosted.desk.settings.is_public:
            return
        mail = mails.get(self.connection, self._mail_id)
        if mail.sender and (owed := self._unread_by((mail.sender,))):
            effects = outbox.caused_by(self.connection, mail.id)
            if not any(
                one.status == outbox.EffectStatus.PENDING and one.kind == outbox.EffectKind.CALL
                for one in effects
            ):
                origin = Origin(mail.sender, base_subject(mail.subject), (mail.message_id,))
                alone = origin.answer(reply(FixedText.NOT_UNDERSTOOD, "Nothing has changed", owed))
                self._queue_mail(alone)

    def _unread_by(self, to: tuple[str, ...]) -> Block | None:
        """Returns the note about unread words, if their writer is in `to` and still lacks it."""
        if self._mail_id is None or self.hosted.desk.settings.is_public:
            return None
        decisions = mails.decisions_on(self.connection, self._mail_id)
        if not (decisions and unread_in(decisions[-1].evidence)):
            return None
        sender = mails.get(self.connection, self._mail_id).sender
        sent = (
            stored.load(effect.payload, [Outgoing])
            for effect in outbox.caused_by(self.connection, self._mail_id)
            if effect.kind == outbox.EffectKind.MAIL and effect.queued_at >= decisions[-1].at
        )
        is_owed = sender in to and not any(sender in mail.to for mail in sent)
        return owning_up(decisions[-1].evidence) if is_owed else None

    def _announce(self, keep: Keep) -> None:
        endpoints = self._home.settings.webhooks
        if endpoints and self.mode is Mode.LIVE:
            for event in webhooks_for(self.hosted, endpoints, keep.records, self.view, self.now):
                self.queue(outbox.EffectKind.WEBHOOK, stored.dump(event))

    def _alert(self, alert: Alert) -> None:
        key = f"alert:{self.hosted.name}:{self.mode}:{self.today}:{alert.cause}"
        to = tuple(
            who for who in self.hosted.desk.settings.operators if who not in alert.unreachable
        )
        if outbox.has_key(self.connection, key):
            return
        if not isinstance(alert, Notice):
            self.push_alert(alert)
        if to:
            self._send(Send(to, alert.reply), None, key)


@contextmanager
def committing(home: Home, hosted: HostedDesk) -> Iterator[Commit]:
    """Opens a transaction for a change that was not caused by a mail."""
    with home.database.transaction() as connection:
        yield Commit(connection, home, hosted, hosted.mode)


def outgoing(settings: DeskSettings, send: Send, subject: str, thread: tuple[str, ...]) -> Outgoing:
    domain = settings.address.rpartition("@")[2].encode("idna").decode()
    return Outgoing(
        message_id=f"{uuid.uuid4().hex}@{domain}",
        sender=settings.address,
        sender_name=settings.name,
        to=send.to,
        subject=subject,
        text=as_text(send.reply.blocks),
        html=as_html(
            send.reply.blocks,
            reply_address=settings.address,
            reply_subject=f"Re: {base_subject(subject)}",
        ),
        references=thread,
        is_reply=send.origin is not None,
        files=send.files,
    )


def cause_of(error: OperationalError) -> str:
    """Returns the first line of the driver's error. Later lines may quote private data."""
    return str(error.orig).partition("\n")[0]


def describe(error: Exception) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())[:500]
