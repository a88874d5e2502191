"""The real service under watch, in this process so that its clocks can be hurried."""

import logging
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from threading import Event

import httpx
import pytest
import tomlkit
from prometheus_client.parser import text_string_to_metric_families

from steward.adapters.mailboxes import ImapSettings, watcher
from steward.adapters.mailboxes.account import MailAccount
from steward.adapters.mailboxes.imap_reader import ImapReader
from steward.cli.run import monitoring_and_console
from steward.runtime import work
from steward.runtime.alerting import monitor, routes, troubles
from steward.runtime.home import Home
from steward.runtime.service import Service
from steward.store import sqlite
from tests.alerts.support import SECRET, add_settings, raising
from tests.alerts.test_troubles import locked
from tests.servers.mail import ANA, DESK, MailServer, eventually, letter
from tests.servers.tokens import TokenServer

FOLDER = {"kind": "folder", "authserv_id": "mx.test"}
DEAD, BACK = "home: I cannot read my mailbox", "home: I can read my mailbox again"


class Running:
    def __init__(self, path, phone, caplog):
        self.path, self.ahead, self._phone, self._caplog = path, timedelta(), phone, caplog

    def open(self, mailbox):
        desk = {"kind": "budget", "address": DESK, "owners": [ANA], "mode": "live"}
        settings = {
            "alerts": {"phone": {"url": self._phone.url}},
            "monitoring": {"heartbeat_url": self._phone.ping_url, "port": 0},
            "console": {"enabled": False},
            "desks": {"home": desk | {"mailbox": mailbox}},
        }
        (self.path / "steward.toml").write_text(tomlkit.dumps(settings))
        return Home(self.path, clock=lambda: datetime.now(UTC) + self.ahead)

    @contextmanager
    def __call__(self, mailbox):
        stop = Event()

        def serve():
            with monitoring_and_console(self.service):
                self.service.run()

        with self.open(mailbox) as home, ThreadPoolExecutor(1) as pool:
            self.service = Service(home, stop)
            self.serving = pool.submit(serve)
            try:
                yield self
            finally:
                stop.set()
        self.serving.result()

    def get(self, route):
        port = eventually(lambda: re.findall(r"are on port (\d+)", self._caplog.text))[-1]
        return httpx.get(f"http://127.0.0.1:{port}{route}")

    def wait_for(self, *kinds):
        eventually(lambda: [t["kind"] for t in self.get("/health").json()["troubles"]] == [*kinds])

    def pass_minutes(self, minutes):
        """Between two whole rounds of the monitor."""
        for skip in (minutes, 0):
            for _ in range(2):
                checked = self._checked_at()
                eventually(lambda checked=checked: self._checked_at() != checked)
            self.ahead += timedelta(minutes=skip)

    def _checked_at(self):
        with self.service.home.database.reading() as connection:
            return monitor.book_of(connection, "home").checked_at


@pytest.fixture
def running(tmp_path, phone, caplog, monkeypatch):
    for name in ("ROUND_SECONDS", "BEAT_SECONDS"):
        monkeypatch.setattr(monitor, name, 0.4)
    monkeypatch.setattr(monitor, "_GLANCE_SECONDS", 0.1)
    monkeypatch.setattr(watcher, "pause_after", lambda failures, error: 0.2)
    monkeypatch.setattr(logging.getLogger("steward"), "propagate", True)
    caplog.set_level(logging.INFO, "steward")
    return Running(tmp_path, phone, caplog)


@pytest.fixture
def server(monkeypatch):
    with MailServer() as server:
        monkeypatch.setenv(server.PASSWORD_ENV, server.PASSWORD)
        yield server


def subjects(server):
    return [mail.message["Subject"] for mail in server.mails(ANA)]


def test_a_sign_in_that_three_polls_cannot_renew_is_pushed_and_mail_is_caught_up(
    running, phone, tmp_path, monkeypatch, caplog
):
    with ExitStack() as stack:
        tokens = stack.enter_context(TokenServer(tmp_path, DESK))
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tokens.ca_file))
        server = stack.enter_context(MailServer(tokens=tokens))
        mailbox = server.settings(**tokens.settings("microsoft"))
        MailAccount(ImapSettings(**mailbox), tmp_path, "home", DESK).tokens.obtain(tokens.follow)
        steward = stack.enter_context(running(mailbox))
        steward.wait_for()

        tokens.error = "invalid_grant"
        tokens.access_tokens.clear()
        server.kick()
        eventually(lambda: phone.pushes)
        assert steward.service.intake("home").refusals >= 3
        assert "run `steward login home`" in phone.pushes[0]["message"]
        server.deliver(letter("ping", subject="While it was out"))
        steward.pass_minutes(60)
        assert (phone.titles, subjects(server)) == ([DEAD], [])

        tokens.error = None
        eventually(lambda: "Re: While it was out" in subjects(server))
        steward.pass_minutes(2)
        eventually(lambda: phone.titles == [DEAD, BACK])
    assert not any(secret in caplog.text for secret in (SECRET, *tokens.refresh_tokens))


