from dataclasses import replace
from datetime import timedelta
from itertools import cycle

import pytest

from steward.core.errors import Refused
from steward.desks.budget.app.ledgers.builtin import BuiltInLedger
from tests.household import ADDRESS, ELI, NOOR, approval, one, token_of

FIXED = {"Groceries": 80, "Dining": -80}


@pytest.fixture
def before(home):
    return home.balances()


@pytest.fixture
def offer(home, before):
    return one(home.send(NOOR, "Groceries came up $80 short", "budget"))


def test_approval_moves_the_money_once_and_both_owners_see_who_gave_it(home, before, offer):
    done = home.ask(approval(offer), offer, ELI)
    assert done.to == [ELI, NOOR]
    assert f"as {ELI} asked" in done.text
    assert "Balances now: Groceries $0.00, Dining $270.00." in done.text
    assert "Option A was applied on Mar 2" in home.ask(approval(offer, "B"), offer).text
    assert home.changes_since(before) == FIXED
    assert home.send(NOOR, "thanks!", answering=done) == []


@pytest.mark.parametrize("words", ["APPLY A", "option a", "go with A"])
def test_in_the_thread_the_token_may_be_left_out(home, before, offer, words):
    home.ask(words, offer)
    assert home.changes_since(before) == FIXED


def test_outside_the_thread_it_may_not(home, before, offer):
    assert "cannot tell which offer" in home.ask("APPLY A").text
    assert "No offer has that token" in home.ask("APPLY A zzzz2222zz", offer).text
    assert home.changes_since(before) == {}
    home.ask(f"apply a\ntoken: {token_of(offer)}")
    assert home.changes_since(before) == FIXED


def test_a_doubtful_or_refused_reply_leaves_the_offer_standing(home, before, offer):
    for words in ("yes", "<hedge> hmm", f"don't {approval(offer)}", "<hedge> Why Dining?", "undo"):
        assert approval(offer) in home.ask(words, offer).text
    figure = home.ask("how much is in Hobbies?", offer)
    assert home.changes_since(before) == {}
    home.ask("option A", figure)
    assert home.changes_since(before) == FIXED


def test_an_option_that_was_not_offered_is_refused(home, before):
    offer = home.ask("move $5 from Dining to Hobbies")
    assert "no option C" in home.ask("APPLY C", offer).text
    assert home.changes_since(before) == {}


def test_cancelling_ends_the_token(home, before, offer):
    assert home.ask("cancel", offer).text == "Cancelled. Nothing has changed."
    assert "was cancelled" in home.ask(approval(offer), offer).text
    assert home.changes_since(before) == {}


def test_a_newer_offer_ends_only_the_token_for_its_own_envelope(home, before, offer):
    other, newer = home.ask("move $5 from Dining to Hobbies"), home.ask("Groceries is short")
    assert "newer offer" in home.ask("APPLY A", offer).text
    assert home.changes_since(before) == {}
    home.ask(approval(other))
    home.ask(approval(newer))
    assert home.changes_since(before) == {"Groceries": 80, "Hobbies": 5, "Dining": -85}


@pytest.mark.parametrize("timer_has_fired", [True, False])
def test_an_expired_offer_changes_nothing_and_is_made_afresh(home, before, offer, timer_has_fired):
    home.now += timedelta(days=3)
    if timer_has_fired:
        assert home.wait(minutes=1) == []
    fresh = home.ask(approval(offer), offer)
    assert fresh.text.startswith("That offer had expired, so I applied nothing.")
    assert home.changes_since(before) == {}
    home.ask("APPLY A", fresh)
    assert home.changes_since(before) == FIXED


def test_an_offer_does_not_outlive_its_month(home, before):
    home.wait(days=29)
    offer = home.ask("Groceries is short")
    assert "stands to the end of Tuesday, Mar 31" in offer.text
    home.wait(days=1)
    assert "had expired" in home.ask(approval(offer), offer).text
    assert home.changes_since(before) == {}


@pytest.mark.parametrize(
    ("update", "why"),
    [
        ("name,balance\nDining,129.99", "Dining can no longer spare $80.00"),
        ("name,balance\nGroceries,-95", "Groceries is no longer $80.00 short"),
        ("name,balance\nGroceries,10", "Nothing is wrong"),
        ("name,balance,protection\nDining,350,protected", "is now protected"),
    ],
)
def test_a_stale_plan_changes_nothing(home, offer, update, why):
    home.load("envelopes", update)
    before = home.balances()
    assert why in home.ask(approval(offer), offer).text
    assert home.changes_since(before) == {}


