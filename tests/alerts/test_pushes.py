"""What a commit pushes, through the real Apprise to a receiver on loopback."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from steward.adapters import push_channels
from steward.adapters.mailboxes.folder import FolderMailbox
from steward.console import changes
from steward.console.site import Seat
from steward.core.errors import InDoubt, Refused, TryLater
from steward.golden.scratch import Scratch
from steward.runtime import work
from steward.runtime.alerting import courier
from steward.runtime.intake import take
from tests.alerts.support import SECRET, Receiver, equip, raising, tick
from tests.household import ELI, NOOR
from tests.office import IVY, RECORDS, RENA, one, to
from tests.servers.mail import eventually

GAS = "I smell gas in my kitchen"
on_sqlite = pytest.mark.sqlite


def test_each_page_is_pushed_until_somebody_answers(office, phone):
    equip(office, phone)
    page = one(to(RENA, office.send(IVY, GAS)))
    (push,) = phone.pushes
    assert (push["title"], push["type"]) == (page.subject, "failure")
    assert all(words in push["message"] for words in ("Ivy Okafor", GAS, "Page 1"))
    tick(office, minutes=15)
    assert "Page 2" in phone.pushes[1]["message"]
    office.send(RENA, "On it", answering=page)
    tick(office, minutes=15)
    assert len(phone.pushes) == 2
    assert SECRET not in str(office.rows("outbox"))


@on_sqlite
def test_a_page_does_not_wait_for_a_mail_server_that_hangs(office, phone, smtp):
    equip(office, phone)
    smtp.fault = lambda _: eventually(lambda: phone.pushes)
    assert to(RENA, office.send(IVY, GAS))


@on_sqlite
def test_a_channel_that_hangs_holds_up_neither_mail_nor_another_channel(office, phone):
    with Receiver() as chat, ThreadPoolExecutor(1) as pool:
        equip(office, phone, chat={"url": chat.url}, phone={"url": phone.url})
        chat.may_answer.clear()
        receiving = pool.submit(office.deliver, office.write(IVY, GAS))
        eventually(lambda: chat.is_called.is_set() and phone.pushes)
        eventually(lambda: to(RENA, office.collect()))
        assert chat.pushes == []
        chat.may_answer.set()
        receiving.result()
    assert len(chat.pushes) == 1


def test_pages_outlast_a_failing_channel_which_then_gets_only_the_newest(office, phone):
    equip(office, phone)
    phone.status = 503
    office.send(IVY, GAS)
    assert "An alert channel does not work" in tick(office, minutes=15)
    assert "alerts.phone: JSON answered HTTP 503" in [row["error"] for row in office.rows("outbox")]
    equip(office, phone)
    phone.status = 200
    tick(office, minutes=3)
    (push,) = phone.pushes
    assert push["title"].startswith("EMERGENCY")
    assert ("Page 2" in push["message"], "Page 1" in push["message"]) == (True, False)


@on_sqlite
def test_a_new_page_does_not_hide_how_long_a_channel_has_failed(office, phone):
    equip(office, phone)
    phone.status = 503
    office.send(IVY, GAS)
    office.now += timedelta(minutes=15)
    with courier.alongside(office.home):  # Page 2 has its try before anybody looks for trouble.
        work.tick(office.home)
    assert "An alert channel does not work" in tick(office)
    assert "No alert channel is failing any more" not in tick(office, minutes=15) + tick(office)


@on_sqlite
def test_a_flood_of_reports_is_bundled_and_none_is_dropped(office, phone, monkeypatch):
    pushed = []
    monkeypatch.setattr(
        push_channels, "push", lambda url, title, text, tone: pushed.append(title + text)
    )
    equip(office, phone)
    leases = "".join(
        f"{n}F,Resident {n},p{n}@x.example,900,2025-06-01,2026-05-31\n" for n in range(12)
    )
    office.load("units", RECORDS["units"] + "".join(f"{n}F,1,1,900,\n" for n in range(12)))
    office.load("tenants", RECORDS["tenants"] + leases)
    for number in range(12):
        work.receive(
            office.home, office.hosted, office.write(f"p{number}@x.example", GAS).as_bytes()
        )
    assert len(pushed) == 5
    tick(office, minutes=1)
    assert len(pushed) == 6
    assert all(row["id"] in "".join(pushed) for row in office.rows("work-orders"))


@on_sqlite
def test_a_channel_hears_only_what_it_asks_for(office, phone):
    equip(office, phone, admin={"url": phone.url, "hears": "alerts"})
    office.send(IVY, GAS)
    assert phone.pushes == []


@on_sqlite
def test_shadow_a_dry_run_and_a_replay_push_nothing(office, phone):
    equip(office, phone)
    assert office.preview(office.write(IVY, GAS)).urgency == "emergency"
    with Scratch(office.home, "home") as scratch:
        assert scratch.settings.alerts == {}
    office.restart(mode="shadow")
    equip(office, phone).send(IVY, GAS)
    assert office.outcome.urgency == "emergency"
    office.restart(mode="live")
    tick(equip(office, phone), minutes=30)
    assert not phone.is_called.is_set()


@on_sqlite
def test_a_paused_desk_still_pushes_its_pages(office, phone):
    equip(office, phone)
    changes.pause(Seat(office.home, office.hosted))
    office.send(IVY, GAS)
    assert len(phone.pushes) == 1


@on_sqlite
def test_the_watchdog_pushes(unwatched, phone, smtp):
    equip(unwatched, phone)
    smtp.fault = raising(TryLater("421 busy"))
    unwatched.send(IVY, "What is my balance?")
    tick(unwatched, minutes=21)
    assert "A mail has gone unanswered" in str(phone.pushes)


@on_sqlite
def test_a_refused_mail_is_pushed_once_though_no_operator_can_be_mailed(home, phone, smtp):
    equip(home, phone)
    smtp.fault = raising(Refused("550 this account is blocked"))
    assert home.send(NOOR, "ping") + home.send(ELI, "ping") == []
    assert phone.titles == ["home: A mail was not delivered"]


@on_sqlite
def test_a_mail_of_unknown_fate_is_told(home, phone, monkeypatch):
    send = FolderMailbox.send

    def in_doubt(mailbox, raw, recipients, about_to_send):
        if NOOR not in recipients:
            return send(mailbox, raw, recipients, about_to_send)
        about_to_send()
        raise InDoubt("timed out after the body")

    monkeypatch.setattr(FolderMailbox, "send", in_doubt)
    equip(home, phone).send(NOOR, "ping")
    assert tick(home, minutes=1) + tick(home, minutes=1) == ["A mail may not have arrived"]
    assert phone.titles == ["home: A mail may not have arrived"]


@on_sqlite
def test_a_request_that_is_given_up_is_pushed(home, phone, monkeypatch):
    equip(home, phone)
    monkeypatch.setattr(home.hosted.desk, "perform", raising(Refused("It is read-only.")))
    assert len(home.send(NOOR, "How much is in Dining?")) == 1
    assert phone.titles == ["home: A request to the ledger has failed"]


@on_sqlite
def test_a_forger_cannot_make_a_phone_ring(home, phone):
    equip(home, phone)
    assert one(home.send(NOOR, "ping", forged=True)).subject == "A mail was held"
    assert not phone.is_called.is_set()


@on_sqlite
def test_what_waits_for_a_removed_channel_is_cancelled(office, phone):
    equip(office, phone, old={"url_env": "STEWARD_TEST_UNSET"})
    take(office.home, office.hosted, office.write(IVY, GAS).as_bytes())
    tick(office)
    tick(equip(office, phone), minutes=1)
    (row,) = (row for row in office.rows("outbox") if row["what"] == "Pushing")
    assert (row["status"], row["error"]) == ("cancelled", "alerts.old was removed.")


def test_a_channel_that_never_answers_is_given_up_on(phone, monkeypatch):
    monkeypatch.setattr(push_channels, "TIMEOUT_SECONDS", 1)
    phone.may_answer.clear()
    with pytest.raises(TryLater, match="did not answer"):
        push_channels.push(f"{phone.url}?rto=600", "Title", "Text", "info")
