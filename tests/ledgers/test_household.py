"""Changes by mail, and pay, on the ledgers that are kept outside Steward."""

import pytest

from tests.household import ELI, NOOR, one
from tests.ledgers.bench import START
from tests.ledgers.ynab_bench import INFLOW


@pytest.fixture(params=["ynab", "actual"])
def bench(request):
    bench = request.getfixturevalue(f"{request.param}_bench")
    bench.home.wait(minutes=5)
    return bench


def paid(bench, amount):
    if hasattr(bench.plan, "add_row"):
        bench.plan.add_row("ACME PAYROLL", amount, INFLOW)
    else:
        income = next(one["id"] for one in bench.app("getCategories") if one["name"] == "Income")
        bench.charge("ACME PAYROLL", -amount, category=income)
    return bench.home.wait(minutes=5)


def test_bills_and_protection_are_kept_by_steward_and_the_rest_is_refused(bench):
    home = bench.home
    for words in ("Spent $5 cash on Dining", "Add an envelope called Pets", "Rename Dining to Out"):
        assert "Nothing has changed. I cannot" in home.ask(words).text
    home.grant("Repairs is now $90 a month, due on the 5th")
    protected = home.grant("Never take from Dining")
    home.restart()
    offer = home.ask("Repairs is short").text
    assert "Repairs is $30.00 short for Thursday, Mar 5" in offer
    assert "from Groceries" in home.ask("Add $100 to Repairs").text
    home.ask("undo", protected)
    assert "from Dining" in home.ask("Add $100 to Repairs").text
    assert bench.balances().items() >= START.items()


def test_pay_gets_one_offer_to_fill_what_is_lacking(bench):
    home = bench.home
    assert paid(bench, 100) == []
    home.grant("Repairs is now $900 a month, due on the 25th")
    home.grant("Dining is now $650 a month, due on the 20th")
    offer = one(paid(bench, 1000))
    assert (offer.to, offer.subject) == ([NOOR, ELI], "Pay from Acme Payroll, Mar 2")
    assert home.wait(hours=1) == []
    home.ask("yes", offer)
    assert bench.balances().items() >= {"Dining": 650, "Repairs": 760, "Unassigned": 140}.items()
    assert home.wait(days=1) == []


def test_what_was_assigned_by_hand_meanwhile_is_not_given_twice(ynab_bench):
    home = ynab_bench.home
    home.wait(minutes=5)
    home.grant("Repairs is now $160 a month")
    offer = one(paid(ynab_bench, 1000))
    home.grant("Add $70 to Repairs")
    home.ask("yes", home.ask("yes", offer))
    assert ynab_bench.balances()["Repairs"] == 160


def test_a_target_in_the_ledger_is_changed_only_there(ynab_bench):
    ynab_bench.plan.category("Repairs").update(goal_type="NEED", goal_target=100_000)
    ynab_bench.home.wait(minutes=5)
    assert "its target in YNAB" in ynab_bench.home.ask("Repairs is now $90 a month").text
