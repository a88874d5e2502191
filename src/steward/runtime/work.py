"""Does the work that is due, in this process. Commands use it; the service uses its parts."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

from steward.core.drafts import DRAFT, Approving, Closed, Waiting
from steward.core.errors import BadInput
from steward.core.matters import TimerFired
from steward.runtime import effects, team_replies, watchdog
from steward.runtime.alerting import courier
from steward.runtime.commit import Commit
from steward.runtime.emergency_priority import EmergencyScanner, urgent_mail
from steward.runtime.home import Home, HostedDesk
from steward.runtime.incoming import may_report_danger
from steward.runtime.instructions.releases import released_by
from steward.runtime.intake import IntakeResult, take
from steward.runtime.outcomes import Outcome, outcome_of
from steward.runtime.pipeline import decide
from steward.runtime.polling import start_routine, survey
from steward.runtime.upkeep.retention import keep_house
from steward.store import mails, matters, outbox, pauses
from steward.store.database import Connection
from steward.store.mails import MailStatus, StoredMail

_PATIENCE_SECONDS = 20.0
"""How long a command waits for another process to finish a part of its work."""


def receive(home: Home, hosted: HostedDesk, raw: bytes) -> Outcome:
    return finish(home, take(home, hosted, raw))


def receive_all(
    home: Home, hosted: HostedDesk, files: Sequence[Callable[[], bytes]]
) -> Iterator[Outcome]:
    """Outcomes come in the order of `files`, though a report of danger is handled first."""
    early: dict[int, IntakeResult] = {}
    done: dict[int, Outcome] = {}
    may_overtake = hosted.desk.settings.is_public and len(files) > 1
    for at_a_glance in (True, False) if may_overtake else ():
        for place, file in enumerate(files):
            if place in early or not may_report_danger(
                home, hosted, file(), at_a_glance=at_a_glance
            ):
                continue
            taken = early[place] = take(home, hosted, file())
            if _is_decided_out_of_turn(home, taken.mail_id):
                done[place] = finish(home, taken)
    for place, file in enumerate(files):
        yield done.get(place) or finish(home, early.get(place) or take(home, hosted, file()))


def _is_decided_out_of_turn(home: Home, mail_id: int) -> bool:
    with home.database.reading() as connection:
        mail = mails.get(connection, mail_id)
    if mail.status == MailStatus.STORED:
        decide(home, mail, out_of_turn=True)
    with home.database.reading() as connection:
        return mails.get(connection, mail_id).status != MailStatus.STORED


def rehearse(home: Home, hosted: HostedDesk, raw: bytes) -> Outcome:
    """Returns what `receive` would do if every effect succeeded. Nothing is stored or sent."""
    with rehearsing(home, hosted, raw) as taken:
        return outcome_of(home, taken, pretend=True)


@contextmanager
def rehearsing(home: Home, hosted: HostedDesk, raw: bytes) -> Iterator[IntakeResult]:
    """Inside this block, the store looks as if an unpaused desk had received the mail."""
    store_fetched = hosted.records.prefetch()
    with home.database.rehearsal():
        store_fetched()
        with home.database.transaction() as connection:
            pauses.end(connection, hosted.name, home.now())
        taken = take(home, hosted, raw)
        while _advance(home, taken.mail_id, pretend=True):
            pass
        yield taken


def finish(home: Home, taken: IntakeResult) -> Outcome:
    """Finishes a mail's work. It does so for a duplicate too, whose first run may have died
    halfway.
    """
    with courier.alongside(home):
        _see_through(home, taken.mail_id)
    with home.database.reading() as connection:
        mail = mails.get(connection, taken.mail_id)
        hosted = home.hosted_desks[mail.desk]
        is_the_teams = mail.sender in hosted.desk.settings.trusted
        turns = matters.turns_after(connection, mail.id) if is_the_teams else ()
    for turn in turns:
        if (turn.kind, turn.state) == (DRAFT, Approving.__name__):
            finish_draft(home, hosted, turn.matter_id)
    return outcome_of(home, taken)


def finish_draft(home: Home, hosted: HostedDesk, draft_id: int, after: int | None = None) -> None:
    """Finishes what a verdict causes: the draft's mails, and the effects later than `after`."""
    with home.database.reading() as connection:
        draft = hosted.view(connection).matter(draft_id)
        after = outbox.latest_id(connection) if after is None else after
    state = draft.state if draft else None
    state = state.draft if isinstance(state, Approving) else state
    mail_ids = state.mail_ids if isinstance(state, Waiting | Closed) else ()
    with courier.alongside(home):
        # The last mail brings the decision on all of them.
        for mail_id in (*mail_ids[-1:], *mail_ids):
            _see_through(home, mail_id)
        with home.database.reading() as connection:
            queued = [one for one in outbox.after(connection, after) if one.desk == hosted.name]
        for effect in queued:
            effects.carry_out(home, effect.id)


