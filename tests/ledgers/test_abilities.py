"""Only what a ledger can carry out is offered. Sequence has the most limits."""

from decimal import Decimal

import pytest

from tests.household import approval, one
from tests.ledgers.bench import START


@pytest.fixture
def bench(sequence_bench):
    sequence_bench.home.wait(minutes=5)
    return sequence_bench


def test_an_offer_says_whether_real_money_moves(bench):
    assert "moves real money in Sequence" in bench.home.ask("Add $20 to Repairs").text


def test_with_moves_off_there_is_advice_and_nothing_to_approve(bench):
    earlier = bench.home.ask("Add $20 to Repairs")
    bench.connect()
    bench.home.restart(watch_overspending=True)
    bench.spend("Fernhill Market", 280, "Groceries")
    mails = [one(bench.home.wait(days=1)), bench.home.ask("Groceries is short")]
    for mail in [*mails, bench.home.ask(approval(earlier), earlier)]:
        assert "You could do this yourself in Sequence" in mail.text
        assert ("transfer_cap" in mail.text, "APPLY" in mail.text) == (True, False)
    assert bench.balances() == START | {"Groceries": -80}


def test_a_plan_stays_within_the_cap_as_it_is_when_approved(bench):
    offer = bench.home.ask("Add $600 to Repairs")
    assert "the most that I may move at a time: $500.00" in offer.text
    bench.connect(transfer_cap="100")
    assert "no more than $100.00 at a time" in bench.home.ask(approval(offer), offer).text
    assert bench.balances() == START


def test_no_move_is_smaller_than_the_ledger_allows(bench):
    assert "no less than $1.00" in bench.home.ask("Add $0.50 to Repairs").text
    offer = bench.home.ask("Add $350.40 to Repairs")
    bench.home.send("noor@home.example", approval(offer), answering=offer)
    bench.home.wait(minutes=5)
    assert bench.balances() == START | {
        "Dining": Decimal("0.60"),
        "Groceries": 199,
        "Repairs": Decimal("410.40"),
    }


def test_what_cannot_be_done_is_neither_advertised_nor_accepted(bench):
    said = bench.home.ask("help").text
    assert not any(word in said for word in ("receipt", "rule", "paycheck"))
    assert "no transactions to file" in bench.home.ask("Always file Bigmart as Groceries").text
    assert "cannot record or route deposits" in bench.home.ask("The paycheck came in").text
    assert "Nothing is paid back" in bench.home.ask("Add $20 to Repairs\nRESTORE: 14").text
