"""Triage, rules and receipts in YNAB."""

from datetime import timedelta

import pytest

from steward.desks.budget.transactions import CategoryLine, Filing
from tests.household import NOOR, one, usd
from tests.ledgers.bench import START, ledger_of
from tests.servers.ynab_plan import INFLOW


@pytest.fixture
def bench(ynab_bench):
    ynab_bench.home.restart(triage="each")
    ynab_bench.home.wait(minutes=5)
    return ynab_bench


def news(bench):
    return bench.home.wait(minutes=5)


def file_under(bench, name, ids):
    found = ledger_of(bench).transactions(ids).values()
    filings = [Filing(one, (CategoryLine(name, one.amount),), one.memo, False) for one in found]
    ledger_of(bench).file("key", filings)
    back = ledger_of(bench).transactions(ids)
    return [filing.took(back[filing.basis.id]) for filing in filings]


def test_ynabs_own_guess_is_asked_about_and_an_ok_approves_it(bench):
    id_ = bench.charge("Otter Cafe", 12, category="Dining", approved=False)
    question = one(news(bench))
    assert "Otter Cafe on Mar 2: Dining?" in question.text
    bench.home.ask("<yes> ok, [for the team lunch|memo]", question)
    row = bench.plan.rows[id_]
    assert (row["approved"], bench.filed(id_)) == (True, {"Dining": -12})
    assert "team lunch" in row["memo"]


def test_approving_in_ynab_closes_the_question(bench):
    id_ = bench.charge("Otter Cafe", 12, category="Dining", approved=False)
    question = one(news(bench))
    bench.plan.change(id_, approved=True)
    assert news(bench) + bench.home.wait(days=9) == []
    assert "Which stands" in bench.home.ask("Groceries", question).text


def test_pay_goes_to_ready_to_assign(bench):
    id_ = bench.plan.add_row("Camp Co Payroll", 2100)
    done = bench.home.ask("ok", one(news(bench)))
    assert bench.filed(id_) == {INFLOW: 2100}
    assert "deposit" not in done.text


def test_a_rule_flags_what_it_files_and_leaves_a_persons_flag(bench):
    bench.home.grant("Always file Alder Depot as Repairs")
    ours, theirs = (
        bench.charge("Alder Depot", 11),
        bench.charge("Alder Depot", 12, flag_color="red"),
    )

    def flags():
        return [bench.plan.rows[id_]["flag_color"] for id_ in (ours, theirs)]

    reports = news(bench)
    assert (flags(), bench.filed(theirs)) == (["purple", "red"], {"Repairs": -12})
    for report in reports:
        bench.home.ask("undo", report)
    assert (flags(), bench.filed(ours), bench.home.automatic()) == ([None, "red"], {}, [])


def test_a_bank_match_that_waits_for_approval_ends_no_rule(bench):
    bench.home.grant("Always file Alder Depot as Repairs")
    id_ = bench.charge("Alder Depot", 11)
    one(news(bench))
    bench.plan.change(id_, approved=False, matched_transaction_id="the-banks")
    assert news(bench) == []
    assert bench.home.automatic() == [("Alder Depot", "Repairs")]


def test_a_reply_about_a_row_that_was_matched_away_files_the_survivor(bench):
    by_hand = bench.charge("Alder Depot", 42)
    question = one(news(bench))
    imported = bench.charge("ALDER DEPOT 775", 42, matched_transaction_id=by_hand)
    bench.delete(by_hand)
    bench.home.ask("Repairs", question)
    assert bench.filed(imported) == {"Repairs": -42}
    assert news(bench) == []


def test_a_receipt_is_noted_without_approving_the_charge(bench):
    id_ = bench.charge("Alder Depot", "42.10", category="Repairs", approved=False)
    news(bench)
    bench.home.send(
        NOOR,
        "---------- Forwarded message ---------\nFrom: Alder Depot <orders@alder.example>\n"
        "Date: Mon, Mar 2, 2026 at 8:00 AM\nSubject: Your receipt\n\n"
        "Brass hinges $42.10\nTotal: $42.10\n",
        "Fwd: Your receipt",
    )
    row = bench.plan.rows[id_]
    assert "Brass hinges" in row["memo"]
    assert (row["approved"], bench.filed(id_)) == (False, {"Repairs": -usd("42.10").decimal})


def test_a_reconciled_row_needs_a_further_yes(bench):
    id_ = bench.charge("Alder Depot", 42, cleared="reconciled")
    doubt = bench.home.ask("Repairs", one(news(bench)))
    assert bench.server.writes == []
    bench.home.ask("yes", doubt)
    assert bench.filed(id_) == {"Repairs": -42}


def test_a_transfer_needs_a_category_only_where_it_leaves_the_budget(bench):
    bench.plan.add_account("Savings", "savings")
    bench.plan.add_account("Mortgage", "mortgage", on_budget=False)
    bench.plan.add_transfer(500, "Checking", "Savings")
    out, _ = bench.plan.add_transfer(900, "Checking", "Mortgage")
    question = one(news(bench))
    assert "$900.00" in question.subject
    bench.home.ask("Repairs", question)
    assert bench.filed(out) == {"Repairs": -900}