def test_a_plan_that_still_fits_is_applied_to_the_fresh_balances(home, offer):
    home.load("envelopes", "name,balance\nDining,130")
    assert "Dining $50.00" in home.ask(approval(offer), offer).text


def test_a_change_between_the_check_and_the_write_is_noticed(home, offer, monkeypatch):
    write = BuiltInLedger.write

    def someone_is_quicker(ledger, *arguments):
        home.load("envelopes", "name,balance\nDining,60")
        write(ledger, *arguments)

    monkeypatch.setattr(BuiltInLedger, "write", someone_is_quicker)
    assert "can no longer spare" in home.ask(approval(offer), offer).text
    assert home.balances()["Dining"] == 60


def test_a_refused_write_is_not_called_done(home, before, offer, monkeypatch):
    def refuse(*_):
        raise Refused("The ledger is read-only.")

    with monkeypatch.context() as patched:
        patched.setattr(BuiltInLedger, "write", refuse)
        assert "refused the change" in home.ask(approval(offer), offer).text
    home.ask(approval(offer), offer)
    assert home.changes_since(before) == FIXED


def test_a_modifier_beside_apply_or_alone_gets_a_fresh_offer(home, before, offer):
    fresh = home.ask(f"{approval(offer)}\nRESTORE: 14", offer)
    assert "Pay Dining back" in fresh.text
    again = home.ask("ALLOW: protected", fresh)
    assert "Pay Dining back" in again.text
    assert len({token_of(offer), token_of(fresh), token_of(again)}) == 3
    assert "could not read your RESTORE line" in home.ask("APPLY A\nRESTORE: soon", again).text
    assert home.changes_since(before) == {}


def test_each_kind_of_protected_money_needs_its_own_allow_line(home, before):
    offer = home.ask("add $1,000 to Car Repairs")
    assert offer.text.count("?") == 1
    assert f"{approval(offer)}\nALLOW: protected\nALLOW: SafetyNet" in offer.text
    for lines in ("", "ALLOW: protected", "ALLOW: SafetyNet"):
        assert "I have not applied it" in home.ask(f"{approval(offer)}\n{lines}", offer).text
    assert home.changes_since(before) == {}
    home.ask(f"{approval(offer)} ALLOW: protected, SafetyNet", offer)
    taken = {"Dining": -300, "Hobbies": -140, "Holiday": -500, "Rainy Day": -60}
    assert home.changes_since(before) == taken | {"Car Repairs": 1000}


def test_a_request_that_allows_it_is_asked_nothing(home):
    offer = home.ask("add $500 to Car Repairs\nALLOW: protected")
    assert "?" not in offer.text
    assert "Holiday $440.00" in home.ask(approval(offer), offer).text


def test_a_protected_deposit_share_is_protected_too(empty_home):
    rows = "name,balance,per_deposit,protection\nVet,-90,0,\nHoliday,0,1800,protected"
    empty_home.load("envelopes", rows)
    offer = empty_home.ask("Vet is short")
    assert "May option A take from Holiday (protected)?" in offer.text
    empty_home.ask(approval(offer), offer)
    assert empty_home.rows("reroutes") == []


def test_partners_chatting_with_the_desk_on_cc_give_no_orders(home, before, offer):
    to_eli = {"To": ELI, "Cc": ADDRESS}
    assert home.send(NOOR, "Hobbies is short too, love", answering=offer, headers=to_eli) == []
    assert "only copied" in home.ask("option A", offer, headers=to_eli).text
    assert home.changes_since(before) == {}


def test_undo_reverses_it_once(home, before, offer):
    done = home.ask(approval(offer), offer)
    undone = home.ask("undo", done, ELI)
    assert "Balances now: Dining $350.00, Groceries -$80.00." in undone.text
    for mail in (done, undone):
        assert "undone already" in home.ask("undo", mail).text
    assert "and then undone" in home.ask(approval(offer), offer).text
    assert home.changes_since(before) == {}


def test_undo_is_refused_once_the_money_is_spent(home, offer):
    done = home.ask(approval(offer), offer)
    home.load("envelopes", "name,balance\nGroceries,-30")
    assert "Groceries now stands at -$30.00" in home.ask("undo", done).text
    assert home.balances()["Dining"] == 270


@pytest.mark.parametrize("case", ["late", "outside the thread", "real money"])
def test_an_undo_that_is_not_plain_is_a_plan_to_approve(home, before, offer, monkeypatch, case):
    done = home.ask(approval(offer), offer)
    if case == "late":
        home.wait(days=4)
    if case == "real money":
        real = replace(BuiltInLedger.abilities, moves_real_money=True)
        monkeypatch.setattr(BuiltInLedger, "abilities", real)
        home.restart()
    plan = home.ask("undo", None if case == "outside the thread" else done)
    assert token_of(plan) != token_of(offer)
    assert home.changes_since(before) == FIXED
    home.ask(approval(plan), plan)
    assert home.changes_since(before) == {}


