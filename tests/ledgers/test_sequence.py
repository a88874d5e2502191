"""Real money, against the stand-in."""

import logging
from datetime import timedelta

import pytest

from steward.core.errors import BadInput, Refused, TryLater
from steward.desks.budget.changes import Change, Move
from steward.desks.budget.ledger import PartlyWritten, Underway
from tests.household import ELI, NOOR, approval, one, usd
from tests.ledgers.bench import START, ledger_of
from tests.ledgers.sequence_bench import TOKEN_ENV
from tests.servers.sequence import ACCOUNT_NUMBER, ROUTING_NUMBER, error

FIFTY = Change((Move("Dining", "Groceries", usd(50)),))
AFTER_FIFTY = START | {"Dining": 300, "Groceries": 250}


@pytest.fixture
def bench(sequence_bench):
    assert sequence_bench.home.wait(minutes=5) == []
    return sequence_bench


@pytest.fixture
def home(bench):
    return bench.home


@pytest.fixture
def server(bench):
    return bench.server


@pytest.fixture
def offer(home):
    return home.ask("Move $50 from Dining to Groceries")


@pytest.fixture
def started(home, server, offer):
    server.new_status = "PROCESSING"
    return home.ask(approval(offer), offer)


def approve(home, offer):
    return home.send(NOOR, approval(offer), answering=offer)


def keys_sent(server):
    return [key for method, _, key in server.requests if method == "POST"]


def write(bench, change, key="a-key"):
    ledger_of(bench).write(key, change, ledger_of(bench).read())


def test_nothing_is_done_before_it_is_complete(bench, home, server, offer, started):
    assert ("real money" in offer.text, "not done yet" in started.text) == (True, True)
    for status in ("PENDING", "A_STATUS_OF_TOMORROW"):
        server.transfers[0]["status"] = status
        home.restart()
        assert home.wait(hours=20) == []
    server.settle(only=server.transfers[0])
    done = one(home.wait(minutes=30))
    assert (done.text.startswith("Done"), "Groceries $250.00" in done.text) == (True, True)
    assert (bench.balances(), len(keys_sent(server)), home.wait(days=1)) == (AFTER_FIFTY, 1, [])


@pytest.mark.parametrize(
    ("status", "code", "why"),
    [
        ("INCOMPLETE", "INSUFFICIENT_FUNDS", "too little"),
        ("ERROR", "ACH_LIMIT", "ACH_LIMIT"),
        ("CANCELLED", None, "cancelled in Sequence"),
    ],
)
def test_a_late_failure_is_told_though_the_balances_look_right(
    home, server, started, status, code, why
):
    server.settle(status, code)
    server.credit("Dining", -5000)
    server.credit("Groceries", 5000)
    failed = one(home.wait(minutes=5))
    assert (failed.text.startswith("No money was moved"), why in failed.text) == (True, True)
    assert (home.wait(days=2), len(server.transfers)) == ([], 1)


def test_a_wait_for_approval_and_a_long_delay_are_each_told_once(home, server, started):
    server.settle("PENDING_APPROVAL")
    assert "waits for your approval in Sequence" in one(home.wait(minutes=5)).text
    assert home.wait(days=4) == []
    assert one(home.wait(days=2) + home.wait(days=2)).text.startswith("Still not done")


def test_while_it_is_under_way_no_reply_sends_more(home, server, offer):
    rival = home.ask("Move $20 from Dining to Repairs", sender=ELI)
    server.new_status = "PROCESSING"
    started = one(approve(home, offer))
    assert "not send it twice" in home.ask(approval(offer), offer, ELI).text
    for words in ("cancel", "undo"):
        assert "cannot stop" in home.ask(words, started).text
    assert "not settled" in home.ask("Move $50 from Repairs to Groceries").text
    assert "not settled" in one(approve(home, rival)).text
    assert len(server.transfers) == 1
    server.settle()
    home.wait(minutes=30)
    approve(home, rival)
    assert len(server.transfers) == 2


def test_nor_while_its_fate_is_in_doubt(home, server, offer):
    rival = home.ask("Move $20 from Dining to Repairs", sender=ELI)
    server.new_status = "PROCESSING"
    server.fail_next("POST", after_acting=True)
    approve(home, offer)
    assert any("not settled" in mail.text for mail in approve(home, rival))
    assert len(server.transfers) == 1


def test_an_undo_needs_its_own_approval(bench, home, offer):
    back = home.ask("undo", one(approve(home, offer)))
    assert bench.balances() == AFTER_FIFTY
    assert one(approve(home, back)).text.startswith("Undone")
    assert bench.balances() == START


