"""Carries out the effects in the outbox. A process must hold a row's lease to run its effect."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import count
from threading import Event

from sqlalchemy.exc import OperationalError

from steward.core import alerts, stored
from steward.core.errors import Refused, TryLater
from steward.core.files.states import TakeFile
from steward.core.matters import Delivered, Failed, Undelivered
from steward.core.settings import Mode
from steward.mail.compose import Outgoing
from steward.runtime import sending, team_replies
from steward.runtime.commit import Commit, cause_of, describe
from steward.runtime.home import Home, HostedDesk
from steward.runtime.upkeep.send_checks import instead_of_sending
from steward.store import mails, outbox, pauses
from steward.store.database import Connection
from steward.store.outbox import Effect, EffectKind, EffectStatus

log = logging.getLogger(__name__)

_LEASE = timedelta(minutes=30)
"""The timeout for a holder that is alive but stuck. A lease ends at once if its holder dies."""

_FIRST_RETRY = timedelta(seconds=5)
_LONGEST_RETRY = timedelta(minutes=15)
_TRIES_AT_A_BUG = 5


def carry_out(
    home: Home, effect_id: int, *, pretend: bool = False, stop: Event | None = None
) -> bool:
    """Tries an effect once. Returns False if it is finished, not due, or leased to another.

    A service passes its `stop` event, so that it waits and retries if the database cannot store the
    outcome.
    """
    effect = _lease(home, effect_id)
    if effect is None:
        return False
    hosted = home.hosted_desks[effect.desk]
    try:
        finish = _perform(home, hosted, effect, pretend or effect.mode == Mode.SHADOW)
    except TryLater as error:
        finish = _retry(effect, str(error))
    except Refused as error:
        finish = _give_up(effect, Failed(str(error), in_doubt=False))
    except OperationalError as error:
        finish = _retry(effect, f"the database is not available ({cause_of(error)})")
    except OSError as error:  # A full disk is no fault of the effect's.
        finish = _retry(effect, f"the system refused ({error.strerror or type(error).__name__})")
    except Exception as error:
        log.exception("effect %d raised", effect.id)
        finish = _after_a_bug(effect, describe(error))
    conclude(home, effect, finish, stop)
    return True


@contextmanager
def following_up(home: Home, desk: str) -> Iterator[None]:
    """After the block ends, carries out the effects that it queued and any that those cause.

    It does only what can be done at once. The service, or the next `tick`, does the rest.
    """
    with home.database.reading() as connection:
        before = outbox.latest_id(connection)
    yield
    while True:
        with home.database.reading() as connection:
            later = outbox.after(connection, before)
        ours = (one for one in later if one.mail_id is None and one.desk == desk)
        if not any(carry_out(home, one.id) for one in ours if is_due(home, one)):
            return


def conclude(home: Home, effect: Effect, finish: "Finish", stop: Event | None) -> None:
    """Stores an effect's outcome. A service keeps trying, or the effect would be done twice."""
    for tries in count():
        try:
            with home.database.transaction() as connection:
                current = outbox.get(connection, effect.id)
                if (current.status, current.attempts) == (EffectStatus.PENDING, effect.attempts):
                    outbox.update(connection, effect.id, lease_holder=None, lease_until=None)
                    hosted, mode = home.hosted_desks[effect.desk], Mode(effect.mode)
                    finish(Commit(connection, home, hosted, mode, effect.mail_id))
            return
        except OperationalError as error:
            if stop is not None and not tries:
                log.warning("effect %d waits for the database (%s)", effect.id, cause_of(error))
            if stop is None or stop.wait(1):
                raise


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
    """Whether this module should run the effect now. Pushes and webhooks are the courier's."""
    is_ours = effect.kind not in outbox.BY_COURIER
    return is_ours and is_open(home, effect) and effect.not_before <= home.now()


def is_open(home: Home, effect: Effect) -> bool:
    """Whether the effect is pending and allowed. Live ones wait while their desk is in shadow."""
    hosted = home.hosted_desks.get(effect.desk)
    allowed = hosted is not None and effect.mode in (Mode.SHADOW, hosted.mode)
    return allowed and effect.status == EffectStatus.PENDING


def _lease(home: Home, effect_id: int) -> Effect | None:
    with home.database.transaction() as connection:
        effect = outbox.get(connection, effect_id)
        if not is_due(home, effect) or is_leased(home, effect):
            return None
        if pauses.holds_effect(connection, effect):
            return None
        return lease(home, connection, effect)


def lease(home: Home, connection: Connection, effect: Effect) -> Effect:
    outbox.update(
        connection,
        effect.id,
        lease_holder=home.presence.name,
        lease_until=datetime.now(UTC) + _LEASE,
        attempts=effect.attempts + 1,
    )
    return outbox.get(connection, effect.id)


Finish = Callable[[Commit], None]
"""A function that commits the outcome, once the outside service has answered."""


