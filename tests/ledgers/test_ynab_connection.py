"""The request limit, failures, and the commands on a YNAB desk."""

import threading
from contextlib import suppress
from datetime import timedelta

import pytest

from steward.core.errors import BadInput, TryLater
from steward.runtime.home import Home
from steward.runtime.polling import survey
from tests.household import NOOR, approval, one
from tests.ledgers.bench import START, ledger_of
from tests.ledgers.ynab_bench import TOKEN_ENV
from tests.servers.ynab import TOKEN


@pytest.fixture
def bench(ynab_bench):
    ynab_bench.home.wait(minutes=5)
    return ynab_bench


def most_in_an_hour(traffic):
    times = [exchange.at for exchange in traffic]
    return max(sum(start <= at <= start + timedelta(hours=1) for at in times) for start in times)


def test_polling_only_reads_deltas_and_keeps_its_pace_across_ticks(bench):
    bench.server.traffic.clear()
    for minute in range(130):
        if minute % 7 == 0:
            bench.home.restart()
        bench.home.wait(minutes=1)
    polls = [one for one in bench.server.traffic if one.path.endswith("/transactions")]
    assert len(polls) == 26
    assert all({"since_date", "last_knowledge_of_server"} <= one.query.keys() for one in polls)
    assert most_in_an_hour(bench.server.traffic) <= 45
    assert bench.server.writes == []  # Not even the request that starts a bank import.


def test_eager_polling_leaves_room_for_people_and_never_meets_a_429(bench):
    bench.home.restart(ledger=bench.table | {"poll_seconds": 1})
    for _ in range(60):
        bench.home.wait(seconds=2)
    assert len(bench.server.traffic) <= 102
    assert "$350.00" in bench.home.ask("How much is in Dining?").text
    with suppress(TryLater):  # A read takes two requests, so the last may be cut short.
        for _ in range(100):
            ledger_of(bench).read()
    assert len(bench.server.traffic) == 190
    assert bench.home.send(NOOR, "How much is in Dining?") == []
    assert "$350.00" in bench.home.wait(hours=1)[-1].text
    assert {exchange.status for exchange in bench.server.traffic} == {200}


def test_a_dry_run_calls_nothing(bench):
    bench.server.traffic.clear()
    preview = bench.home.preview(bench.home.write(NOOR, "How much is in Dining?"))
    assert ("$350.00" in preview.mails[0].text, bench.server.traffic) == (True, [])


def test_shadow_mode_files_nothing(bench):
    home = bench.home
    home.restart(mode="shadow", triage="each")
    home.send(NOOR, "Always file Alder Depot as Repairs")
    home.send(NOOR, "yes")
    bench.charge("Alder Depot", 42)
    assert home.wait(minutes=5) == []
    assert home.rows("outbox")[-1]["what"].startswith("Filed: $42.00")
    assert bench.server.writes == []


def test_a_hiccup_is_not_worth_a_mail_and_each_outage_is_worth_one(bench):
    with bench.outage():
        assert bench.home.wait(minutes=5) + bench.home.wait(minutes=5) == []
    for amount in (11, 12):
        bench.home.wait(minutes=5)
        with bench.outage():
            bench.charge("Alder Depot", amount)
            alert = one([mail for _ in range(6) for mail in bench.home.wait(minutes=10)])
        assert "YNAB is not available (status 503)" in alert.text
        assert f"${amount}.00" in one(bench.home.wait(days=1)).text


def test_a_token_that_may_only_read_alerts_once(bench):
    offer = bench.home.ask("Move $50 from Dining to Groceries")
    bench.server.fail("403.3", "PATCH")
    bench.home.send(NOOR, approval(offer), answering=offer)
    alert = one([mail for _ in range(5) for mail in bench.home.wait(hours=12)])
    assert "may only read" in alert.text
    assert bench.balances() == START