def _see_through(home: Home, mail_id: int) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        if _advance(home, mail_id):
            continue
        if not _is_unfinished(home, mail_id) or time.monotonic() > deadline:
            return
        time.sleep(0.05)


def retry(home: Home, mail: StoredMail) -> Outcome:
    with home.database.transaction() as connection:
        status = mails.get(connection, mail.id).status
        if status not in (MailStatus.HELD, MailStatus.SET_ASIDE):
            raise BadInput(f"Mail {mail.id} is {status}. Only held or set-aside mail is retried.")
        if not mails.raw(connection, mail.id):
            raise BadInput(f"The text of mail {mail.id} has been erased, so it cannot be retried.")
        mails.mark(connection, mail.id, MailStatus.STORED)
    return finish(home, IntakeResult(mail.id, is_new=True))


def tick(home: Home) -> None:
    _see_to_danger(home)
    keep_house(home)
    for hosted in home.hosted_desks.values():
        start_routine(home, hosted)
        survey(home, hosted)
        team_replies.try_to_catch_up(home, hosted)
        hosted.records.refresh()
    while True:
        progress = [decide_waiting_mail(home)]
        progress += [effects.carry_out(home, effect.id) for effect in effects.due(home)]
        # Timers come last, so that a digest tells of all that was done before it.
        if not any(progress) and not (fire_timers(home) or watchdog.patrol(home)):
            return


def _see_to_danger(home: Home) -> None:
    def send() -> None:
        for effect_id in urgent_mail(home, list(home.hosted_desks)):
            effects.carry_out(home, effect_id)

    send()
    for at_a_glance in (True, False):
        scanner = EmergencyScanner(home, at_a_glance=at_a_glance)
        while scanner.look(home.hosted_desks, on_danger=send):
            pass


def decide_waiting_mail(
    home: Home, desks: Collection[str] | None = None, go_on: Callable[[], bool] = lambda: True
) -> bool:
    """Decides the waiting mail, and stops early if `go_on` returns False after a mail."""
    with home.database.reading() as connection:
        undecided = mails.undecided(
            connection, list(home.hosted_desks if desks is None else desks), home.now()
        )
    for mail in undecided:
        decide(home, mail)
        if not go_on():
            break
    return bool(undecided)


def fire_timers(
    home: Home,
    hosted_desks: Iterable[HostedDesk] | None = None,
    go_on: Callable[[], bool] = lambda: True,
) -> bool:
    """Fires the due timers. If `go_on` returns False after one, it moves on to the next desk."""
    fired = False
    for hosted in home.hosted_desks.values() if hosted_desks is None else hosted_desks:
        with home.database.reading() as connection:
            due = matters.due(connection, hosted.name, hosted.mode, home.now())
            if pauses.current(connection, hosted.name):
                due = [one for one in due if not pauses.holds_timer(connection, hosted.name, one)]
        for matter_id in due:
            if fire(home, hosted, matter_id):
                fired = True
                if not go_on():
                    break
    return fired


def fire(home: Home, hosted: HostedDesk, matter_id: int) -> bool:
    with home.database.transaction() as connection:
        commit = Commit(connection, home, hosted, hosted.mode)
        due_at = matters.get(connection, matter_id).due_at
        if due_at is None or due_at > commit.now or outbox.is_awaited(connection, matter_id):
            return False
        if pauses.holds_timer(connection, hosted.name, matter_id):
            return False
        commit.tell_or_mark_stuck(matter_id, TimerFired())
        return True


def _advance(home: Home, mail_id: int, *, pretend: bool = False) -> bool:
    with home.database.reading() as connection:
        mail = mails.get(connection, mail_id)
        ours = _effects_ahead(connection, mail)
    if mail.status == MailStatus.STORED and (mail.not_before or home.now()) <= home.now():
        decide(home, mail)
        return True
    return any(
        effects.carry_out(home, effect.id, pretend=pretend)
        for effect in ours
        if effects.is_due(home, effect)
    ) or any(_advance(home, one, pretend=pretend) for one in released_by(home, mail))


def _is_unfinished(home: Home, mail_id: int) -> bool:
    with home.database.reading() as connection:
        mail = mails.get(connection, mail_id)
        ahead = [
            effect
            for effect in _effects_ahead(connection, mail)
            if effects.is_due(home, effect) and not pauses.holds_effect(connection, effect)
        ]
    just_released = mail.status == MailStatus.STORED and mail.not_before is None
    return just_released or bool(ahead)


def _effects_ahead(connection: Connection, mail: StoredMail) -> list[outbox.Effect]:
    """Returns the effects that a mail waits for: its own, or those of its matter."""
    if mail.status == MailStatus.WAITING and mail.matter_id is not None:
        return outbox.of_matter(connection, mail.matter_id)
    return outbox.caused_by(connection, mail.id)
