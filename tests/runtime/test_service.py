"""`steward run` against real Dovecot and an SMTP server, over TLS."""

import json
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import tomlkit

from tests.household import ENVELOPES
from tests.servers.mail import ANA, BEN, DESK, MailServer, eventually, letter


class Installation:
    def __init__(self, path, server):
        self.path, self.server, self.process = path, server, None
        self.configure()
        (path / "envelopes.csv").write_text(ENVELOPES)
        self.command("import", "home", "envelopes", path / "envelopes.csv")

    def configure(self, mode="live"):
        desk = {"kind": "budget", "address": DESK, "owners": [ANA, BEN], "mode": mode}
        desk |= {"deposit": "1800", "mailbox": self.server.settings()}
        draft = self.path / "draft.toml"
        draft.write_text(tomlkit.dumps({"desks": {"home": desk}}))
        draft.replace(self.path / "steward.toml")

    def command(self, *arguments, exits=0):
        done = subprocess.run(self._line(*arguments), capture_output=True, text=True, timeout=120)
        assert done.returncode == exits, done.stderr
        return done.stdout if exits == 0 else done.stderr

    def start(self):
        with (self.path / "log").open("w") as log:
            self.process = subprocess.Popen(self._line("run"), stderr=log)
        eventually(lambda: "ready" in self.log or self.process.poll() is not None, seconds=90)
        assert self.process.poll() is None, self.log

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(timeout=60)

    @property
    def log(self):
        return (self.path / "log").read_text()

    def rows(self, kind):
        return list(map(json.loads, self.command("list", "home", kind, "--json").splitlines()))

    def query(self, sql):
        with closing(sqlite3.connect(self.path / "steward.db")) as database:
            return database.execute(sql).fetchall()

    def wait_until_idle(self, mails):
        def is_idle():
            handled = self.query("SELECT id FROM mails WHERE status NOT IN ('stored', 'waiting')")
            pending = self.query("SELECT id FROM outbox WHERE status = 'pending'")
            return len(handled) >= mails and not pending

        eventually(is_idle, seconds=60)

    def _line(self, *arguments):
        return [sys.executable, "-m", "steward", "--home", self.path, *arguments]


@pytest.fixture
def server(monkeypatch):
    with MailServer() as server:
        monkeypatch.setenv(server.PASSWORD_ENV, server.PASSWORD)
        yield server


@pytest.fixture
def steward(tmp_path, server):
    installation = Installation(tmp_path, server)
    yield installation
    if installation.process and installation.process.poll() is None:
        installation.stop(signal.SIGKILL)


def text_of(stored):
    return stored.message.get_body(("plain",)).get_content()


def test_the_whole_exchange_with_a_kill_between_the_offer_and_its_approval(server, steward):
    server.deliver(letter("ping"))
    steward.start()
    server.submit(letter("Groceries came up $80 short", Message_ID="<ask@home.test>"))
    (offer,) = server.wait_for_mails(ANA, 1)
    assert offer.message["In-Reply-To"] == "<ask@home.test>"
    assert "Mortgage" not in text_of(offer)
    steward.wait_until_idle(mails=1)
    steward.stop(signal.SIGKILL)

    words = re.search(r"APPLY A \w+", text_of(offer))[0]
    approval = letter(words, In_Reply_To=offer.message["Message-ID"])
    server.submit(approval)
    steward.start()
    assert "Groceries $0.00, Dining $270.00" in text_of(server.wait_for_mails(ANA, 2)[1])
    server.submit(approval)
    server.submit(letter(words, sender=BEN), user=BEN)
    assert "was applied" in text_of(server.wait_for_mails(BEN, 1)[0])
    steward.wait_until_idle(mails=3)
    assert steward.stop() == 0

    balances = {row["name"]: row["balance"] for row in steward.rows("envelopes")}
    assert (balances["Groceries"], balances["Dining"]) == ("0.00", "270.00")
    delivered = [mail.message["Message-ID"] for who in (ANA, BEN) for mail in server.mails(who)]
    assert len(delivered) == 3
    assert sorted(m.message["Message-ID"] for m in server.mails(DESK, "Sent")) == sorted(delivered)
    assert [mail.flags for mail in server.mails(DESK)] == [frozenset()] * 5
    assert steward.query("SELECT 1 FROM workflow_status WHERE name = 'carry_out_effect'")
    assert "Groceries" not in steward.log
    assert "Traceback" not in steward.log


def test_a_rebuilt_mailbox_has_its_new_letter_handled_and_no_old_one_again(server, steward):
    before_us, answered = letter("help"), letter("scan", Message_ID=None)
    server.deliver(before_us)
    steward.start()
    server.deliver(answered)
    server.wait_for_mails(ANA, 1)
    steward.wait_until_idle(mails=1)
    old = [mail.raw for mail in server.mails(DESK)]
    server.rebuild([server.habits.stamp(letter("ping"), "pass"), *old])
    server.deliver(letter("how much is in Dining?"))
    steward.wait_until_idle(mails=3)
    assert [row["intent"] for row in steward.rows("mail")] == ["scan", "test", "balance"]
    assert len(server.mails(ANA)) == 3


def test_mail_that_was_read_or_follows_a_broken_one_is_still_handled(server, steward):
    steward.start()
    assert steward.stop() == 0
    server.deliver(b"From: <<<\r\nSubject: =?x?\r\n\r\n\xff\xfe", verdict=None)
    server.deliver(letter("ping"))
    with server.client() as client:
        client.select_folder("INBOX")
        client.add_flags(client.search()[-1:], [r"\Seen"])
    steward.start()
    assert "Steward is here" in text_of(server.wait_for_mails(ANA, 1)[0])
    assert len(steward.rows("set-aside")) == 1
    assert "was set aside" in steward.log
    assert [mail.flags for mail in server.mails(DESK)] == [frozenset(), {r"\Seen"}]


def test_one_service_to_a_home_with_commands_beside_it_and_an_off_switch(server, steward):
    steward.start()
    assert "Another Steward is running" in steward.command("run", exits=2)
    (steward.path / "ping.eml").write_bytes(server.habits.stamp(letter("ping"), "pass"))
    outcome = json.loads(steward.command("receive", "home", steward.path / "ping.eml", "--json"))
    assert [mail["status"] for mail in outcome["mails"]] == ["sent"]
    steward.configure(mode="shadow")
    eventually(lambda: "home (shadow)" in steward.log, seconds=60)
    server.deliver(letter("scan"))
    steward.wait_until_idle(mails=2)
    assert [row["status"] for row in steward.rows("outbox")] == ["sent", "shadow"]
    assert len(server.mails(ANA)) == len(server.mails(DESK, "Sent")) == 1
