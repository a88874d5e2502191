"""Lasting trouble, as `steward tick` finds it: told once, and once more when it is over."""

import json
import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from datetime import timedelta
from functools import partial
from types import SimpleNamespace

import pytest
from sqlalchemy.exc import OperationalError

from steward.cli.doctor import examine
from steward.cli.status import show_status
from steward.console import changes
from steward.console.site import Seat
from steward.core.errors import BadInput, TryLater
from steward.desks.budget.ledger import Outage
from steward.runtime import work
from steward.runtime.alerting import monitor
from steward.runtime.alerting.metrics import exposition
from steward.runtime.home import Home
from steward.store import sqlite
from tests.alerts.support import SECRET, equip, raising, tick
from tests.household import ELI, NOOR

on_sqlite = pytest.mark.sqlite
NOT_GOING, GOING = "My mail is not going out", "No mail of mine is held up any more"
DOWN = raising(TryLater("smtp.home.example refused the login"))


def test_a_dead_mail_server_is_pushed_once_and_stops_the_heartbeat(home, phone, smtp):
    equip(home, phone)
    smtp.fault = DOWN
    home.send(NOOR, "ping")
    tick(home, minutes=11)
    assert (phone.pushes, phone.pings) == ([], 1)
    for _ in range(4):
        tick(equip(home, phone), minutes=5)
    assert (phone.titles, phone.pings) == ([f"home: {NOT_GOING}"], 1)
    assert "refused the login" in phone.pushes[0]["message"]

    smtp.fault = None
    sent = tick(home, minutes=15) + tick(home, minutes=5) + tick(home, minutes=30)
    assert (len(sent), sent[-1]) == (3, GOING)
    assert (phone.titles[1:], phone.pings) == ([f"home: {GOING}"], 4)


@on_sqlite
def test_a_long_outage_is_told_each_day_and_leaves_no_pile_of_mail(home, phone, smtp):
    equip(home, phone)
    smtp.fault = DOWN
    home.send(NOOR, "ping")
    for _ in range(7):
        tick(home, hours=8)
    assert phone.titles == [f"home: {NOT_GOING}"] * 3
    smtp.fault = None
    assert tick(home, minutes=15).count(NOT_GOING) == 1


@on_sqlite
def test_trouble_that_comes_and_goes_does_not_flood(home, smtp):
    told = []
    for _ in range(20):
        smtp.fault = DOWN
        home.send(NOOR, "ping")
        tick(home, minutes=20)
        smtp.fault = None
        told += tick(home, minutes=15) + tick(home, minutes=5) + tick(home, minutes=5)
    assert [subject for subject in told if subject in (NOT_GOING, GOING)] == [
        NOT_GOING,
        GOING,
        NOT_GOING,
    ]


@on_sqlite
def test_one_full_mailbox_does_not_stop_the_heartbeat_or_hide_an_outage(home, phone, smtp):
    def full(recipients):
        if recipients == (ELI,):
            raise TryLater("452 mailbox full")

    equip(home, phone)
    smtp.fault = full
    home.send(ELI, "ping")
    home.send(NOOR, "ping")
    assert (tick(home, minutes=20), phone.pings) == ([NOT_GOING], 1)
    smtp.fault = DOWN
    home.send(NOOR, "ping")
    tick(home, hours=1)
    assert (len(phone.pushes), phone.pings) == (2, 1)


@on_sqlite
def test_a_ledger_outage_is_told_once_and_so_is_its_end(home, phone, monkeypatch):
    equip(home, phone)
    outage = Outage(home.now, "The token was revoked.")
    monkeypatch.setattr(home.hosted.desk.ledger, "outage", lambda: outage)
    assert len(tick(home, minutes=1) + tick(home, minutes=5) + tick(home, hours=1)) == 1
    assert (len(phone.pushes), phone.pings) == (1, 0)
    outage = None
    assert tick(home, minutes=5) + tick(home, minutes=5) == ["I can work with the ledger again"]
    assert (len(phone.pushes), phone.pings) == (2, 2)


@on_sqlite
def test_mail_that_is_stored_and_never_decided_is_told(home, monkeypatch):
    monkeypatch.setattr(work, "decide_waiting_mail", lambda home: False)
    work.take(home.home, home.hosted, home.write(NOOR, "ping").as_bytes())
    assert tick(home, minutes=14) + tick(home, minutes=1) == ["Mail is waiting to be read"]


def test_a_desk_that_is_left_paused_says_so(home, phone, capsys):
    seat = Seat(equip(home, phone).home, home.hosted)
    changes.pause(seat)
    home.send(NOOR, "ping")
    assert (tick(home, hours=11), phone.pings) == ([], 1)

    assert not examine(home.home, None, as_json=False)
    show_status(home.home, as_json=False)
    assert capsys.readouterr().out.count("paused since Mar 2 at 09:00") == 2
    show_status(home.home, as_json=True)
    assert all(json.loads(line)["paused"] for line in capsys.readouterr().out.splitlines())

    assert (tick(home, hours=1), phone.pings) == (["I am still paused"], 1)
    changes.resume(seat)
    assert (tick(home, minutes=1) + tick(home, minutes=1))[1:] == ["I am no longer paused"]
    assert len(phone.pushes) == 2


