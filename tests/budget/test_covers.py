"""Who is asked to give, and one plan for several overspent envelopes."""

import re
from datetime import date, timedelta

import pytest

from tests.household import ELI, NOOR, approval, one

# The names mislead on purpose: only the history tells how each is used.
ENVELOPES = """\
name,balance
Pets,-6.11
Pocket Money,18000
Flat,1500
Trip,4000
Nest Egg,260
Market,330
"""


def history():
    weeks = [date(2025, 11, 3) + timedelta(weeks=n) for n in range(17)]
    rows = [f"{day},OTTER CAFE,-20,Nest Egg" for day in weeks]
    rows += [f"{day},FERNHILL MARKET,-90,Market" for day in weeks]
    rows += [f"{month}-03,OAKLINE,-1500,Flat" for month in ("2025-12", "2026-01", "2026-02")]
    rows += [f"2025-12-{day},HARBOUR INN,-15,Trip" for day in range(22, 28)]
    return "date,payee,amount,category\n" + "\n".join(rows)


@pytest.fixture
def family(empty_home):
    empty_home.restart(watch_overspending=True, deposit="0")
    empty_home.load("envelopes", ENVELOPES)
    empty_home.load("history", history())
    proposal = one(empty_home.wait(minutes=1))  # Of shares, since the envelopes have none.
    empty_home.ask("no", proposal)
    return empty_home


def first_moves(mail):
    first = re.split(r"Option [B2]", mail.text)[0]
    return re.findall(r"Move \$([\d,.]+) from (.+) to (.+)\.", first)


def test_the_everyday_envelope_with_most_room_covers_a_small_gap(family):
    assert first_moves(family.ask("Pets is overspent")) == [("6.11", "Nest Egg", "Pets")]


def test_savings_give_after_everyday_money_and_a_bills_money_last(family):
    donors = [donor for _, donor, _ in first_moves(family.ask("Add $23,000 to Pets"))]
    assert donors == ["Nest Egg", "Market", "Pocket Money", "Trip", "Flat"]


def test_early_in_the_month_the_daily_check_still_spares_the_savings(family):
    rows = [f"SHOP {name} {n},-5,{name}" for name in ("Nest Egg", "Market") for n in range(3)]
    family.post_charges(*rows, header="payee,amount,category")
    assert first_moves(one(family.wait(days=1))) == [("6.11", "Nest Egg", "Pets")]


@pytest.fixture
def both(family):
    family.load("envelopes", "name,balance\nPets,-60\nBooks,-20")
    return family


def test_the_daily_check_covers_several_with_one_approval(both):
    before, warning = both.balances(), one(both.wait(days=1))
    assert warning.subject == "Pets and Books need cover in March"
    done = both.ask("option 1", warning, ELI)
    assert done.to == [ELI, NOOR]
    assert both.changes_since(before) == {"Pets": 60, "Books": 20, "Nest Egg": -80}
    assert both.wait(days=1) == []
    both.ask("undo", done)
    assert both.changes_since(before) == {}


@pytest.mark.parametrize(
    ("words", "changes"),
    [
        ("just half", {"Pets": 30, "Books": 10, "Nest Egg": -40}),
        ("use Trip instead", {"Pets": 60, "Books": 20, "Trip": -80}),
        ("don't touch Nest Egg", {"Pets": 60, "Books": 20, "Market": -80}),
        ("only cover Books", {"Books": 20, "Nest Egg": -20}),
        ("just Pets", {"Pets": 60, "Nest Egg": -60}),
    ],
)
def test_a_change_to_the_plan_is_for_all_of_its_envelopes_unless_it_names_one(both, words, changes):
    before, read_back = both.balances(), both.ask(words, one(both.wait(days=1)))
    assert both.changes_since(before) == {}
    both.ask("yes", read_back)
    assert both.changes_since(before) == changes


def test_a_mail_that_names_both_gets_one_plan_which_follows_the_ledger(both):
    offer = both.ask("Pets and Books are overspent")
    assert offer.text.startswith("Pets is overspent by $60.00. Books is overspent by $20.00.")
    assert "write again" not in offer.text
    assert both.wait(days=1) == []
    both.load("envelopes", "name,balance\nBooks,-35")
    before, fresh = both.balances(), both.ask(approval(offer), offer)
    assert both.changes_since(before) == {}
    both.ask(approval(fresh), fresh)
    assert both.changes_since(before) == {"Pets": 60, "Books": 35, "Nest Egg": -95}


def test_a_plan_for_envelopes_that_were_covered_meanwhile_moves_nothing(both):
    warning = one(both.wait(days=1))
    both.load("envelopes", "name,balance\nPets,0\nBooks,5")
    assert "Nothing is left to cover" in both.ask("option 1", warning).text