def test_a_row_in_a_tracking_account_is_never_asked_about(bench):
    bench.plan.add_account("Pension", "otherAsset", on_budget=False)
    bench.charge("Fund fee", 9, account="Pension")
    assert news(bench) == []


def test_a_write_that_ynab_drops_in_silence_is_not_called_done(bench):
    id_ = bench.charge("Alder Depot", 42)
    question = one(news(bench))
    bench.server.before = lambda sent: sent.body and sent.body["transactions"][0].pop("category_id")
    told = bench.home.ask("Repairs", question)
    assert "did not take the change" in told.text
    assert ("Done" in told.text, bench.filed(id_)) == (False, {})


def test_nothing_is_filed_under_a_card(bench):
    bench.plan.add_account("Visa", "creditCard")
    bench.charge("Visa annual fee", 95)
    question = one(news(bench))
    assert "card payment" not in question.text
    assert "Done" not in bench.home.ask("Visa", question).text
    assert bench.server.writes == []


def test_a_split_is_made_once_and_then_only_ynab_can_change_it(bench):
    id_ = bench.charge("Bigmart", 80)
    done = bench.home.ask("$60 groceries, rest dining", one(news(bench)))
    assert "only in YNAB itself" in done.text
    for wish in ("$50 groceries, $30 dining", "Repairs", "undo"):
        assert "I cannot change a split in YNAB" in bench.home.ask(wish, done).text
    assert (bench.filed(id_), len(bench.server.writes)) == ({"Groceries": -60, "Dining": -20}, 1)


def test_160_filings_are_one_write_which_waits_out_a_429(bench):
    bench.home.restart(auto_daily_cap=200, triage="digest")
    bench.home.grant("Always file Fernhill Market as Groceries")
    ids = [bench.charge("Fernhill Market", 1) for _ in range(160)]
    bench.server.fail("429", "PATCH")
    news(bench)
    bench.server.mend()
    asked = len(bench.server.traffic)
    bench.home.wait(minutes=4)
    assert len(bench.server.traffic) == asked
    assert bench.home.wait(minutes=2) == []
    assert [write.status for write in bench.server.writes] == [429, 200]
    assert all(bench.plan.rows[id_]["approved"] for id_ in ids)
    assert bench.balances() == START | {"Groceries": 40}


@pytest.mark.parametrize("keeps_earlier_rows", [False, True])
def test_one_bad_row_does_not_hold_up_the_others(bench, keeps_earlier_rows):
    ids = sorted(bench.charge("Alder Depot", amount) for amount in (1, 2, 3))

    def delete_the_second(sent):
        if len(bench.server.writes) == 1 and sent.body:
            bench.delete(sent.body["transactions"][1]["id"])

    bench.server.keeps_rows_before_a_bad_one = keeps_earlier_rows
    bench.server.before = delete_the_second
    assert file_under(bench, "Repairs", ids) == [True, False, True]


def test_old_rows_teach_and_only_recent_ones_are_asked_about(ynab_bench):
    bench, today = ynab_bench, ynab_bench.home.now.date()
    for days in (400, 500):
        bench.charge("Zorbly", 1, category="Repairs", on=today - timedelta(days=days))
    bench.charge("Long Forgotten", 5, on=today - timedelta(days=90))
    bench.charge("Zorbly", 1)
    bench.home.restart(triage="each")
    assert "Zorbly on Mar 2: Repairs?" in one(news(bench)).text


def test_a_renamed_category_keeps_its_history(bench):
    for _ in range(2):
        bench.spend("Zorbly", 1, "Repairs")
    news(bench)
    bench.plan.category("Repairs")["name"] = "Upkeep"
    bench.charge("Zorbly", 1)
    assert "Upkeep?" in one(news(bench)).text


def test_a_rule_that_splits_promises_no_undo_and_can_still_be_ended(bench):
    bench.home.restart(triage="digest")
    read_back = bench.home.ask("Always split Bigmart 50/50 groceries and repairs")
    bench.home.ask("yes", read_back)
    bench.charge("Bigmart", 60)
    report = one(bench.home.wait(days=1))
    assert "can be undone" not in read_back.text
    assert "take a filing back" not in report.text
    assert "Please change it there" in bench.home.ask("undo 1", report).text
    assert bench.home.automatic() == []


def test_a_rule_and_an_open_question_follow_a_renamed_category(bench):
    bench.home.grant("Always file Zorbly as Repairs")
    bench.charge("Zorbly", 11)
    notice = one(news(bench))
    bench.charge("Zorbly", 600)
    proposal = one(news(bench))
    bench.plan.category("Repairs")["name"] = "Upkeep"
    bench.charge("Zorbly", 12)
    assert "Upkeep by your rule" in one(news(bench)).text
    assert [(r["category"], r["status"]) for r in bench.home.rows("rules")] == [
        ("Upkeep", "granted")
    ]
    assert "under Upkeep" in bench.home.ask("ok", proposal).text
    assert "stopped filing spending at Zorbly as Upkeep" in bench.home.ask("undo", notice).text
