"""The whole desk on the real server."""

import httpx
import pytest

from tests.household import ELI, NOOR, approval, one
from tests.ledgers.actual_bench import is_a_write

RECEIPT = f"""\
---------- Forwarded message ---------
From: Amazon.com <auto-confirm@amazon.example>
Date: Mon, Mar 2, 2026 at 8:00 AM
Subject: Your Amazon.com order
To: <{NOOR}>

Order #111-2222222-3333333
Placed on March 2, 2026

Door hinges    $19.99

Order Total: $19.99
"""


@pytest.fixture
def bench(actual_bench):
    actual_bench.home.restart(triage="each")
    assert actual_bench.home.wait(minutes=5) == []
    return actual_bench


@pytest.fixture
def home(bench):
    return bench.home


def test_an_overspent_category_is_fixed_from_to_budget_first_and_the_fix_is_undone(bench, home):
    bench.spend("Fernhill Market", 280, "Groceries")
    before = bench.balances()
    offer = home.ask("Groceries is overspent")
    assert "Reroute" not in offer.text
    done = home.ask(approval(offer), offer)
    assert bench.balances() == before | {"Groceries": 0, "Unassigned": 0, "Dining": 310}
    assert home.ask("undo", done).text.startswith("Undone")
    assert bench.balances() == before


def test_the_daily_check_offers_a_cover(bench, home):
    home.restart(watch_overspending=True)
    bench.spend("Alder Depot", 90, "Repairs")
    warning = one(home.wait(days=1))
    assert warning.subject == "Repairs needs cover in March"
    assert home.ask("1", warning, ELI).text.startswith("Done")
    assert bench.balances()["Repairs"] == 0


def test_a_rule_files_and_a_correction_in_actual_ends_it(bench, home):
    home.grant("Always categorize Fernhill Market as Groceries")
    id_ = bench.charge("FERNHILL MARKET #7", 70)
    notice = one(home.wait(minutes=5))
    assert (bench.filed(id_), "flag" in notice.text) == ({"Groceries": -70}, False)
    bench.categorise(id_, "Dining")
    assert "stopped filing" in one(home.wait(minutes=5)).text
    assert (bench.filed(id_), home.automatic()) == ({"Dining": -70}, [])


def test_a_receipt_gives_the_note_and_a_reply_splits_and_splits_again(bench, home):
    id_ = bench.charge("AMZN Mktp US*2K4", "19.99")
    assert home.wait(minutes=5) == []
    joined = one(home.send(NOOR, RECEIPT, "Fwd: Your Amazon.com order"))
    assert bench.row(id_)["notes"] == "Door hinges"
    done = home.ask("split 15 Repairs, rest Groceries", joined)
    assert bench.filed(id_)["Repairs"] == -15
    home.ask("split 10 Repairs, rest Dining", done)
    assert (bench.filed(id_).keys(), bench.filed(id_)["Repairs"]) == ({"Repairs", "Dining"}, -10)


def test_only_what_takes_a_category_is_asked_about(bench, home):
    loan = bench.app("createAccount", {"name": "Mortgage", "offbudget": True}, -9_000_000)
    card = bench.app("createAccount", {"name": "Card"}, -5000)
    to = {payee["transfer_acct"]: payee["id"] for payee in bench.app("getPayees")}
    bench.charge("Interest", 310, loan)
    bench.charge(None, 50, payee=to[card])
    bench.charge("Long Ago", 12, date="2025-06-01")
    payment = bench.charge(None, 900, payee=to[loan])
    question = one(home.wait(minutes=5))
    assert "$900.00" in question.text
    home.ask("Bills", question)
    assert (bench.filed(payment), bench.balances()["Bills"]) == ({"Bills": -900}, -900)


def test_a_pending_charge_is_asked_about_once_it_has_posted(bench, home):
    id_ = bench.charge("Otter Cafe", 31, cleared=False, raw_synced_data='{"booked":false}')
    assert home.wait(minutes=5) == []
    bench.change(id_, cleared=True, amount=-3700)
    assert "$37.00" in one(home.wait(minutes=5)).text