def test_only_what_a_ledger_can_do_is_offered(home, monkeypatch):
    monkeypatch.setattr(BuiltInLedger, "abilities", type(BuiltInLedger.abilities)(title="Tally"))
    home.restart()
    assert "APPLY B" not in home.ask("Groceries is short").text
    assert "Record" not in home.ask("I moved $50 from Hobbies to Groceries").text
    assert "cannot record or route deposits in Tally" in home.ask("the paycheck came in").text


def test_a_short_answer_to_a_later_question_approves_no_earlier_offer(home, before, offer):
    question = home.ask("car is short too", offer)
    assert "Car Insurance is on course" in home.ask("the first one", question).text
    home.ask("B", home.ask("scan", offer))
    assert (home.changes_since(before), home.rows("reroutes")) == ({}, [])


def test_a_hedge_that_names_the_envelope_leaves_the_token_standing(home, before, offer):
    for words in (
        "Not sure. Groceries is always short",
        *(
            f"{approval(offer)}{more}"
            for more in (", but from Hobbies", "\nTake it from Hobbies.", "\n$50 is enough")
        ),
    ):
        assert "did not take that as an approval" in home.ask(words, offer).text
    home.ask(approval(offer), offer)
    assert home.changes_since(before) == FIXED


def test_a_second_request_beside_an_approval_is_handled_too(home, before, offer):
    mails = home.send(NOOR, f"{approval(offer)}\nAlso, Mortgage is short", answering=offer)
    assert sorted(mail.text.split()[0] for mail in mails) == ["Done:", "Mortgage"]


def test_what_another_part_of_the_desk_would_take_out_still_holds_an_approval_back(
    home, before, offer
):
    for more in (
        ". Don't do it until Friday.",
        ". Pause.",
        ". Dining is short.",
        ". Move it to Hobbies.",
        ". Ask Eli first. Always file Otter Cafe as Dining.",
        "\n\nRegards,\nNoor Haddad\nHold Until Friday",
        "\n\nThanks,\nPostponed",
        "\n\nSent from my iPhone by mistake",
    ):
        mails = home.send(NOOR, f"{approval(offer)}{more}", answering=offer)
        assert any("did not take that as an approval" in mail.text for mail in mails), more
    move = home.ask("move $5 from Dining to Hobbies")
    for words in ("Yes. Pause that.", "Yes - Eventually"):
        home.send(NOOR, words, answering=move)
    assert home.changes_since(before) == {}


def test_each_request_beside_an_approval_is_answered_however_the_token_ends(home, monkeypatch):
    letters = cycle("k7f3m2qd92abc")
    monkeypatch.setattr("secrets.choice", lambda _: next(letters))
    words = "Always file Otter Cafe as Dining. What bills are due?\nHappy holidays!\n\nEli"
    offer = home.ask("Groceries is short")
    assert token_of(offer)[-1].isdigit()
    mails = home.send(NOOR, f"{approval(offer)}. {words}", answering=offer)
    assert (len(mails), home.balances()["Groceries"]) == (3, 0)


def test_an_undo_amid_other_talk_is_read_back_first(home, before, offer):
    plan = home.ask(
        "<undo> Undo. <hedge> Eli gets the final word.", home.ask(approval(offer), offer)
    )
    assert home.changes_since(before) == FIXED
    home.ask("yes", plan)
    assert home.changes_since(before) == {}


def test_an_undo_of_something_else_is_read_back_first(home, before, offer):
    assert (
        "APPLY A"
        in home.ask("<undo> undo [the deposit|item]", home.ask(approval(offer), offer)).text
    )
    assert home.changes_since(before) == FIXED


def test_a_move_is_not_recorded_once_the_balances_may_show_it(home):
    offer = home.ask("I moved $50 from Dining to Hobbies")
    home.load("envelopes", "name,balance\nDining,300\nHobbies,190")
    assert "may show your move by now" in home.ask(approval(offer), offer).text
    assert home.balances()["Dining"] == 300


def test_a_write_that_fails_halfway_says_what_did_and_did_not_change(home, offer, monkeypatch):
    def half(*_):
        home.load("envelopes", "name,balance\nDining,270")
        raise Refused("The second write was refused.")

    monkeypatch.setattr(BuiltInLedger, "write", half)
    told = home.ask(approval(offer), offer).text
    assert "Groceries did not change, and is still -$80.00; it should be $0.00." in told
    assert "Dining went from $350.00 to $270.00." in told