def test_a_mailbox_that_is_dead_for_15_minutes_is_told_once_across_restarts(running, phone, server):
    with running(server.settings()) as steward:
        steward.wait_for()
        eventually(lambda: phone.pings)
        server.dovecot.stop()
        server.kick()
        steward.wait_for("mailbox")
        assert steward.get("/health").status_code == 503
        steward.pass_minutes(13)
        pings = phone.pings
    with running(server.settings()) as steward:
        steward.pass_minutes(1)
        assert phone.pushes == []
        steward.pass_minutes(1)
        eventually(lambda: phone.pushes)
    with running(server.settings()) as steward:
        steward.pass_minutes(60)
        assert ([title for title in phone.titles if title == DEAD], phone.pings) == ([DEAD], pings)


def test_a_watcher_that_hangs_is_told_by_push_and_mail(running, phone, server, monkeypatch):
    monkeypatch.setattr(troubles, "_STALLED", timedelta(seconds=2))
    with running(server.settings(poll_seconds=0.1)) as steward:
        steward.wait_for()
        released = Event()
        monkeypatch.setattr(ImapReader, "catch_up", lambda *_: released.wait(60))
        steward.wait_for("mailbox")
        steward.pass_minutes(15)
        eventually(lambda: phone.titles == [DEAD] and subjects(server))
        released.set()
        steward.wait_for()


def test_a_tick_does_not_cover_for_a_service_that_has_ended(running, phone, server):
    with running(server.settings()) as steward:
        steward.wait_for()
    pings = phone.pings
    running.ahead += timedelta(minutes=16)
    with running.open(server.settings()) as home:
        monitor.tick(home)
    assert (phone.titles, phone.pings) == ([DEAD], pings)
    assert "`steward run` has ended" in phone.pushes[0]["message"]


def test_a_loop_that_is_stuck_is_pushed(running, phone, monkeypatch):
    monkeypatch.setattr(troubles, "_STALLED", timedelta(seconds=2))
    with running(FOLDER) as steward:
        steward.wait_for()
        released = Event()
        monkeypatch.setattr(work, "decide_waiting_mail", lambda *_: released.wait(60))
        eventually(lambda: phone.titles == ["home: My work has stalled"])
        assert steward.get("/health").status_code == 503
        released.set()
        steward.wait_for()


def test_a_job_that_fails_at_each_round_is_pushed(running, phone):
    with running(FOLDER) as steward:
        steward.wait_for()
        for _ in range(4):
            assert phone.pushes == []
            running.ahead += timedelta(minutes=5)
            logging.getLogger("steward.job").error("it failed", exc_info=ValueError("private"))
        steward.wait_for("errors")
        steward.pass_minutes(1)
        eventually(lambda: phone.titles == ["home: An error keeps coming back"])
        assert "private" not in str(phone.pushes)


def test_settings_that_are_refused_are_pushed(running, phone):
    with running(FOLDER) as steward:
        steward.wait_for()
        (steward.path / "steward.toml").write_text('mode = "shadow')
        steward.wait_for("settings")
        steward.pass_minutes(15)
        eventually(lambda: phone.titles == ["home: The new settings are not in force"])


def test_a_locked_database_is_told_past_the_outbox(running, phone, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.5)
    with running(FOLDER) as steward:
        steward.wait_for()
        with locked(steward.path):
            monkeypatch.setattr(monitor, "ALARM_SECONDS", 3)
            eventually(lambda: phone.pushes and list(steward.path.glob("sent/*.eml")))
            assert steward.get("/health").status_code == 503
            assert "steward_healthy 0.0" in steward.get("/metrics").text
        eventually(lambda: phone.titles == ["Steward has stopped working", "Steward works again"])


def test_a_service_that_crashes_again_and_again_says_so_once(running, phone, monkeypatch):
    monkeypatch.setattr(work, "decide_waiting_mail", raising(KeyError("private")))
    for _ in range(2):
        with pytest.raises(KeyError), running(FOLDER) as steward:
            steward.serving.exception(timeout=60)
    assert (phone.titles, phone.pings) == (["Steward has stopped working"], 0)
    assert "private" not in str(phone.pushes)


def test_the_metrics_count_mail_and_name_nobody(running):
    with running(FOLDER) as steward:
        home = steward.service.home
        steward.wait_for()
        work.receive(home, home.hosted("home"), letter("ping"))
        text = steward.get("/metrics").text
        assert steward.get("/").status_code == 404
    samples = {
        (sample.name, *sorted(sample.labels.values())): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert samples["steward_healthy",] == samples["steward_mails", "held", "home"] == 1
    assert samples["steward_effects", "failed", "home", "mail"] == 0
    assert "@" not in text


def test_a_taken_port_is_logged_without_passing_for_ready(running, phone, caplog):
    with running.open(FOLDER):
        add_settings(running.path, monitoring={"port": phone.server_address[1]})
    with (
        Home(running.path) as home,
        routes.serving(monitor.Monitor(Service(home, Event()))) as port,
    ):
        assert port is None
    assert ("it is taken" in caplog.text, "ready" in caplog.text) == (True, False)


def test_an_idle_service_loads_no_library_for_this():
    check = (
        "import sys, steward.runtime.alerting.routes, steward.runtime.alerting.checkup;"
        "print({'apprise', 'prometheus_client', 'fastapi', 'httpx'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