@pytest.mark.parametrize("reply", [None, error(500, "UNEXPECTED_ERROR"), (201, "<html>", {})])
def test_a_lost_answer_pays_once(bench, home, server, offer, reply):
    server.fail_next("POST", reply, after_acting=True)
    assert approve(home, offer) == []
    home.restart()
    assert one(home.wait(minutes=1)).text.startswith("Done")
    assert (bench.balances(), len(server.transfers)) == (AFTER_FIFTY, 1)


def test_a_transfer_that_is_not_listed_yet_is_asked_for_under_the_same_key(home, server, offer):
    server.new_status = "PROCESSING"
    server.fail_next("POST", after_acting=True)
    approve(home, offer)
    server.not_yet_visible.add(server.transfers[0]["id"])
    assert "not done yet" in one(home.wait(minutes=1)).text
    assert home.wait(minutes=5) == []
    first, second = keys_sent(server)
    assert (first, len(server.transfers)) == (second, 1)


@pytest.mark.parametrize("arrived", [True, False])
def test_past_the_keys_life_the_history_decides(bench, home, server, arrived):
    server.transfer("Dining", "Groceries", 5000)
    offer = home.ask("Move $50 from Dining to Groceries")
    server.fail_next("POST", after_acting=arrived)
    approve(home, offer)
    server.transfer("Dining", "Groceries", 5000, ruleId="a-rule", origin="RULE")
    for _ in range(75):  # They push ours off the history's first page.
        server.transfer("Dining", "Repairs", 100)
        server.transfer("Repairs", "Dining", 100)
    with bench.outage():
        home.wait(hours=25)
    assert home.wait(minutes=20)[-1].text.startswith("Done")
    assert bench.balances() == START | {"Dining": 200, "Groceries": 350}
    assert len(set(keys_sent(server))) == len(keys_sent(server)) == (1 if arrived else 2)


def test_a_new_api_key_does_not_pay_again(bench, home, server, offer, monkeypatch):
    server.fail_next("POST", after_acting=True)
    approve(home, offer)
    server.key = "seq_the_next_key"
    assert TOKEN_ENV in one(home.wait(minutes=5)).text
    monkeypatch.setenv(TOKEN_ENV, server.key)
    assert one(home.wait(minutes=20)).text.startswith("Done")
    assert bench.balances() == AFTER_FIFTY


def test_one_plan_never_takes_anothers_transfer_for_its_own(bench, server):
    basis = ledger_of(bench).read()
    server.fail_next("POST")
    with pytest.raises(TryLater):
        ledger_of(bench).write("first", FIFTY, basis)
    write(bench, FIFTY, "second")
    ledger_of(bench).write("first", FIFTY, basis)
    assert bench.balances()["Groceries"] == 300


def test_a_plan_stops_at_a_refusal_and_tells_what_was_made_once_that_has_settled(bench, server):
    moves = tuple(Move(name, "Groceries", usd(10)) for name in ("Dining", "Repairs", "Unassigned"))
    server.new_status, server.forbidden_sources = "PROCESSING", {"Repairs"}
    with pytest.raises(Underway):
        write(bench, Change(moves))
    server.settle()
    with pytest.raises(PartlyWritten, match=r"may not move money .* I did not send it") as stopped:
        write(bench, Change(moves))
    assert stopped.value.made == moves[:1]
    assert bench.balances() == START | {"Dining": 340, "Groceries": 210}


def test_the_keys_own_limits_are_explained(home, server, offer):
    server.key_cap = 2000
    assert "more than Sequence's key may move" in one(approve(home, offer)).text


def test_no_money_moves_that_the_key_could_not_follow(home, server, offer):
    server.permissions.remove("READ_TRANSFERS")
    assert "READ_TRANSFERS" in one(approve(home, offer) + home.wait(minutes=5)).text
    assert keys_sent(server) == []


def test_transfers_are_off_until_a_cap_turns_them_on(bench, home, server, offer):
    bench.connect()
    assert "off" in one(approve(home, offer)).text
    advice = home.ask("Move $50 from Dining to Groceries")
    assert ("APPLY" in advice.text, "transfer_cap" in advice.text) == (False, True)
    assert keys_sent(server) == []


def test_a_transfer_is_still_followed_after_they_are_turned_off(bench, home, server, started):
    bench.connect()
    server.settle()
    assert one(home.wait(minutes=5)).text.startswith("Done")


def test_another_ledger_is_never_asked_whether_a_transfer_has_settled(home, started):
    home.restart(ledger={"kind": "builtin"})
    assert one(home.wait(minutes=5)).text.startswith("I cannot tell whether")


def test_nothing_outside_the_limits_is_sent_whatever_the_desk_asks(bench, server):
    bench.connect(transfer_cap=60)
    server.pod("Repairs")["canBeSource"] = False
    for why, change in {
        "transfer_cap": FIFTY + Change((Move("Unassigned", "Groceries", usd(11)),)),
        "no less than": Change((Move("Dining", "Groceries", usd("0.99")),)),
        "one pod to another": Change((Move("Dining", None, usd(5)),)),
        "no transfer from Repairs": Change((Move("Repairs", "Dining", usd(5)),)),
    }.items():
        with pytest.raises(Refused, match=why):
            write(bench, change)
    assert keys_sent(server) == []


