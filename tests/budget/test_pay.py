from decimal import Decimal
from itertools import permutations

import pytest

from steward.core.errors import BadInput
from steward.desks.budget.app import entries
from tests.household import ELI, NOOR, approval, one

PAY = "ACME PAYROLL,1800.00"


def added(home, before):
    return sum(home.changes_since(before).values())


def offers_in(mails):
    return [mail for mail in mails if "APPLY A" in mail.text]


def got_paid(home, sender=NOOR):
    return home.ask("The paycheck came in", sender=sender)


def test_pay_is_offered_once_and_a_yes_shares_it_out_and_files_it(home):
    before, offer = home.balances(), one(home.post_charges("ACME PAYROLL,1843.20"))
    assert (set(offer.to), home.changes_since(before)) == ({NOOR, ELI}, {})
    done = home.ask("yes", offer, ELI)
    changes = home.changes_since(before)
    assert (changes["Mortgage"], changes["Unassigned"]) == (600, Decimal("543.20"))
    assert (set(done.to), home.category("1843.20")) == ({NOOR, ELI}, "Income")
    assert home.wait(days=1) == []
    home.ask("undo", done)
    assert (home.changes_since(before), home.wait(days=1)) == ({}, [])
    home.ask("yes", got_paid(home))
    assert added(home, before) == Decimal("1843.20")


@pytest.mark.parametrize("approves_at_once", [True, False])
@pytest.mark.parametrize("order", list(permutations(["bank", "mail", "command"])), ids="-".join)
def test_pay_is_counted_once_whichever_word_of_it_comes_first(home, order, approves_at_once):
    before, offers = home.balances(), []
    for way in order:
        if way == "command":
            try:
                home.deposit()
            except BadInput as error:
                assert "--another" in str(error)  # noqa: PT017
        else:
            offers += offers_in(home.post_charges(PAY) if way == "bank" else [got_paid(home)])
        while approves_at_once and offers:
            home.ask(approval(offers.pop()))
    while offers:
        offers += offers_in([home.ask(approval(offers.pop()))])
    assert (added(home, before), offers_in(home.wait(days=1))) == (1800, [])


def test_other_pay_is_recorded_once_the_owner_says_that_it_is_other(home):
    before = home.balances()
    home.ask("yes", one(home.post_charges(PAY)))
    question = got_paid(home, ELI)
    assert "not counted it again" in question.text
    home.ask("yes", home.ask("yes", question, ELI), ELI)
    assert offers_in(home.post_charges("BIRCH SALARY,1800.00")) == []
    entries.deposit(home.hosted.records.books, "1800", is_another=True)
    assert added(home, before) == 5400


def test_two_earners_get_an_offer_each(home):
    before = home.balances()
    for offer in home.post_charges(PAY, "BIRCH SALARY,1800.00"):
        assert "Shared out $1,800.00" in home.ask("yes", offer).text
    assert added(home, before) == 3600


@pytest.mark.parametrize("amount", ["1990.50", "1650.00"])
def test_only_the_difference_from_the_usual_pay_is_offered(home, amount):
    before = home.balances()
    home.deposit()
    home.ask("yes", one(home.post_charges(f"ACME PAYROLL,{amount}")))
    assert (added(home, before), home.changes_since(before)["Mortgage"]) == (Decimal(amount), 600)
    assert home.wait(days=1) == []


def test_the_usual_pay_may_come_in_two_parts(home):
    home.deposit()
    mails = home.post_charges("ACME PAYROLL,1000.00") + home.wait(days=1)
    mails += home.post_charges("BIRCH SALARY,800.00") + home.wait(days=6)
    assert offers_in(mails) == []


def test_an_owner_may_say_where_part_of_it_goes(home):
    before, offer = home.balances(), one(home.post_charges(PAY))
    changed = home.ask("<move> Put [$100|amount] in [Hobbies|to]", offer)
    home.ask("yes", changed)
    home.ask(approval(offer))
    assert (added(home, before), home.changes_since(before)["Hobbies"]) == (1800, 130)


@pytest.mark.parametrize("edit", [{"category": "Hobbies"}, {"delete": True}])
def test_pay_that_turns_out_to_be_none_is_offered_back(home, edit):
    before = home.balances()
    home.ask("yes", one(home.post_charges(PAY)))
    home.edit(1800, **edit)
    home.ask("yes", one(home.wait(minutes=5)))
    assert home.changes_since(before) == ({"Hobbies": 1800} if "category" in edit else {})
    assert home.wait(days=1) == []


def test_a_payer_is_known_once_its_money_was_filed_as_income(home):
    home.restart(triage="each")
    question = one(home.post_charges("QUILL LTD,1750.00"))
    assert "deposit" not in home.ask("ok", question).text
    home.ask("no", one(offers_in(home.wait(minutes=5))))
    assert offers_in(home.wait(days=14)) == []
    assert "$1,790.00 came in" in one(home.post_charges("QUILL LTD,1790.00")).text


def test_refunds_transfers_and_old_or_pending_pay_are_not_offered(home):
    today = home.now.date()
    home.load("history", f"date,payee,amount,category\n{today},{PAY},Income")
    home.load("transactions", "date,payee,amount\n2026-02-15,ACME PAYROLL,1810.00")
    mails = home.post_charges("REFUND ALDER DEPOT,1800.00", "Transfer from savings,1800.00")
    mails += home.post_charges("INTEREST,0.43,Income", header="payee,amount,category")
    mails += home.post_charges("BIRCH SALARY,900.00,pending", header="payee,amount,status")
    assert offers_in(mails) == []
    assert offers_in(home.post_charges("BIRCH SALARY,900.00,posted", header="payee,amount,status"))


def test_shadow_offers_nothing_and_leaves_the_pay_to_the_live_desk(home):
    before = home.balances()
    home.restart(mode="shadow")
    assert home.post_charges(PAY) == []
    home.deposit()
    assert home.changes_since(before) == {}
    home.restart(mode="live")
    home.ask("yes", one(home.wait(minutes=5)))
    assert added(home, before) == 1800


def test_filing_pay_whose_offer_lapsed_says_how_to_share_it_out(home):
    before = home.balances()
    home.post_charges(PAY)
    home.wait(days=8)
    assert "deposit $1,800.00" in home.ask("1 income", one(home.wait(days=4))).text
    home.ask("yes", home.ask("deposit $1,800.00"))
    assert (added(home, before), offers_in(home.wait(days=1))) == (1800, [])


def mornings(home, days):
    return [(home.now.day, mail) for _ in range(days) for mail in home.wait(days=1)]


def test_a_payday_without_pay_gets_one_word_which_can_be_answered(home):
    home.restart(paydays=[6, 20])
    before, ((day, word),) = home.balances(), mornings(home, 12)
    assert (day, word.subject, set(word.to)) == (9, "No pay seen for Mar 6", {NOOR, ELI})
    home.ask("yes", home.ask("the paycheck came in", word))
    assert added(home, before) == 1800


@pytest.mark.parametrize("way", ["command", "bank"])
def test_pay_that_comes_early_leaves_nothing_to_say(home, way):
    home.restart(paydays=[6, 20])
    home.wait(days=2)
    if way == "command":
        home.deposit()
    else:
        home.ask("yes", one(home.post_charges(PAY)))
    assert mornings(home, 10) == []


def test_paydays_that_nobody_set_count_only_after_pay_has_kept_to_them(home):
    assert mornings(home, 30) == []
    home.deposit()
    assert [word.subject for _, word in mornings(home, 35)] == ["No pay seen for Apr 15"]