def _perform(home: Home, hosted: HostedDesk, effect: Effect, pretend: bool) -> Finish:
    if effect.kind == EffectKind.CALL:
        call = stored.load(effect.payload, hosted.desk.calls)
        if isinstance(call, TakeFile):
            return _take_file(home, hosted, effect, call, pretend)
        event = hosted.desk.perform(call, effect.key, pretend=pretend)
        return lambda commit: _settle(commit, effect, EffectStatus.DONE, event=event)
    if pretend:
        return lambda commit: _settle(commit, effect, EffectStatus.DONE)
    if effect.kind == EffectKind.COPY:
        sending.keep_copy(home, hosted, effect)
        return lambda commit: _settle(commit, effect, EffectStatus.DONE)
    if ending := instead_of_sending(home, hosted, effect):
        return lambda commit: _settle(commit, effect, *ending)
    if not effect.sendings and team_replies.has_overtaken(home, hosted, effect):
        reason = "A person on the team answered first."
        return lambda commit: _settle(commit, effect, EffectStatus.CANCELLED, reason)
    try:
        delivery = sending.send(home, hosted, effect)
    except sending.FateUnknown as error:
        reason = str(error)
        return lambda commit: _leave_uncertain(commit, effect, reason)
    return lambda commit: _sent(commit, effect, delivery)


def _take_file(
    home: Home, hosted: HostedDesk, effect: Effect, call: TakeFile, pretend: bool
) -> Finish:
    """Reads a mailed file. Its records are stored in the commit that settles the effect, once."""
    from steward.runtime.files.loading import read_file  # The readers load on first use.

    store = read_file(home, hosted, call.file, Mode(effect.mode), pretend=pretend)

    def finish(commit: Commit) -> None:
        if (event := store()) is not None:
            _settle(commit, effect, EffectStatus.DONE, event=event)

    return finish


def _sent(commit: Commit, effect: Effect, delivery: sending.Delivery) -> None:
    if delivery.refused:
        reasons = "; ".join(f"{who}: {why}" for who, why in delivery.refused.items())
        _settle(commit, effect, EffectStatus.UNDELIVERED, reasons)
        _report_undelivered(commit, effect, list(delivery.refused))
    else:
        _settle(commit, effect, EffectStatus.DONE)
    if delivery.copy is not None:
        commit.queue(EffectKind.COPY, stored.dump(delivery.copy))


def _leave_uncertain(commit: Commit, effect: Effect, reason: str) -> None:
    _settle(commit, effect, EffectStatus.UNCERTAIN, reason)
    mail = stored.load(effect.payload, [Outgoing])
    commit.act([alerts.uncertain(commit.hosted.name, mail.to, mail.subject)])


def _retry(effect: Effect, reason: str) -> Finish:
    """Schedules another attempt. An outage is retried for as long as it lasts."""
    log.warning("effect %d will be tried again: %s", effect.id, reason)
    return put_off(effect, reason)


def put_off(effect: Effect, reason: str, longest: timedelta = _LONGEST_RETRY) -> Finish:
    wait = min(_FIRST_RETRY * 2 ** min(effect.attempts - 1, 16), longest)
    return lambda commit: outbox.update(
        commit.connection, effect.id, error=reason, not_before=commit.now + wait
    )


def _after_a_bug(effect: Effect, reason: str) -> Finish:
    """Retries an effect that raised an unexpected error, or gives it up after several tries.

    The count of attempts includes outages, so it is given up only if the previous attempt raised
    the same kind of error.
    """
    is_repeated = (effect.error or "").startswith(f"{reason.partition(':')[0]}:")
    if effect.attempts < _TRIES_AT_A_BUG or not is_repeated:
        return put_off(effect, reason)
    return _give_up(effect, Failed(reason, in_doubt=True))


def _give_up(effect: Effect, failed: Failed) -> Finish:
    # The reason may quote what was being sent.
    log.error("effect %d failed; `steward list %s outbox` shows why", effect.id, effect.desk)

    def finish(commit: Commit) -> None:
        _settle(commit, effect, EffectStatus.FAILED, failed.reason, event=failed)
        if effect.kind == EffectKind.MAIL:
            _report_undelivered(commit, effect)
        elif effect.kind == EffectKind.CALL:  # Its matter tells the people concerned by mail.
            commit.push_alert(alerts.given_up(effect.desk, in_doubt=failed.in_doubt))

    return finish


def _report_undelivered(commit: Commit, effect: Effect, to: list[str] | None = None) -> None:
    mail = stored.load(effect.payload, [Outgoing])
    commit.act([alerts.undelivered(commit.hosted.name, to or mail.to, mail.subject)])


def _settle(
    commit: Commit,
    effect: Effect,
    status: EffectStatus,
    error: str | None = None,
    event: object = None,
) -> None:
    outbox.update(commit.connection, effect.id, status=status, error=error)
    if effect.kind == EffectKind.CALL and effect.matter_id is not None:
        commit.tell_or_mark_stuck(effect.matter_id, event)
        commit.own_up()
        mails.stop_waiting_for(commit.connection, effect.matter_id)
    elif effect.kind == EffectKind.MAIL:
        commit.tell_of_mail(effect, Delivered if status == EffectStatus.DONE else Undelivered)