@pytest.mark.parametrize(
    ("break_it", "told"),
    [
        (lambda bench, env: env.delenv(TOKEN_ENV), f"{TOKEN_ENV} is not set"),
        (lambda bench, env: env.setenv(TOKEN_ENV, f"Bearer {TOKEN}"), "only the token"),
        (lambda bench, env: bench.server.fail("403.1"), "subscription has lapsed"),
        (lambda bench, env: bench.server.plans.clear(), "no such plan"),
        (lambda bench, env: bench.home.restart(currency="EUR"), "kept in USD"),
    ],
)
def test_what_needs_a_person_is_told_at_once_with_its_cure(bench, monkeypatch, break_it, told):
    break_it(bench, monkeypatch)
    alert = one(bench.home.wait(minutes=5))
    assert told in alert.text
    assert TOKEN not in alert.text


def test_a_mail_before_the_first_reading_waits_for_it(ynab_bench):
    home = ynab_bench.home
    with ynab_bench.outage():
        assert home.wait(minutes=1) + home.send(NOOR, "Groceries is short") == []
        assert "Steward is here" in home.ask("ping").text
        assert "Nothing is lost" in one(home.wait(minutes=20)).text
    assert "Groceries has $200.00" in one(home.wait(minutes=20)).text


def test_a_desk_can_change_its_ledger_and_back(couple, ynab_bench):
    couple.restart(ledger={"kind": "builtin"})
    one(couple.post_charges("Otter Cafe,-9"))
    couple.restart(ledger=ynab_bench.table)
    ynab_bench.charge("Alder Depot", 42)
    assert "$42.00" in one(couple.wait(minutes=5)).subject
    couple.restart(ledger={"kind": "builtin"})
    couple.home.check()
    assert "$7.00" in one(couple.post_charges("Otter Cafe,-7")).subject
    assert "Pets has $200.00" in couple.ask("How much is in Pets?").text


def test_what_only_the_built_in_ledger_takes_is_refused(bench):
    for kind in ("envelopes", "history", "transactions"):
        with pytest.raises(BadInput, match=f"from YNAB, so it imports no {kind}"):
            bench.home.load(kind, "name,balance\nDining,1\n")
    with pytest.raises(BadInput, match="Make that change there"):
        bench.home.deposit("50")


def test_the_clock_cannot_be_set(bench, monkeypatch):
    monkeypatch.setenv("STEWARD_NOW", "2026-03-02T09:00:00-06:00")
    with pytest.raises(BadInput, match="has a real ledger"):
        Home(bench.home.path)


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [
        ({"plan": "last-used"}, "ledger.plan: give the plan's id"),
        ({"token_env": "x8Fq2LmZ"}, "not the secret itself"),
        ({"url": "http://ynab.example/v1"}, "in the clear"),
        ({"kind": "mint"}, "ledger.kind is 'mint'"),
        ({"token": "x8Fq2LmZ"}, "Did you mean token_env"),
    ],
)
def test_a_wrong_setting_is_named_and_no_secret_is_shown(ynab_bench, wrong, complaint):
    table = ynab_bench.table | wrong
    with pytest.raises(BadInput, match=complaint) as raised:
        ynab_bench.home.restart(ledger=table)
    assert "x8Fq2LmZ" not in str(raised.value)


def test_news_of_transactions_does_not_put_off_an_alert(bench):
    ledger_of(bench).transactions([bench.charge("Alder Depot", 42)])
    with bench.revoked():
        assert "does not accept the token" in one(bench.home.wait(minutes=5)).text


def test_a_ledger_that_hangs_holds_up_no_mail(bench):
    home, asked, released = bench.home, threading.Event(), threading.Event()
    bench.server.before = lambda exchange: asked.set() or released.wait(60)
    home.now += timedelta(minutes=5)
    assert not survey(home.home, home.hosted)
    assert asked.wait(60)
    assert "Steward is here" in home.ask("ping").text
    assert bench.server.traffic[-1].status is None
    released.set()
    assert "$350.00" in home.ask("How much is in Dining?").text
