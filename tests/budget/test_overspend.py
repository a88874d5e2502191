import itertools
import re
from decimal import Decimal

import pytest

from tests.household import ELI, NOOR, one

ENVELOPES = """\
name,balance,needs,protection
Dining,-60,,
Groceries,300,100,
Fun Money,90,,
Holiday,900,,protected
Visa Payment,800,,
"""


@pytest.fixture
def watched(empty_home):
    empty_home.restart(watch_overspending=True)
    empty_home.load("envelopes", ENVELOPES)
    return empty_home


@pytest.fixture
def warning(watched):
    return one(watched.wait(days=1))


def test_an_overspent_envelope_gets_numbered_covers(watched, warning):
    assert (warning.to, warning.subject) == ([NOOR, ELI], "Dining needs cover in March")
    assert re.findall(
        r"Option (\d).*\n- (?:Move|Send) .*?(Groceries|Fun Money|unassigned)", warning.text
    ) == [
        ("1", "Groceries"),
        ("2", "Fun Money"),
        ("3", "unassigned"),
    ]
    assert "Holiday" not in warning.text
    assert "Visa" not in warning.text


@pytest.mark.parametrize("words", ["Option 2", "2", "<yes> [the second one|option] please"])
def test_an_option_is_applied_and_both_are_told(watched, warning, words):
    before = watched.balances()
    assert watched.ask(words, warning, ELI).to == [ELI, NOOR]
    assert watched.changes_since(before) == {"Dining": 60, "Fun Money": -60}


@pytest.mark.parametrize(
    ("words", "changes"),
    [
        ("the first one, but just 40", {"Dining": 40, "Groceries": -40}),
        ("option 2 but only $25", {"Dining": 25, "Fun Money": -25}),
        ("use fun money for it", {"Dining": 60, "Fun Money": -60}),
        (
            "40 from fun money, rest from groceries",
            {"Dining": 60, "Fun Money": -40, "Groceries": -20},
        ),
        ("second one but only $25", {"Dining": 25, "Fun Money": -25}),
        ("2, but just 25", {"Dining": 25, "Fun Money": -25}),
        ("just half", {"Dining": 30, "Groceries": -30}),
    ],
)
def test_a_changed_plan_is_read_back_before_anything_moves(watched, warning, words, changes):
    before, read_back = watched.balances(), watched.ask(words, warning)
    assert watched.changes_since(before) == {}
    watched.ask("yes", read_back)
    assert watched.changes_since(before) == changes
    assert "replaced" in watched.ask("option 1", warning, ELI).text


def test_one_thread_a_month_written_to_again_only_if_it_gets_much_worse(watched, warning):
    watched.ask("leave it", warning)
    watched.load("envelopes", "name,balance\nDining,-80")
    assert watched.wait(days=1) + watched.wait(days=5) == []
    watched.load("envelopes", "name,balance\nDining,-140")
    worse = one(watched.wait(days=1))
    assert worse.message["In-Reply-To"] == warning.message["Message-ID"]
    assert "the gap was $60.00" in worse.text
    assert watched.wait(days=10) == []
    assert one(watched.wait(days=14)).message["In-Reply-To"] is None


def test_no_donor_is_spent_twice_whichever_options_are_picked(watched):
    rows = "Dining,-150,,\nPets,0,120,5\nBooks,-50,,"
    watched.load("envelopes", f"name,balance,needs,due_day\n{rows}")
    spare = {"Groceries": 200, "Fun Money": 90}
    choices = [
        [
            re.findall(r"Move \$([\d.]+) from (.*?) to", option)
            for option in mail.text.split("Option ")
        ]
        for mail in watched.wait(days=1)
    ]
    taken = [
        {
            donor: sum(
                Decimal(amount) for moves in picks for amount, giver in moves if giver == donor
            )
            for donor in spare
        }
        for picks in itertools.product(*choices)
    ]
    assert len(choices) == 2, "The overspent share a mail, and the bill has its own."
    assert {donor: max(total[donor] for total in taken) for donor in spare} == spare


def test_it_says_so_when_no_safe_cover_exists(watched):
    watched.restart(deposit="0")
    watched.load("envelopes", "name,balance\nGroceries,100\nFun Money,0")
    warning = one(watched.wait(days=1))
    assert "no safe cover" in warning.text
    assert "ALLOW: protected" in watched.ask("add $60.00 to Dining", warning).text


def test_an_envelope_that_an_owner_is_already_fixing_is_left_to_that(watched):
    watched.ask("Dining is short")
    assert watched.wait(days=1) == []


def test_the_plan_is_trusted_early_in_the_month_and_the_pace_late(watched):
    watched.load("envelopes", "name,balance\nDining,400")
    header = "payee,amount,category"
    watched.post_charges(*(f"CAFE {n},-{70 + n},Dining" for n in range(5)), header=header)
    assert watched.wait(days=4) == []
    warning = one(watched.wait(days=15))
    assert "Dining is on course to be about $97.00 over by the end of March" in warning.text
    watched.ask("option 1", warning)
    assert watched.balances()["Dining"] == 137


def test_a_mere_ok_to_a_warning_approves_nothing(watched):
    watched.load("envelopes", "name,balance\nFun Money,0\nGroceries,160")
    watched.restart(deposit="0")
    warning, before = one(watched.wait(days=1)), watched.balances()
    assert "APPLY B" not in warning.text
    watched.ask("ok", warning)
    assert watched.changes_since(before) == {}
    watched.ask("yes", warning)
    assert watched.changes_since(before) == {"Dining": 60, "Groceries": -60}
