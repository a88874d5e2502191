"""A wait lasts as long as it should in every zone, also while the clocks go forward or back."""

import re
from contextlib import ExitStack
from datetime import UTC, datetime, time, timedelta
from itertools import pairwise
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
import sqlalchemy as sa
from hypothesis import given, settings
from hypothesis import strategies as st

import steward
from steward.adapters.mailboxes.folder import FolderMailbox
from steward.console import changes as console
from steward.console.site import Seat
from steward.core.desk import ROUTINE
from steward.core.errors import TryLater
from steward.core.matters import TimerFired
from steward.mail import Proof
from steward.runtime import effects
from steward.runtime.alerting import monitor
from steward.runtime.commit import Commit
from steward.runtime.mail_reader import MailReader
from steward.store import outbox, schema
from tests.alerts.support import Receiver, equip, raising
from tests.household import NOOR, Household, approval
from tests.ledgers.sequence_bench import SequenceBench
from tests.office import IVY, PLUMBER, RENA, Office, one, to
from tests.runtime.clocks import changes, opened
from tests.servers.sequence import Sequence
from tests.upkeep.helpers import backed_up, decided, restored

SECOND, MINUTE, HOUR, DAY = (timedelta(seconds=n) for n in (1, 60, 3600, 86_400))
CHICAGO = ZoneInfo("America/Chicago")
WAITS = []

either_way = pytest.mark.parametrize("direction", ["forward", "back"])


def lasts(span, kind):
    """The function starts a wait, and returns a count that rises when that has ended."""

    def register(start):
        WAITS.append(pytest.param(span, kind, start, id=start.__name__))
        return start

    return register


def at_once(stage, sender, text, *subject, **options):
    """As `send`, but no time passes."""
    now = stage.now
    mails = stage.send(sender, text, *subject, **options)
    stage.now = now
    return mails


def scalar(stage, query):
    with stage.home.database.reading() as connection:
        return connection.scalar(query)


def timers_fired(stage, kind):
    turns = sa.select(sa.func.count()).select_from(schema.turns.join(schema.matters))
    fired = turns.where(schema.turns.c.event == "TimerFired", schema.matters.c.kind == kind)
    return lambda: scalar(stage, fired)


def attempts(stage, kind):
    query = sa.select(schema.outbox.c.attempts).filter_by(kind=kind).order_by("id").limit(1)
    return lambda: scalar(stage, query)


def mails_with(stage, words):
    seen = []
    return lambda: seen.extend(stage.collect()) or sum(words in m.subject + m.text for m in seen)


def break_the_mail_server(patch):
    patch.setattr(FolderMailbox, "send", raising(TryLater("421 busy")))


@lasts(15 * MINUTE, Office)
def next_page(birch, patch, stack):
    at_once(birch, IVY, "I smell gas")
    return mails_with(birch, "Page 2")


@lasts(DAY, Office)
def vendors_date(birch, patch, stack):
    at_once(birch, IVY, "The kitchen sink is clogged.")
    return timers_fired(birch, "repair")


@lasts(10 * MINUTE, Office)
def unsent_dispatch(birch, patch, stack):
    break_the_mail_server(patch)
    at_once(birch, IVY, "The kitchen sink is clogged.")
    return timers_fired(birch, "repair")


@lasts(12 * MINUTE, Office)
def answer_with_a_part_missing(birch, patch, stack):
    break_the_mail_server(patch)
    at_once(birch, IVY, "I am giving notice to vacate.")
    return timers_fired(birch, "answer")


@lasts(20 * MINUTE, Office)
def watchdog(birch, patch, stack):
    at_once(birch, IVY, "Thanks!")
    reviewed = sa.select(sa.func.count()).select_from(schema.memory).filter_by(key="watchdog")
    return lambda: scalar(birch, reviewed)


@lasts(7 * DAY, Household)
def read_back(home, patch, stack):
    at_once(home, NOOR, "Always file Fernhill Market as groceries")
    return timers_fired(home, "rule")


@lasts(3 * DAY, Household)
def offer(home, patch, stack):
    at_once(home, NOOR, "Move $50 from Dining to Groceries")
    return timers_fired(home, "fix")


