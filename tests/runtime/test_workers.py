"""Several `steward run` on one PostgreSQL, each from a folder of its own, as on two machines."""

import re
import signal
from collections import Counter
from contextlib import ExitStack

import pytest

from tests.household import ENVELOPES
from tests.installation import Installation
from tests.servers.mail import ANA, BEN, DESK, MailServer, eventually, letter
from tests.servers.postgres import PASSWORD, Postgres
from tests.servers.submission import STALL

CABIN = "cabin@home.test"
BUDGET = {"kind": "budget", "address": DESK, "owners": [ANA], "watch_overspending": False}


@pytest.fixture
def server(monkeypatch):
    with MailServer(users=(DESK, CABIN, ANA, BEN)) as server:
        monkeypatch.setenv(server.PASSWORD_ENV, server.PASSWORD)
        yield server


@pytest.fixture
def worker(tmp_path, server):
    cabin = BUDGET | {"address": CABIN, "owners": [BEN], "mode": "live"}
    desks = {"cabin": cabin | {"mailbox": server.settings(CABIN)}}

    def start(name, url, **records):
        one = Installation(tmp_path / name, server, BUDGET, records, database=url, desks=desks)
        running.enter_context(one).start()
        return one

    with ExitStack() as running:
        yield start


def leads(worker):
    news = dict(re.findall(r"(home|cabin): (this worker leads|handed|this worker has)", worker.log))
    return {desk for desk, last in news.items() if last == "this worker leads"}


def text_of(stored):
    return stored.message.get_body(("plain",)).get_content()


def test_two_workers_share_the_desks_and_one_is_killed_for_good(server, worker, postgres):
    doomed = worker("doomed", postgres, envelopes=ENVELOPES)
    assert leads(doomed) == {"home", "cabin"}
    server.deliver(letter("Groceries came up $80 short"))
    (offer,) = server.wait_for_mails(ANA, 1)
    doomed.wait_until_idle(mails=1)
    server.smtp.after_body.append(STALL)
    server.deliver(letter("ping"))
    server.wait_for_mails(ANA, 2)  # It has left, and the worker will never hear so.

    survivor = worker("survivor", postgres)
    eventually(lambda: (leads(doomed), leads(survivor)) == ({"home"}, {"cabin"}))
    server.deliver(letter("ping", sender=BEN, to=CABIN), CABIN)
    server.wait_for_mails(BEN, 1)
    assert "on cabin" in survivor.log
    assert "on cabin" not in doomed.log

    doomed.stop(signal.SIGKILL)
    thread = {"In_Reply_To": offer.message["Message-ID"]}
    for words in (re.search(r"APPLY A \w+", text_of(offer))[0], "undo", "How much is in Dining?"):
        server.deliver(letter(words, **thread))
    survivor.wait_until_idle(mails=6)

    assert leads(survivor) == {"home", "cabin"}
    intents = [row["intent"] for row in survivor.rows("mail")]
    assert intents == ["specific_fix", "test", "apply", "undo", "balance"]
    steps = survivor.query(
        "SELECT mail_id FROM turns JOIN matters ON matters.id = matter_id "
        "WHERE kind = 'fix' ORDER BY turns.id"
    )
    assert len(set(steps)) >= 3
    assert steps == sorted(steps)
    assert sum("Moved $80.00 from Dining" in text_of(mail) for mail in server.mails(ANA)) == 1
    copies = Counter(mail.message["Message-ID"] for mail in server.mails(ANA))
    assert sorted(copies.values()) == [1, 1, 1, 1, 2]
    assert {row["status"] for row in survivor.rows("outbox")} <= {"sent", "done"}
    unfinished = "SELECT 1 FROM dbos.workflow_status WHERE status <> 'SUCCESS'"
    eventually(lambda: not survivor.query(unfinished))
    assert "Traceback" not in survivor.log
    assert survivor.stop() == 0


def test_a_frozen_worker_is_replaced_and_does_nothing_twice_when_it_wakes(server, worker, postgres):
    frozen, other = worker("frozen", postgres, envelopes=ENVELOPES), worker("other", postgres)
    eventually(lambda: leads(other) == {"cabin"})
    frozen.process.send_signal(signal.SIGSTOP)
    server.deliver(letter("ping"))
    eventually(lambda: server.mails(ANA), seconds=90)
    frozen.process.send_signal(signal.SIGCONT)
    eventually(lambda: "lost its lead" in frozen.log and len(leads(frozen)) == 1)
    server.deliver(letter("scan"))
    server.deliver(letter("ping", sender=BEN, to=CABIN), CABIN)
    other.wait_until_idle(mails=3)
    assert leads(frozen).isdisjoint(leads(other))
    assert (len(server.mails(ANA)), len(server.mails(BEN))) == (2, 1)

    assert "other settings" not in other.log
    frozen.configure(mode="shadow")
    eventually(lambda: "other settings" in other.log)


def test_a_worker_waits_out_a_restart_of_the_database(server, worker):
    with Postgres() as postgres, postgres.database() as url:
        only = worker("only", url, envelopes=ENVELOPES)
        postgres.stop()
        server.deliver(letter("ping"))
        eventually(lambda: "lost its lead" in only.log)
        assert "cannot open the database" in only.command("tick", exits=1)
        assert postgres.start()
        only.wait_until_idle(mails=1)
        assert sum("Steward is here" in text_of(mail) for mail in server.mails(ANA)) == 1
        assert PASSWORD not in only.log
        assert only.stop() == 0
