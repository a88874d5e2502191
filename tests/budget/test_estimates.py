"""Needs and shares that are proposed from the history."""

from datetime import date, timedelta

import pytest

from tests.household import ELI, NOOR, one, usd

BARE = "name,balance\nRent,1500\nElectric,100\nGroceries,300\nHouse Fund,9000\n"
MONTHS = ("2025-12", "2026-01", "2026-02")


def history(pay=1800):
    rows = [f"{month}-03,OAKLINE PROPERTY,-1500,Rent" for month in MONTHS]
    rows += [f"{m}-12,CITY POWER,-{130 + n * 4.2:.2f},Electric" for n, m in enumerate(MONTHS)]
    rows += [f"{m}-{day},ACME PAYROLL,{pay},Income" for m in MONTHS for day in ("01", "15")]
    days = (date(2025, 12, 1) + timedelta(days=6 * n) for n in range(16))
    rows += [f"{day},FERNHILL MARKET,-100,Groceries" for day in days]
    return "\n".join(["date,payee,amount,category", *rows])


def imported(home, envelopes=BARE, pay=1800):
    home.load("envelopes", envelopes)
    home.load("history", history(pay))
    return home.wait(minutes=5)


def plan_of(home):
    return {
        row["name"]: (row["needs"], row["due_day"], row["per_deposit"])
        for row in home.rows("envelopes")
        if row["needs"] or row["per_deposit"]
    }


@pytest.fixture
def home(empty_home):
    return empty_home


def test_they_are_adopted_only_on_a_yes(home):
    proposal = one(imported(home))
    assert proposal.to == [NOOR, ELI]
    assert "$1,088.00 of a usual deposit of $1,800.00" in proposal.text
    assert plan_of(home) == {}
    assert home.ask("yes", proposal, ELI).to == [ELI, NOOR]
    assert plan_of(home) == {
        "Rent": (usd(1500), 3, usd(750)),
        "Electric": (usd(139), 12, usd(70)),
        "Groceries": (usd(0), None, usd(268)),
    }


def test_a_line_can_be_corrected_first(home):
    corrected = home.ask("Rent is now $1,600 a month", one(imported(home)))
    assert (corrected.to, plan_of(home)) == ([NOOR, ELI], {})
    home.ask("yes", corrected)
    assert plan_of(home)["Rent"] == (usd(1600), 3, usd(800))
    assert plan_of(home)["Groceries"] == (usd(0), None, usd(268))


def test_they_are_proposed_once(home):
    home.ask("no", one(imported(home)))
    assert home.wait(days=1) == []
    assert plan_of(home) == {}


def test_shares_are_trimmed_to_the_deposit_and_bills_are_not(home):
    home.restart(deposit="1000.00")
    home.ask("yes", one(imported(home, pay=1000)))
    assert [share for _, _, share in plan_of(home).values()] == [usd(750), usd(70), usd(180)]


def test_nothing_is_proposed_to_a_household_with_shares(home):
    assert imported(home, "name,balance,per_deposit\nRent,1500,750\nGroceries,300,\n") == []