@on_sqlite
def test_a_desk_in_shadow_tells_nobody_but_misses_its_heartbeat(home, phone):
    home.restart(mode="shadow")
    changes.pause(Seat(equip(home, phone).home, home.hosted))
    assert (tick(home, hours=13), phone.pushes, phone.pings) == ([], [], 0)
    home.restart(mode="live")
    assert tick(equip(home, phone), minutes=1) == ["I am still paused"]


@on_sqlite
def test_a_disk_that_fills_is_told_in_good_time(home, phone, monkeypatch):
    equip(home, phone)
    usage = shutil.disk_usage(home.path)._replace(free=40 * 2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    assert (tick(home, minutes=1), phone.pings) == (["My disk is nearly full"], 1)


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path / "steward.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@on_sqlite
def test_with_a_locked_database_cron_alerts_once_past_the_outbox(home, phone, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.05)
    with locked(home.path):
        for _ in range(3):
            with pytest.raises(OperationalError):
                tick(equip(home, phone), minutes=45)
    (mail,) = home.collect()
    assert (mail.to, mail.subject) == ([NOOR, ELI], "Steward has stopped working")
    assert "database is locked" in mail.text
    assert (phone.titles, phone.pings) == ([mail.subject], 0)
    assert tick(equip(home, phone), minutes=5) + tick(home, minutes=5) == ["Steward works again"]
    assert (phone.titles[1:], phone.pings) == (["Steward works again"], 2)


@on_sqlite
def test_doctor_checks_each_channel_and_sends_only_when_asked(home, phone, capsys):
    wrong = {"typo": {"url": f"jsno://127.0.0.1/{SECRET}"}, "unset": {"url_env": "STEWARD_UNSET"}}
    equip(home, phone, phone={"url": phone.url}, **wrong)
    assert not examine(home.home, None, as_json=True)
    said = capsys.readouterr().out
    checks = {row["check"]: row["ok"] for row in map(json.loads, said.splitlines())}
    names = ("alerts.phone", "alerts.typo", "alerts.unset", "heartbeat")
    assert [checks[name] for name in names] == [True, False, False, True]
    assert (phone.pushes, phone.pings, SECRET in said) == ([], 0, False)

    assert examine(equip(home, phone).home, None, as_json=False, test_alert=True)
    assert (phone.titles, phone.pings) == (["A test of Steward's alerts"], 1)


@on_sqlite
def test_on_a_full_disk_the_command_pushes_once_and_then_recovers(home, phone):
    def tick_from_cron(most_bytes):
        command = [sys.executable, "-m", "steward", "--home", home.path, "tick"]
        limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
        return subprocess.run(command, preexec_fn=limit, capture_output=True).returncode

    tick(equip(home, phone))
    home.home.close()
    assert 0 not in (tick_from_cron(0), tick_from_cron(0))
    assert (phone.titles, phone.pings) == (["Steward has stopped working"], 1)
    assert tick_from_cron(resource.RLIM_INFINITY) == 0
    assert (phone.titles[1:], phone.pings) == (["Steward works again"], 2)


@on_sqlite
def test_a_database_that_will_not_open_is_told_once_that_has_lasted(home, phone):
    tick(equip(home, phone))
    home.home.close()
    (home.path / "steward.db").write_text("This is no database." * 100)
    for patience, told in ((180, []), (0.001, ["Steward has stopped working"])):
        with (
            pytest.raises(BadInput),
            monitor.starting(home.path, patience),
            Home(home.path) as broken,
        ):
            work.tick(broken)
        assert [mail.subject for mail in home.collect()] == phone.titles == told


def test_a_worker_is_unhealthy_with_a_desk_that_another_leads(home, phone, smtp):
    def worker(*desks):
        service = SimpleNamespace(home=home.home, desks=desks, swept_at=0, refused_settings=None)
        service.trouble_with = service.intake = lambda desk: None
        watching = monitor.Monitor(service)
        service.swept_at = time.monotonic()
        return watching

    def standing_after(*workers, minutes):
        home.now += timedelta(minutes=minutes)
        for one in workers:
            one.make_a_round()
        return workers[-1].standing()

    leader, spare = worker("home"), worker()
    assert standing_after(leader, spare, minutes=0) == {}
    assert standing_after(spare, minutes=3) == {("home", "unattended"): True}
    smtp.fault = DOWN
    home.send(NOOR, "ping")
    assert standing_after(leader, spare, minutes=15) == {("home", "sending"): True}
    metrics = exposition(spare).decode()
    assert 'steward_oldest_pending_seconds{desk="home",kind="mail"} 1080.0' in metrics