def test_a_reconciled_charge_is_changed_only_after_a_yes(bench, home):
    id_ = bench.charge("Alder Depot", 42)
    question = one(home.wait(minutes=5))
    bench.change(id_, reconciled=True)
    doubt = home.ask("Repairs", question)
    assert ("reconciled" in doubt.text, bench.filed(id_)) == (True, {})
    home.ask("yes", doubt)
    assert (bench.filed(id_), bench.row(id_)["reconciled"]) == ({"Repairs": -42}, True)


def test_an_answer_follows_a_merge_but_never_lands_on_a_mere_twin(bench, home):
    typed = bench.charge("Alder", 42)
    question = one(home.wait(minutes=5))
    imported = bench.charge("ALDER DEPOT 775", 42, imported_id="bank-1")
    assert bench.do("send", "transactions-merge", [{"id": typed}, {"id": imported}]) == imported
    home.send(NOOR, "Repairs", answering=question)
    assert bench.filed(imported) == {"Repairs": -42}
    home.wait(minutes=5)
    fare = bench.charge("Metro", "2.75")
    question = one(home.wait(minutes=5))
    twin = bench.charge("Metro", "2.75")
    bench.delete(fare)
    assert any("no longer in" in mail.text for mail in home.send(NOOR, "Bills", answering=question))
    assert bench.filed(twin) == {}


def test_a_filing_that_is_dropped_on_the_way_is_not_said_to_be_done(bench, home):
    id_ = bench.charge("Alder Depot", 42)
    question = one(home.wait(minutes=5))
    with bench.meddling(
        lambda sent, forward: httpx.Response(200) if is_a_write(sent) else forward()
    ):
        assert "did not take" in home.ask("Repairs", question).text
    assert bench.filed(id_) == {}


def test_an_answer_and_a_new_charge_outlast_an_outage(bench, home):
    id_ = bench.charge("Alder Depot", 42)
    question = one(home.wait(minutes=5))
    with bench.outage():
        bench.charge("Otter Cafe", 9)
        assert home.send(NOOR, "Repairs", answering=question) == []
        assert "does not answer" in one(home.wait(minutes=20) + home.wait(minutes=20)).text
    texts = [mail.text for mail in home.wait(minutes=20)]
    assert (len(texts), any("$9.00" in text for text in texts)) == (2, True)
    assert bench.filed(id_) == {"Repairs": -42}


def test_polls_only_read_and_never_start_a_bank_sync(bench, home):
    bench.late_edit("accounts", bench.checking, account_id="x", account_sync_source="simpleFin")
    home.wait(minutes=5)
    requests = []
    with bench.meddling(lambda request, forward: requests.append(request) or forward()):
        for _ in range(12):
            home.wait(minutes=5)
    paths = {request.url.path for request in requests}
    assert paths == {"/sync/list-user-files", "/sync/sync", "/data-file-index.txt"}
    assert not any(map(is_a_write, requests))


@pytest.mark.parametrize("newer", ["server", "app"])
def test_an_unknown_schema_stops_writes_with_one_notice(bench, home, newer):
    def upgraded(request, forward):
        response = forward()
        if newer == "server" and request.url.path == "/data-file-index.txt":
            return httpx.Response(200, text=f"{response.text}migrations/1899999999999_new.sql\n")
        assert not is_a_write(request)
        return response

    offer = home.ask("Move $50 from Dining to Groceries")
    if newer == "app":
        bench.late_edit("transactions", "a-row", currency="EUR")
    with bench.meddling(upgraded):
        notice = one(home.wait(minutes=5))
        assert "stopped writing" in notice.text
        assert "$350.00" in home.ask("What is the balance of Dining?").text
        assert "Upgrade Steward" in home.ask(approval(offer), offer).text
        assert home.wait(days=1) + home.wait(days=1) == []
        assert home.balances()["Dining"] == 350


def test_a_rule_follows_a_renamed_category(bench, home):
    home.grant("Always file Zorbly as Repairs")
    bench.charge("Zorbly", 11)
    one(home.wait(minutes=5))
    bench.do("updateCategory", bench.ids["Repairs"], {"name": "Upkeep"})
    bench.charge("Zorbly", 12)
    assert "Upkeep by your rule" in one(home.wait(minutes=5)).text
