"""The bench's database only says when it has finished. The mailboxes say what it did."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from email.utils import make_msgid
from typing import TypeVar

import sqlalchemy as sa

from steward.core.errors import BadInput, TryLater
from steward.golden.cases import Earlier, SyntheticMail
from steward.golden.labels import Action
from steward.golden.live.scenarios import Scenario
from steward.golden.live.second_mailbox import SecondMailbox
from steward.golden.scoring import intent_of
from steward.golden.sets import GoldenSet
from steward.golden.synthetic_mail import raw_of
from steward.mail import Mail
from steward.mail.compose import OUR_HEADER
from steward.runtime.home import Home, HostedDesk
from steward.runtime.intake import IntakeResult
from steward.runtime.outcomes import CausedMail, Outcome, outcome_of
from steward.store import mails, outbox, schema, sent_mail

T = TypeVar("T")

_LOOK_EVERY = 0.25
_QUIET_SHARE = 0.1
"""Of the patience: how long after the last scenario a late reply is still looked for."""


@dataclass(frozen=True, slots=True)
class Observed:
    scenario: Scenario
    intent: str
    action: Action
    reason: str
    is_lost: bool = False
    """The desk wrote a mail that went missing, which is no silence."""

    @property
    def is_right(self) -> bool:
        return self.action is self.scenario.action and not self.is_lost


@dataclass(frozen=True, slots=True)
class _Sent:
    ids: frozenset[str]
    """The mail's own, and the one that its provider gave it."""
    outcome: Outcome


@dataclass(slots=True)
class LiveRun:
    home: Home
    hosted: HostedDesk
    second: SecondMailbox
    patience: float
    _sent: list[tuple[Scenario, _Sent]] = field(default_factory=list)

    def check_cap(self, planned: Sequence[Scenario]) -> None:
        hosted, cap = self.hosted, self.hosted.desk.settings.reply_cap
        since = self.home.now() - timedelta(days=1)
        with self.home.database.reading() as connection:
            had = sent_mail.answered_since(
                connection, hosted.name, hosted.mode, self.second.address, since
            )
        if (needed := had + sum(len(one.mails) for one in planned)) > cap:
            raise BadInput(
                f"{hosted.name} answers a sender {cap} times a day, and this may need {needed}. "
                "Raise its reply_cap and restart it, or pass a smaller --most."
            )

    def play(self, scenario: Scenario) -> None:
        """Raises `TryLater` if the desk never handles a mail. A dead desk is not a silent one."""
        answering: CausedMail | None = None
        for written in scenario.mails:
            sent = self._exchange(written, answering)
            is_due = any(self.second.address in one.to for one in sent.outcome.mails)
            if is_due and (reply := self._until(lambda: self._reply_to(sent))):  # noqa: B023
                answering = CausedMail(
                    reply.message_id or "", reply.to, reply.subject, reply.text, ""
                )
        self._sent.append((scenario, sent))

    def results(self) -> list[Observed]:
        time.sleep(self.patience * _QUIET_SHARE)
        return [self._observed(scenario, sent) for scenario, sent in self._sent]

    def _exchange(self, written: SyntheticMail, answering: CausedMail | None) -> _Sent:
        address = self.hosted.desk.settings.address
        own_id = make_msgid(domain=self.second.address.rpartition("@")[2])
        written = written.model_copy(update={"headers": written.headers | {"Message-ID": own_id}})
        with self.home.database.reading() as connection:
            last = connection.scalar(sa.select(sa.func.max(schema.mails.c.id))) or 0
        item, nowhere = Earlier(mail=written, at=self.home.now()), GoldenSet(self.home.path)
        self.second.send(raw_of(nowhere, item, address, answering))
        handled = self._until(lambda: self._handled(last))
        if handled is None:
            raise TryLater(
                f"{self.hosted.name} did not finish with a mail within {self.patience:g} seconds, "
                "so the run was stopped. Is `steward run` running, and is the mail in its spam "
                "folder?"
            )
        ids = frozenset([own_id.strip("<>"), handled.message_id])
        return _Sent(ids, outcome_of(self.home, IntakeResult(handled.id, is_new=True)))

    def _handled(self, after: int) -> mails.StoredMail | None:
        """Known by its sender and its turn, since some providers replace a Message-ID."""
        query = (
            sa.select(schema.mails.c.id)
            .filter_by(desk=self.hosted.name, sender=self.second.address)
            .where(schema.mails.c.id > after)
        )
        with self.home.database.reading() as connection:
            if (found := connection.scalar(query.order_by("id"))) is None:
                return None
            mail = mails.get(connection, found)
            effects = outbox.caused_by(connection, found)
        is_open = mail.status in (mails.MailStatus.STORED, mails.MailStatus.WAITING)
        is_pending = any(one.status == outbox.EffectStatus.PENDING for one in effects)
        return None if is_open or is_pending else mail

    def _reply_to(self, sent: _Sent) -> Mail | None:
        self.second.look()
        ours = {one.message_id for one in sent.outcome.mails}
        for mail in self.second.received:
            if sent.ids.intersection(mail.references[:1]) or mail.header(OUR_HEADER) in ours:
                return mail
        return None

    def _observed(self, scenario: Scenario, sent: _Sent) -> Observed:
        outcome, intent = sent.outcome, intent_of(sent.outcome)
        if self._reply_to(sent):
            return Observed(scenario, intent, Action.REPLY, outcome.reason)
        to_others = [one for one in outcome.mails if self.second.address not in one.to]
        has_left = any(self.hosted.mailbox.has_sent(one.message_id) for one in to_others)
        action = Action.ESCALATE if has_left else Action.SILENCE
        if len(to_others) < len(outcome.mails):
            return Observed(scenario, intent, action, "Its reply never came.", is_lost=True)
        if to_others and not has_left:
            return Observed(scenario, intent, action, "Its mail is not in Sent.", is_lost=True)
        return Observed(scenario, intent, action, outcome.reason)

    def _until(self, look: Callable[[], T | None]) -> T | None:
        deadline = time.monotonic() + self.patience
        while (found := look()) is None and time.monotonic() < deadline:
            time.sleep(_LOOK_EVERY)
        return found