@lasts(3 * DAY, Household)
def question(home, patch, stack):
    at_once(home, NOOR, "Move some money from Dining to Hobbies")
    return timers_fired(home, "fix")


@lasts(20 * SECOND, Household)
def unsettled_transfer(home, patch, stack):
    server = stack.enter_context(Sequence(lambda: home.now))
    SequenceBench(home, server, patch)
    home.wait(seconds=0)
    offered = one(at_once(home, NOOR, "Move $50 from Dining to Groceries"))
    server.new_status = "PROCESSING"
    at_once(home, NOOR, approval(offered), answering=offered)
    return timers_fired(home, "fix")


@lasts(30 * DAY, Household)
def receipt_without_a_charge(home, patch, stack):
    receipt = (
        "---------- Forwarded message ---------\nFrom: Alder Depot <till@alder.example>\n"
        "Subject: Your receipt\n\nThank you for your order.\nHinges    $19.99\nOrder Total: $19.99"
    )
    at_once(home, NOOR, receipt, "Fwd: Your receipt")
    return timers_fired(home, "receipt")


@lasts(36 * HOUR, Household)
def charge_without_a_receipt(home, patch, stack):
    home.restart(triage="each")
    home.load("transactions", f"date,payee,amount\n{home.now.date()},AMZN Mktp US*2K4,-19.99\n")
    home.wait(seconds=0)
    return mails_with(home, "$19.99")


@lasts(6 * HOUR, Office)
def stuck_matter(birch, patch, stack):
    at_once(birch, IVY, "I smell gas")
    page = scalar(birch, sa.select(schema.matters.c.id).filter_by(kind="page"))
    with birch.home.database.transaction() as connection, patch.context() as broken:
        broken.setattr(Commit, "tell", raising(ValueError("a bug")))
        commit = Commit(connection, birch.home, birch.hosted, birch.hosted.mode)
        commit.tell_or_mark_stuck(page, TimerFired())
    return mails_with(birch, "Page 2")


@lasts(5 * SECOND, Household)
def retry_of_a_mail(home, patch, stack):
    break_the_mail_server(patch)
    at_once(home, NOOR, "help")
    return attempts(home, "mail")


@lasts(5 * SECOND, Office)
def retry_of_a_push(birch, patch, stack):
    phone = stack.enter_context(Receiver())
    phone.status = 500
    equip(birch, phone)
    at_once(birch, IVY, "I smell gas")
    return attempts(birch, "push")


@lasts(2 * MINUTE, Household)
def retry_of_a_proof(home, patch, stack):
    with patch.context() as outage:
        outage.setattr(MailReader, "prove", lambda *_: Proof(False, "No DNS.", temporary=True))
        at_once(home, NOOR, "help")
    return mails_with(home, "")


@lasts(MINUTE, Household)
def retry_after_a_restore(home, patch, stack):
    restored(home, backed_up(home), is_database_lost=True)
    with patch.context() as outage:
        outage.setattr(FolderMailbox, "sent_since", raising(TryLater("no connection")))
        at_once(home, NOOR, "help")
    return lambda: scalar(home, sa.select(sa.func.count()).select_from(schema.decisions))


@lasts(30 * MINUTE, Household)
def lease(home, patch, stack):
    class MachinesClock(datetime):
        @classmethod
        def now(cls, tz=None):
            return home.now.astimezone(tz)

    patch.setattr(effects, "datetime", MachinesClock)
    decided(home, home.write(NOOR, "ping"))
    with home.home.database.transaction() as connection:
        effects.lease(home.home, connection, outbox.get(connection, 1))
    return attempts(home, "mail")


@lasts(12 * HOUR, Household)
def warning_of_a_long_pause(home, patch, stack):
    phone = stack.enter_context(Receiver())
    console.pause(Seat(equip(home, phone).home, home.hosted))
    return lambda: len(phone.pushes)


def tick_at(stage, instant):
    stage.now = instant
    monitor.tick(stage.home)


def unless_the_month_ends(start, end, zone):
    first = (start.astimezone(zone).replace(day=28) + 4 * DAY).date().replace(day=1)
    return min(end, datetime.combine(first, time(), zone).astimezone(UTC))