@pytest.mark.parametrize("cap", [0, "-5", "nan", "lots", "10.005", True])
def test_a_cap_that_is_no_amount_is_refused(bench, cap):
    with pytest.raises(BadInput, match="transfer_cap"):
        bench.connect(transfer_cap=cap)


def test_needs_set_in_steward_bring_a_warning_and_a_real_cover(bench, home, server):
    home.restart(watch_overspending=True, envelopes={"Repairs": {"needs": 100, "due_day": 5}})
    offer = home.ask("Repairs is short")
    assert one(approve(home, offer)).text.startswith("Done")
    assert bench.balances()["Repairs"] == 100
    server.credit("Groceries", -23_000)
    warning = one(home.wait(days=1))
    assert "real money" in warning.text
    server.new_status = "PENDING"
    assert home.ask("1", warning, ELI).to == [ELI, NOOR]
    server.credit("Groceries", -9000)
    assert home.wait(days=1) + home.wait(days=1) == []
    server.settle()
    assert one(home.wait(minutes=30)).to == [ELI, NOOR]


@pytest.mark.parametrize("says_if_more_pages", [True, False])
def test_every_pod_that_the_key_may_see_is_read_and_nothing_else(bench, server, says_if_more_pages):
    server.says_if_more_pages, server.unreadable = says_if_more_pages, {"Unassigned"}
    for number in range(100):
        server.add(f"Card {number}", 90_000, "EXTERNAL_ACCOUNT")
    server.add("Pay", 180_000, "INCOME_SOURCE")
    server.add("Trip", 100)
    server.add("trip", 250)["balance"]["availableBalanceInCents"] = None
    server.pod("Dining")["balance"]["availableBalanceInCents"] = 34_000
    budget = ledger_of(bench).read()
    assert [e.balance for e in budget.envelopes] == [*map(usd, (200, 340, 60, 1, "2.50"))]
    assert len({name.casefold() for name in budget.names}) == 5


@pytest.mark.parametrize(
    "balance", [None, {"balanceInCents": None}, {"balanceInCents": 0, "error": "STALE"}]
)
def test_an_unknown_balance_is_never_zero(bench, server, balance):
    server.pod("Repairs")["balance"] = balance
    with pytest.raises(TryLater, match="no balance for the pod Repairs"):
        ledger_of(bench).read()


def test_a_short_wait_is_sat_out_and_a_long_one_is_left_for_later(bench, server):
    server.fail_next("GET", error(429, "RATE_LIMIT_EXCEEDED", **{"Retry-After": 0}))
    assert ledger_of(bench).read()["Dining"].balance == usd(350)
    server.fail_next("GET", error(429, "RATE_LIMIT_EXCEEDED", **{"Retry-After": 3600}))
    with pytest.raises(TryLater, match="slow down"):
        ledger_of(bench).read()


def test_bank_numbers_are_never_stored_logged_or_mailed(bench, home, server, offer, caplog):
    caplog.set_level(logging.DEBUG)
    approve(home, offer)
    server.key_cap = 100
    approve(home, home.ask("Move $9 from Dining to Repairs"))
    server.pod("Dining")["balance"] = ACCOUNT_NUMBER
    home.wait(hours=6)
    with bench.outage():
        assert home.wait(minutes=20)
    files = (file for file in home.path.rglob("*") if file.is_file())
    kept = caplog.text.encode() + b"".join(file.read_bytes() for file in files)
    assert b"Groceries" in kept
    assert [n for n in (ACCOUNT_NUMBER, ROUTING_NUMBER) if n.encode() in kept] == []


def test_a_savings_target_is_the_pods_need(bench, home, server):
    server.pod("Dining")["savingsTargetInCents"] = 340_00
    dining = ledger_of(bench).read()["Dining"]
    assert (dining.needs, dining.spare) == (usd(340), usd(10))


def test_an_idle_desk_reads_balances_every_six_hours_and_no_transfers(home, server):
    server.requests.clear()
    read_at = []
    for _ in range(26):
        home.wait(minutes=30)
        assert not any("transfers" in path for _, path, _ in server.requests)
        read_at += [home.now] if server.requests else []
        server.requests.clear()
    first, second = read_at
    assert second - first >= timedelta(hours=6)


def test_a_poll_that_fails_is_tried_again_soon(bench, home):
    with bench.revoked():
        assert "no longer takes the key" in one(home.wait(hours=6, minutes=5)).text
    home.wait(minutes=10)
    assert ledger_of(bench).outage() is None
