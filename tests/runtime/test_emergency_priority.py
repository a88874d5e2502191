"""A report of danger goes before the mail that waits, and waits for no LLM."""

import signal
import sqlite3
from contextlib import closing
from datetime import timedelta
from functools import partial
from threading import Event

import pytest

from steward.runtime import work
from steward.runtime.incoming import may_report_danger
from steward.runtime.intake import take
from tests.installation import Installation
from tests.office import COLM, IVY, NELL, RECORDS, RENA, TOMAS, one, to
from tests.servers.llm import STALL, LlmServer
from tests.servers.mail import ANA, BEN, DESK, MailServer, eventually, letter

GAS, LEAD = "I smell gas in the kitchen.", "Is the two bedroom still available?"
PROPERTY = {"kind": "property", "address": DESK, "escalate_to": BEN, "digest": False}


def leads(office, count):
    return [office.write(f"lead{number}@renters.example", LEAD) for number in range(count)]


def receive(office, mails):
    files = [partial(bytes, mail.as_bytes()) for mail in mails]
    return list(work.receive_all(office.home, office.hosted, files))


def test_among_many_files_danger_is_sent_first_and_told_in_its_place(office):
    gas, odd = (
        office.write(IVY, GAS),
        office.write(TOMAS, "My neighbor collapsed and is not waking up."),
    )
    outcomes = receive(office, [*leads(office, 3), odd, gas, gas])
    assert [one.intent for one in outcomes] == [*["lead"] * 3, *["maintenance"] * 2, "duplicate"]
    assert [IVY] in [list(mail.to) for mail in outcomes[4].mails]
    recipients = [mail.to[0] for mail in office.collect()]
    assert recipients[0] == IVY
    assert TOMAS in recipients[:-3]
    assert recipients[-3:] == [f"lead{number}@renters.example" for number in range(3)]


def test_what_only_looks_like_danger_keeps_its_turn(office):
    advice = office.write(COLM, GAS, headers={"List-Id": "<l.example>", "List-Unsubscribe": "<x>"})
    assert may_report_danger(office.home, office.hosted, advice.as_bytes(), at_a_glance=True)
    receive(office, [office.write(NELL, LEAD), advice])
    query = "SELECT sender FROM decisions JOIN mails ON mails.id = mail_id ORDER BY decisions.id"
    with office.home.database.reading() as connection:
        assert connection.exec_driver_sql(query).scalars().all() == [NELL, COLM]


def test_a_broken_file_does_not_stop_the_search_for_danger(office):
    files = [lambda: b"From: <<<\r\n\r\n\xff", office.write(IVY, GAS).as_bytes]
    outcomes = list(work.receive_all(office.home, office.hosted, files))
    assert [(one.intent, one.urgency) for one in outcomes] == [
        ("set_aside", None),
        ("maintenance", "emergency"),
    ]


def test_a_tick_sees_to_danger_first(office):
    for mail in (*leads(office, 3), office.write(IVY, GAS)):
        take(office.home, office.hosted, mail.as_bytes())
    assert [mail.to for mail in office.wait(seconds=1)[:2]] == [[IVY], [RENA]]


def test_an_answer_that_a_later_report_overtook_does_not_stop_its_pages(office):
    page = one(to(RENA, office.send(IVY, GAS)))
    answer = office.write(RENA, "On it.", answering=page)
    office.now += timedelta(minutes=5)
    receive(office, [answer, office.write(IVY, "Now there is a fire in the hallway!")])
    page = one(to(RENA, office.collect()))
    assert "fire in the hallway" in page.text
    office.send(RENA, "On it.", answering=page)
    assert to(RENA, office.wait(minutes=20)) == []


@pytest.fixture
def server(monkeypatch):
    with MailServer() as server:
        monkeypatch.setenv(server.PASSWORD_ENV, server.PASSWORD)
        yield server


def recipients(server):
    return [mail.recipients[0] for mail in server.smtp.accepted]


def test_the_service_fetches_decides_and_sends_danger_ahead_of_a_backlog(server, tmp_path):
    backlog = [letter(LEAD, sender=f"lead{number}@renters.test") for number in range(200)]
    with Installation(tmp_path, server, PROPERTY, {"units": RECORDS["units"]}) as steward:
        steward.start()
        steward.process.send_signal(signal.SIGSTOP)
        server.fill(server.habits.stamp(raw, "pass") for raw in [*backlog, letter(GAS)])
        steward.process.send_signal(signal.SIGCONT)
        eventually(lambda: {ANA, BEN} <= set(recipients(server)))
        assert max(map(recipients(server).index, (ANA, BEN))) < 50
        assert steward.query("SELECT sender FROM mails ORDER BY id LIMIT 1") == [(ANA,)]
        eventually(lambda: steward.query("SELECT count(*) FROM mails") == [(201,)])
        assert steward.stop() == 0
    assert "Traceback" not in steward.log


def test_danger_is_sent_ahead_of_replies_that_are_queued(server, tmp_path):
    thaw = Event()
    server.smtp.on_recipient = lambda envelope: thaw.wait(60) and None
    with Installation(tmp_path, server, PROPERTY, {"units": RECORDS["units"]}) as steward:
        steward.start()
        for number in range(60):
            server.deliver(letter(LEAD, sender=f"lead{number}@renters.test"))
        decided = "SELECT count(*) FROM decisions"
        eventually(lambda: steward.query(decided) == [(60,)])
        server.deliver(letter(GAS))
        eventually(lambda: steward.query(decided) == [(61,)])
        thaw.set()
        eventually(lambda: {ANA, BEN} <= set(recipients(server)))
    assert max(map(recipients(server).index, (ANA, BEN))) < 50


def test_pages_go_on_while_an_llm_hangs_over_another_mail(server, tmp_path):
    with LlmServer() as llm:
        llm.will(STALL)
        table = {"kind": "openai", "model": "m", "url": llm.url, "timeout_seconds": 120}
        with Installation(tmp_path, server, PROPERTY, {}, llm={"local": table}) as steward:
            steward.start()
            for number, words in enumerate(
                (
                    "Can I move my dental cleaning to Friday?",
                    "Please book a table for two.",
                    "Could you send me a copy of the floor plan and call me about it?",
                )
            ):
                server.deliver(letter(words, sender=f"p{number}@elsewhere.test", subject=""))
            eventually(lambda: llm.questions)
            server.deliver(letter(GAS))
            assert b"911" in server.wait_for_mails(ANA, 1)[0].raw
            eventually(lambda: any(b"Page 1 of" in mail.raw for mail in server.mails(BEN)))
            with closing(sqlite3.connect(tmp_path / "steward.db", timeout=30)) as db, db:
                db.execute("UPDATE matters SET due_at = opened_at WHERE kind = 'page'")
            eventually(lambda: any(b"Page 2 of" in mail.raw for mail in server.mails(BEN)))
            assert len(llm.questions) == 1
            assert steward.query("SELECT 1 FROM mails WHERE status = 'stored'")
