"""Carries out the outbox. A row's lease is the only claim on an effect, whoever runs it."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from steward.core import alerts, stored
from steward.core.errors import Refused, TryLater
from steward.core.matters import Delivered, Failed, Undelivered
from steward.core.settings import Mode
from steward.mail.compose import Outgoing
from steward.runtime import sending, team
from steward.runtime.commit import Commit, describe
from steward.runtime.home import Home, Post
from steward.store import mails, outbox, pauses
from steward.store.outbox import Effect, Kind, Status

log = logging.getLogger(__name__)

_LEASE = timedelta(minutes=30)
"""Only for a holder that is alive but lost track. A dead one's lease ends with it."""

_FIRST_RETRY = timedelta(seconds=5)
_LONGEST_RETRY = timedelta(minutes=15)
_TRIES_AT_A_BUG = 5


def carry_out(home: Home, effect_id: int, *, pretend: bool = False) -> bool:
    """Try an effect once. False if it is finished, not due, or somebody else's."""
    effect = _lease(home, effect_id)
    if effect is None:
        return False
    post = home.posts[effect.desk]
    try:
        finish = _perform(home, post, effect, pretend or effect.mode == Mode.SHADOW)
    except TryLater as error:
        finish = _retry(effect, str(error))
    except Refused as error:
        finish = _give_up(effect, Failed(str(error), in_doubt=False))
    except Exception as error:
        log.exception("effect %d raised", effect.id)
        if effect.attempts < _TRIES_AT_A_BUG:
            finish = _retry(effect, describe(error))
        else:
            finish = _give_up(effect, Failed(describe(error), in_doubt=True))
    with home.database.transaction() as connection:
        current = outbox.get(connection, effect.id)
        if (current.status, current.attempts) == (Status.PENDING, effect.attempts):
            outbox.update(connection, effect.id, lease_holder=None, lease_until=None)
            finish(Commit(connection, home, post, Mode(effect.mode), effect.mail_id))
    return True


def is_leased(home: Home, effect: Effect) -> bool:
    if effect.lease_holder is None or effect.lease_until is None:
        return False
    return effect.lease_until > datetime.now(UTC) and home.presence.is_alive(effect.lease_holder)


def due(home: Home) -> list[Effect]:
    with home.database.reading() as connection:
        return [
            effect
            for effect in outbox.due(connection, home.now())
            if is_due(home, effect) and not pauses.holds_effect(connection, effect)
        ]


def is_due(home: Home, effect: Effect) -> bool:
    """What was queued while live waits for as long as its desk is back in shadow."""
    post = home.posts.get(effect.desk)
    allowed = post is not None and effect.mode in (Mode.SHADOW, post.mode)
    return allowed and effect.status == Status.PENDING and effect.not_before <= home.now()


def _lease(home: Home, effect_id: int) -> Effect | None:
    with home.database.transaction() as connection:
        effect = outbox.get(connection, effect_id)
        if not is_due(home, effect) or is_leased(home, effect):
            return None
        if pauses.holds_effect(connection, effect):
            return None
        outbox.update(
            connection,
            effect_id,
            lease_holder=home.presence.name,
            lease_until=datetime.now(UTC) + _LEASE,
            attempts=effect.attempts + 1,
        )
        return outbox.get(connection, effect_id)


Finish = Callable[[Commit], None]
"""What to commit, now that the outside has answered."""


def _perform(home: Home, post: Post, effect: Effect, pretend: bool) -> Finish:
    if effect.kind == Kind.CALL:
        call = stored.load(effect.payload, post.desk.calls)
        event = post.desk.perform(call, effect.key, pretend=pretend)
        return lambda commit: _settle(commit, effect, Status.DONE, event=event)
    if pretend:
        return lambda commit: _settle(commit, effect, Status.DONE)
    if effect.kind == Kind.COPY:
        sending.keep_copy(home, post, effect)
        return lambda commit: _settle(commit, effect, Status.DONE)
    if not effect.sendings and team.has_overtaken(home, post, effect):
        reason = "A person on the team answered first."
        return lambda commit: _settle(commit, effect, Status.CANCELLED, reason)
    try:
        delivery = sending.send(home, post, effect)
    except sending.FateUnknown as error:
        reason = str(error)
        return lambda commit: _settle(commit, effect, Status.UNCERTAIN, reason)
    return lambda commit: _sent(commit, effect, delivery)


def _sent(commit: Commit, effect: Effect, delivery: sending.Delivery) -> None:
    if delivery.refused:
        reasons = "; ".join(f"{who}: {why}" for who, why in delivery.refused.items())
        _settle(commit, effect, Status.UNDELIVERED, reasons)
        _report_undelivered(commit, effect, list(delivery.refused))
    else:
        _settle(commit, effect, Status.DONE)
    if delivery.copy is not None:
        commit.queue(Kind.COPY, stored.dump(delivery.copy))


def _retry(effect: Effect, reason: str) -> Finish:
    """An outage is waited out, however long it lasts."""
    log.warning("effect %d will be tried again: %s", effect.id, reason)
    wait = min(_FIRST_RETRY * 2 ** min(effect.attempts - 1, 16), _LONGEST_RETRY)
    return lambda commit: outbox.update(
        commit.connection, effect.id, error=reason, not_before=commit.now + wait
    )


def _give_up(effect: Effect, failed: Failed) -> Finish:
    log.error("effect %d failed: %s", effect.id, failed.reason)

    def finish(commit: Commit) -> None:
        _settle(commit, effect, Status.FAILED, failed.reason, event=failed)
        if effect.kind == Kind.MAIL:
            _report_undelivered(commit, effect)

    return finish


def _report_undelivered(commit: Commit, effect: Effect, to: list[str] | None = None) -> None:
    mail = stored.load(effect.payload, [Outgoing])
    commit.act([alerts.undelivered(commit.post.name, to or mail.to, mail.subject)])


def _settle(
    commit: Commit, effect: Effect, status: Status, error: str | None = None, event: object = None
) -> None:
    outbox.update(commit.connection, effect.id, status=status, error=error)
    if effect.kind == Kind.CALL and effect.matter_id is not None:
        commit.tell_or_mark_stuck(effect.matter_id, event)
        mails.stop_waiting_for(commit.connection, effect.matter_id)
    elif effect.kind == Kind.MAIL:
        commit.tell_of_mail(effect, Delivered if status == Status.DONE else Undelivered)
