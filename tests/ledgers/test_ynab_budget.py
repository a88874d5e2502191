"""Envelopes, targets and moves in YNAB."""

from datetime import datetime

import pytest

from tests.household import NOOR, approval, one, usd
from tests.ledgers.bench import START, ledger_of
from tests.servers.ynab import Failure, HangUp
from tests.servers.ynab_plan import INFLOW


@pytest.fixture
def bench(ynab_bench):
    ynab_bench.home.wait(minutes=5)
    return ynab_bench


def interrupt(bench, write, when, fault=HangUp):
    """Approve a move of $50 from Dining to Groceries, and lose one of its two writes."""

    def strike(exchange):
        if exchange.method == "PATCH" and len(bench.server.writes) == write:
            raise fault

    offer = bench.home.ask("Move $50 from Dining to Groceries")
    setattr(bench.server, when, strike)
    mails = bench.home.send(NOOR, approval(offer), answering=offer)
    bench.server.mend()
    return mails


def test_ready_to_assign_gives_first_and_the_move_can_be_undone(bench):
    bench.spend("Fernhill Market", 280, "Groceries")
    offer = bench.home.ask("Groceries came up short")
    assert "Move $40.00 from Ready to Assign to Groceries" in offer.text
    assert "Move $40.00 from Dining to Groceries" in offer.text
    assert "only changes the budget in YNAB; no real money moves" in offer.text
    assert "APPLY B" not in offer.text
    done = bench.home.ask(approval(offer), offer)
    assert "Groceries $0.00, Ready to Assign $0.00, Dining $310.00" in done.text
    bench.home.ask("undo", done)
    assert bench.balances() == START | {"Groceries": -80}


def test_what_is_assigned_to_a_later_month_is_not_offered(bench):
    bench.plan.assign("Dining", 25, "2026-05-01")
    assert ledger_of(bench).read().pool == usd(15)
    bench.plan.assign("Dining", 15, "2026-04-01")
    bench.spend("Fernhill Market", 280, "Groceries")
    assert ledger_of(bench).read().pool == usd(0)
    offer = bench.home.ask("Groceries came up short")
    assert "from Ready to Assign" not in offer.text
    assert "Groceries $0.00" in bench.home.ask(approval(offer), offer).text


def test_a_target_for_the_whole_month_is_still_watched_for_its_pace(bench):
    bench.home.restart(watch_overspending=True)
    bench.plan.set_target("Dining", 350)
    bench.home.now = bench.home.now.replace(day=21)
    for _ in range(4):
        bench.spend("Otter Cafe", 80, "Dining")
    mails = bench.home.wait(minutes=5) + bench.home.wait(days=1)
    assert "Dining needs cover in March" in " ".join(mail.subject for mail in mails)


def test_the_month_is_the_households_and_what_rolled_over_is_kept(bench):
    bench.home.now = datetime.fromisoformat("2026-04-30T22:00:00-05:00")  # May, in UTC.
    offer = bench.home.ask("Move $50 from Dining to Groceries")
    bench.home.ask(approval(offer), offer)
    assert [bench.plan.budgeted(name, "2026-04-01") for name in ("Dining", "Groceries")] == [
        -50,
        50,
    ]
    assert bench.balances() == START | {"Dining": 300, "Groceries": 250}


@pytest.mark.parametrize(
    ("target", "spent", "needs", "due_day"),
    [
        ({"amount": 400, "day": 5}, 0, 400, 5),
        ({"amount": 400}, 100, 300, 31),
        ({"amount": 350, "day": 5}, 350, 0, 5),  # The bill is paid.
        ({"amount": 300}, 0, 300, 31),
        ({"amount": 400, "day": 5, "goal_snoozed_at": "2026-03-01T10:00:00Z"}, 0, 350, None),
        ({"amount": 400, "goal_cadence": 0, "goal_target_date": "2026-03-20"}, 0, 400, 20),
        ({"amount": 400, "goal_cadence": 13, "goal_target_date": "2026-09-20"}, 0, 400, None),
        ({"amount": 70, "day": 6, "goal_cadence": 2}, 0, 350, None),  # Every Saturday.
    ],
)
def test_a_target_is_a_need(bench, target, spent, needs, due_day):
    bench.plan.set_target("Dining", **target)
    bench.spend("Otter Cafe", spent, "Dining")
    dining = ledger_of(bench).read()["Dining"]
    assert (dining.needs, dining.due_day) == (usd(needs), due_day)


def test_needs_due_days_and_protection_can_be_set_in_steward(bench):
    bench.plan.category("Dining")["name"] = "🍜 Dining"
    own = {"repairs": {"needs": "400", "due_day": 4}, "Dining": {"protection": "protected"}}
    bench.home.restart(envelopes=own)
    bench.home.wait(minutes=5)
    offer = bench.home.ask("Repairs is short")
    assert "Repairs is $340.00 short for Wednesday, Mar 4" in offer.text
    assert "takes protected money" in bench.home.ask(approval(offer), offer).text
    bench.home.ask(f"{approval(offer)}\nALLOW: protected", offer)
    assert bench.balances()["Repairs"] == 400
    bench.plan.category("🍜 Dining")["name"] = "Eating Out"
    assert "settings for Dining" in one(bench.home.wait(days=1)).text