@either_way
@pytest.mark.parametrize(("span", "kind", "begin"), WAITS)
@settings(max_examples=3)
@given(data=st.data())
def test_each_timer_lease_and_retry_lasts_as_long_as_it_should(
    migrated, direction, span, kind, begin, data
):
    change = data.draw(changes(direction))
    # The change falls within the wait, or the wait begins in the hour after the change.
    ahead = st.integers(1, span // SECOND) | st.integers(-3600, 0)
    start = change.at - data.draw(ahead) * SECOND
    end = start + span
    if begin is offer:
        end = unless_the_month_ends(start, end, change.zone)
    with ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        stage = stack.enter_context(opened(kind, change.zone, start, migrated))
        count = begin(stage, patch, stack)
        before = count()
        tick_at(stage, end - SECOND)
        assert count() == before, "It ended early."
        tick_at(stage, end)
        assert count() == before + 1, "It did not end once, and on time."


@either_way
@pytest.mark.parametrize("kind", [Household, Office])
@settings(max_examples=6)
@given(data=st.data())
def test_the_daily_round_keeps_to_the_calendar(migrated, direction, kind, data):
    """Its time is near the change, so that it may be skipped on that day, or come twice."""
    change = data.draw(changes(direction))
    shown = (change.at - SECOND).astimezone(change.zone).replace(tzinfo=None) + SECOND
    named = shown + data.draw(st.integers(-4, 4)) * 15 * MINUTE
    due = sa.select(schema.matters.c.due_at).filter_by(kind=ROUTINE)
    with opened(kind, change.zone, change.at - 36 * HOUR, migrated) as stage:
        stage.restart(digest_at=named.time().isoformat())
        rounds = []
        for _ in range(3):
            tick_at(stage, rounds[-1] if rounds else stage.now)
            rounds.append(scalar(stage, due))
    is_skipped = shown <= named < shown + change.by
    expected = [named - DAY, named + change.by * is_skipped, named + DAY]
    assert [at.astimezone(change.zone).replace(tzinfo=None) for at in rounds] == expected


@pytest.mark.parametrize(
    "start", ["2026-11-01T01:50-05:00", "2026-11-01T01:10-06:00", "2026-03-08T01:50-06:00"]
)
def test_all_pages_come_a_quarter_of_an_hour_apart(migrated, start):
    with opened(Office, CHICAGO, datetime.fromisoformat(start), migrated) as birch:
        times = [birch.now for _ in to(RENA, at_once(birch, IVY, "I smell gas"))]
        for _ in range(23):
            times += [birch.now for mail in birch.wait(minutes=5) if "of at most" in mail.text]
    assert [later - earlier for earlier, later in pairwise(times)] == [15 * MINUTE] * 7


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_days_are_the_homes_however_far_it_is_from_utc(migrated, zone):
    morning, night = (datetime(2026, 3, 3, hour, tzinfo=ZoneInfo(zone)) for hour in (1, 23))
    for now in (morning, night):
        with opened(Office, now.tzinfo, now, migrated) as birch:
            job = one(to(PLUMBER, birch.send(IVY, "The kitchen sink is clogged.")))
            assert "March 3" in birch.ask(IVY, "Any news on WO-1001?").text
            told = one(birch.send(PLUMBER, "We can come tomorrow at 10am.", answering=job))
            birch.send(PLUMBER, "Invoice 4471 for $90.00 is due in 30 days.")
            assert ("Wednesday, March 4" in told.text, len(birch.rows("notes"))) == (True, 2)
        with opened(Household, now.tzinfo, now, migrated) as home:
            stands = f"stands until {now:%H:%M} on Friday, Mar 6"
            assert stands in home.ask("Move $50 from Dining to Groceries").text


def test_no_day_is_taken_from_the_time_in_utc():
    """It would be right for most of the day, and so pass every other test."""
    mistake = re.compile(
        r"\b(?:moment|letter|incoming|commit|home)\.now(?:\(\))?(?:\.date\b|:%[^Y])"
    )
    source = sorted(Path(steward.__file__).parent.rglob("*.py"))
    assert [file.name for file in source if mistake.search(file.read_text())] == []