def test_every_category_has_a_name_of_its_own_and_hidden_ones_are_left_out(bench):
    plan = bench.plan
    for name, group in [("Misc", "Fun"), ("misc", "Bills"), ("Income", "Bills"), ("Old", "Past")]:
        plan.add_category(name, group)
    plan.add_category("Dining", "Fun", hidden=True)
    plan.groups[plan.category("Old")["category_group_id"]]["hidden"] = True
    plan.add_account("Visa", "creditCard")
    more = ["Fun: Misc", "Bills: misc", "Bills: Income", "Visa (card payment)"]
    assert ledger_of(bench).read().names == ["Groceries", "Dining", "Repairs", *more]


def test_a_cards_money_is_not_volunteered(bench):
    bench.plan.add_account("Sapphire", "creditCard")
    bench.plan.add_row("Payroll", 900, INFLOW)
    bench.plan.assign("Sapphire", 900)
    bench.home.wait(minutes=5)
    assert "Sapphire" not in bench.home.ask("Add $700 to Repairs").text
    assert "to Sapphire (card payment)" in bench.home.ask("Move $20 from Dining to Sapphire").text


@pytest.mark.parametrize("write", [1, 2])
@pytest.mark.parametrize("when", ["before", "after"])
def test_an_interrupted_move_is_finished_once(bench, write, when):
    assert interrupt(bench, write, when) == []
    bench.home.restart()
    assert one(bench.home.wait(minutes=1)).text.startswith("Done")
    assert bench.balances() == START | {"Dining": 300, "Groceries": 250}


@pytest.mark.parametrize(
    ("write", "when", "edit", "left"),
    [
        (2, "before", ("Groceries", 220), {"Dining": 300, "Groceries": 220, "Unassigned": 70}),
        (2, "before", ("Dining", 350), {}),
        (2, "before", ("Repairs", 150), {"Dining": 300, "Repairs": 150, "Unassigned": 0}),
        (2, "before", ("Dining", 290), {"Dining": 290, "Groceries": 250, "Unassigned": 50}),
        (2, "after", ("Groceries", 260), {"Dining": 300, "Groceries": 260, "Unassigned": 30}),
        (1, "after", ("Dining", 340), {"Dining": 340, "Unassigned": 50}),
    ],
)
def test_an_edit_made_meanwhile_stands(bench, write, when, edit, left):
    interrupt(bench, write, when)
    bench.plan.assign(*edit)
    told = one(bench.home.wait(minutes=1))
    assert bench.balances() == START | left
    assert told.text.startswith("Done") == (left.get("Groceries") == 250)
    assert "No money was moved" not in told.text


def test_a_refused_second_write_is_reported_as_it_is(bench):
    told = one(interrupt(bench, 2, "before", Failure("400", "category is locked")))
    assert "category is locked" in told.text
    assert "Moved $50.00 from Dining to Ready to Assign" in told.text
    assert bench.balances() == START | {"Dining": 300, "Unassigned": 90}


def test_an_approval_that_outlasts_its_offer_in_an_outage_is_offered_afresh(bench):
    offer = bench.home.ask("Move $50 from Dining to Groceries")
    with bench.outage():
        bench.home.send(NOOR, approval(offer), answering=offer)
        bench.home.wait(days=4)
    again = one(bench.home.wait(minutes=20))
    assert "expired" in again.text
    assert approval(again) != approval(offer)
    assert bench.server.writes == []


def test_overspending_is_noticed_and_covered(bench):
    bench.home.restart(watch_overspending=True)
    bench.spend("Alder Depot", 90, "Repairs")
    warning = one(bench.home.wait(days=1))
    assert "Repairs is overspent by $30.00" in warning.text
    bench.home.ask("option 1", warning)
    assert bench.balances() == START | {"Repairs": 0, "Unassigned": 10}


def test_a_move_made_in_ynab_is_shown_and_never_offered_again(bench):
    bench.plan.assign("Dining", 300)
    bench.plan.assign("Groceries", 250)
    told = bench.home.ask("I moved $50 from Dining to Groceries").text
    assert ("Groceries has $250.00" in told, "Add $50.00" in told) == (True, False)


def test_ready_to_assign_is_understood_by_its_name(bench):
    assert "Ready to Assign: $40.00" in bench.home.ask("How much is ready to assign?").text
    assert "no envelope called" not in bench.home.ask("Move $5 from Dining to ready to assign").text


def test_a_persons_own_move_is_not_taken_for_a_write_that_was_turned_away(bench):
    interrupt(bench, 1, "before", Failure("429"))
    bench.plan.assign("Dining", 300)
    bench.plan.assign("Repairs", 110)
    assert one(bench.home.wait(minutes=6)).text.startswith("Done")
    assert bench.balances() == START | {"Dining": 250, "Groceries": 250, "Repairs": 110}


def test_a_named_donor_may_give_from_its_target_and_the_offer_says_so(bench):
    bench.plan.set_target("Dining", amount=350)
    assert "from Dining" not in bench.home.ask("Add $900 to Groceries").text
    offer = bench.home.ask("Move $50 from Dining to Groceries")
    assert "That leaves Dining $50.00 below its target." in offer.text
    bench.home.ask(approval(offer), offer)
    assert bench.balances()["Dining"] == 300


def test_a_target_is_not_given_from_unless_the_offer_said_so(bench):
    offer = bench.home.ask("Move $50 from Dining to Groceries")
    bench.plan.set_target("Dining", amount=350)
    assert "below its target" in bench.home.ask(approval(offer), offer).text
    assert bench.balances()["Dining"] == 350


def test_a_need_set_in_steward_holds_against_a_named_donor(bench):
    bench.plan.set_target("Dining", amount=350)
    bench.home.restart(envelopes={"Dining": {"needs": "350"}})
    assert "Dining has nothing to spare" in bench.home.ask("Move $5 from Dining to Groceries").text
