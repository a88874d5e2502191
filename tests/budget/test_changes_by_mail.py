"""Cash, envelopes, bills, protection, old charges and quiet times, changed by mail."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from steward.desks.budget.reading.updates import unless_in_doubt
from steward.language.spans import Span
from steward.models.labels import Clause, Role
from steward.models.local import LocalModel
from tests.household import ELI, ENVELOPES, HISTORY, NOOR, one, usd

CASH = "Spent $20 cash on Dining"


def envelope(home, name):
    return next(row for row in home.rows("envelopes") if row["name"] == name)


def test_cash_is_recorded_only_after_a_yes_and_can_be_undone(home):
    before = home.balances()
    read_back = home.ask(
        "<cash> Gave [the taco truck|payee] [$23|amount] in cash [on Saturday|when] "
        "for [lunch with Ada|memo], so [dining|to]"
    )
    assert "Record $23.00 in cash to the taco truck on Feb 28 under Dining" in read_back.text
    assert "stays open" in home.ask("<hedge> maybe", read_back).text
    assert home.changes_since(before) == {}
    done = home.ask("yes", read_back)
    assert "Balances now: Dining $327.00" in done.text
    assert home.send(NOOR, "yes", answering=read_back) == []
    assert home.transaction(23)["memo"] == "lunch with Ada"
    assert home.changes_since(before) == {"Dining": -23}
    assert "Removed $23.00 in cash" in home.ask("undo", done).text
    assert "undone already" in home.ask("undo", done).text
    assert (home.changes_since(before), home.rows("transactions")) == ({}, [])


def test_a_card_charge_is_never_taken_for_cash_that_looks_like_it(home):
    home.grant("<cash> [$20|amount] cash at [Aldi|payee], [dining|to]")
    home.post_charges("Aldi,-20.00")
    assert [row["category"] for row in home.rows("transactions")] == ["Dining", None]


def test_what_is_missing_is_asked_for_and_a_reply_corrects_the_read_back(home):
    before = home.balances()
    question = home.ask("<cash> I spent some cash")
    assert "Which envelope" in question.text
    question = home.ask("Hobbies", question)
    assert question.text == "How much cash did you spend from Hobbies?"
    first = home.ask("15", question)
    second = home.ask("<no> No, <cash> it was [$18|amount] in cash", first)
    assert "Record $18.00 in cash on Mar 2 under Hobbies" in second.text
    third = home.ask("<yes> yes, [dining|to]", second)
    assert home.changes_since(before) == {}
    assert "$25.00 in cash on Mar 2 under Dining" in home.ask("no, it was $25", third).text
    assert "$18.00 in cash on Mar 2 under Hobbies" in home.ask("no, hobbies", third).text
    home.ask("yes", home.ask("yes", third))  # It was withdrawn, and so is asked afresh.
    assert home.changes_since(before) == {"Dining": -18}


def test_a_request_beside_a_yes_gets_a_read_back_of_its_own(home):
    before = home.balances()
    words = "<yes> Yes. <cash> And [$5|amount] more in cash on [dining|to]."
    mails = home.send(NOOR, words, answering=home.ask(CASH))
    assert sorted("Record $5.00" in mail.text for mail in mails) == [False, True]
    assert home.changes_since(before) == {"Dining": -20}


def test_a_request_that_is_taken_back_or_declined_changes_nothing(home):
    before = home.balances()
    assert "Nothing has changed" in home.ask(f"{CASH}. Never mind").text
    assert "Nothing has changed" in home.ask("no", home.ask(CASH)).text
    assert home.changes_since(before) == {}


def test_a_bare_yes_answers_the_one_open_read_back(home):
    home.ask(CASH)
    assert "Recorded $20.00" in home.ask("yes").text
    home.ask(CASH)
    home.ask("Never take from Dining")
    assert "- Protect Dining" in home.ask("yes").text


def test_a_new_envelope_is_made_before_money_is_offered_to_it(home):
    read_back = home.ask(
        "<create> Add a [piano lessons|name] envelope, [$90|amount] a month, due [the 12th|when] "
        "<move> and put [$40|amount] from [Dining|from] in it"
    )
    assert "Piano Lessons" not in home.balances()
    done, offer = home.send(NOOR, "yes", answering=read_back)
    added = envelope(home, "Piano Lessons")
    assert (added["needs"], added["due_day"], added["per_deposit"]) == (usd(90), 12, usd(45))
    assert "Moved $40.00 from Dining to Piano Lessons" in home.ask("yes", offer).text
    assert "Piano Lessons is in use" in home.ask("undo", done).text


def test_a_new_envelope_may_be_described_in_two_clauses_and_named_otherwise_in_a_reply(home):
    words = "<create> Add an envelope for [Pets|name]. <create> It takes [$40|amount] a month."
    home.ask("yes", home.ask("Call it Dog instead", home.ask(words)))
    assert (envelope(home, "Dog")["per_deposit"], "Pets" in home.balances()) == (usd(20), False)


def test_an_unused_envelope_is_removed_again_by_an_undo(home):
    home.ask("undo", home.grant("Add an envelope called Pets"))
    assert "Pets" not in home.balances()


def test_nothing_is_filed_under_a_name_that_is_only_asked_for(home):
    home.post_charges("LARK 77,-9.00")
    words = "<create> Make an envelope called [Crafts|name] <file> and put it in [Crafts|to]"
    mails = home.send(NOOR, words, answering=one(home.wait(days=1)))
    assert any("I did nothing about" in mail.text for mail in mails)
    assert home.category(9) is None


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("Add an envelope called dining", "There is an envelope called Dining already"),
        ("Rename Dining to Hobbies", "There is an envelope called Hobbies already"),
        ("Add an envelope called Unassigned", "choose another name"),
        (f"<create> Add [{'x' * 61}|name]", "at most 60 characters"),
        ("<rename> Rename [Dining|about]", "What should it be called?"),
        ("Never take from Holiday", "Holiday is protected already"),
        ("Mortgage is now due on the 5th", "That is how I have Mortgage down"),
        ("Mortgage is now due on the 45th", "I found no day of the month"),
        ("Hobbies is now $5,000 a month", "more than the usual $1,800.00"),
        ("Quiet until December 1", "at most 92 days"),
        ("Quiet until whenever", "Until when"),
        ("End quiet", "I am not keeping quiet"),
    ],
)
def test_what_cannot_be_done_is_said(home, words, why):
    answer = home.ask(words).text
    assert answer.startswith("Nothing has changed.")
    assert why in answer


def test_a_share_is_not_raised_beyond_the_deposit(home):
    assert "its share stays at $600.00" in home.ask("Mortgage is now $5,000 a month").text


def test_what_the_settings_fix_is_not_changed_by_mail(home):
    home.restart(envelopes={"Dining": {"needs": "60"}})
    assert "steward.toml sets the amount of Dining" in home.ask("Dining is now $80 a month").text
    assert "steward.toml has settings" in home.ask("Rename Dining to Meals").text
    assert "Protected Dining" in home.grant("Never take from Dining").text


def test_a_renamed_envelope_keeps_its_money_rules_reroutes_and_history(home):
    home.load("history", HISTORY)
    home.grant("Always file Otter Cafe as Dining")
    home.grant("Route $30 to Dining")
    done = home.grant("Rename Dining to Eating Out")
    assert home.wait(minutes=5) == []
    assert (home.balances()["Eating Out"], home.category("9.50")) == (350, "Eating Out")
    assert home.automatic() == [("Otter Cafe", "Eating Out")]
    assert [row["to"] for row in home.rows("reroutes")] == ["Eating Out"]
    # Files that still have the old name make no twin.
    assert "0 added" in home.load("envelopes", ENVELOPES)
    home.post_charges("BISTRO,-10.00,Dining", header="payee,amount,category")
    assert home.balances()["Eating Out"] == 340
    home.ask("undo", done)
    home.wait(minutes=5)
    assert (home.balances()["Dining"], home.automatic()) == (340, [("Otter Cafe", "Dining")])


def test_a_bill_changes_with_its_share_and_the_partner_hears_of_it(home):
    done = home.grant("Mortgage is now $1,300 a month, due on the 3rd")
    mortgage = envelope(home, "Mortgage")
    assert (mortgage["needs"], mortgage["due_day"]) == (usd(1300), 3)
    assert mortgage["per_deposit"] == usd(650)
    assert done.to == [NOOR]
    assert "Mortgage is $200.00 short for Tuesday, Mar 3" in done.text
    home.grant("<bill down> The [mortgage|about] fell by [$50|total]")
    assert envelope(home, "Mortgage")["needs"] == usd(1250)
    home.post_charges("LARK 77,-9.00")
    assert "Mortgage will now need $1,300.00" in one(home.wait(days=1)).text


def test_a_yes_does_not_overwrite_what_has_changed_since(home):
    older = home.ask("Mortgage is now $1,300 a month")
    home.grant("Mortgage is now $1,400 a month")
    assert "Mortgage has been changed since" in home.ask("yes", older).text
    assert envelope(home, "Mortgage")["needs"] == usd(1400)


def test_never_take_from_an_envelope_also_changes_the_offer_that_it_answers(home):
    offer = home.ask("Add $50 to Groceries")
    assert "from Dining" in offer.text
    mails = home.send(NOOR, "<protect> Never touch [dining|about] again", answering=offer)
    (read_back,) = (mail for mail in mails if "Protect Dining" in mail.text)
    (fresh,) = (mail for mail in mails if mail is not read_back)
    assert "from Hobbies" in fresh.text
    home.ask("yes", read_back)
    assert "from Hobbies" in home.ask("Add $60 to Groceries").text
    home.grant("Stop protecting Dining")
    assert "from Dining" in home.ask("Add $60 to Groceries").text


def test_an_old_charge_is_refiled_after_a_read_back(home):
    home.load("history", HISTORY + "2025-06-14,ALDER DEPOT 775,-80.00,Hobbies\n")
    home.wait(minutes=5)
    question = home.ask("<file> [The Alder Depot charge in June|item] was [car repairs|to]")
    assert "Should I file $80.00 at Alder Depot on Jun 14 under Car Repairs?" in question.text
    assert home.category(80) == "Hobbies"
    home.ask("yes", question)
    assert (home.category(80), home.category("33.10")) == ("Car Repairs", "Repairs")


def test_a_payee_of_long_ago_is_not_mistaken_for_another_charge_of_its_month(home):
    home.load("history", HISTORY + "2026-01-01,ZORBLY,-80.00,Hobbies\n")
    home.wait(minutes=5)
    assert "$80.00 at Zorbly" in home.ask("Refile the Zorbly charge from January as Dining").text


@pytest.mark.parametrize("triage", ["digest", "each"])
def test_a_quiet_time_holds_what_nobody_asked_for(home, triage):
    home.restart(watch_overspending=True, triage=triage)
    done = home.grant("Quiet until March 5")
    assert done.to == [NOOR, ELI]
    assert home.post_charges("LARK 77,-9.00", "ACME PAYROLL,1800.00") == []
    assert home.wait(days=1) + home.wait(days=1) == []
    assert home.ask("Dining?").text.startswith("Dining has")
    held = " ".join(mail.text for mail in home.wait(days=1))
    for news in ("$9.00 at Lark", "$1,800.00 came in", "Groceries is overspent"):
        assert held.count(news) == 1


def test_a_quiet_time_can_be_ended_early(home):
    home.grant("<quiet> No mail [for two weeks|when]")
    home.post_charges("LARK 77,-9.00")
    home.grant("End quiet")
    assert "$9.00 at Lark" in one(home.wait(days=1)).text


def test_an_update_that_is_not_sure_is_named_back_unread():
    clause = Clause(Span(0, 9), "bill", 0.55, (Role("about", Span(0, 4)),), {"bill": 0.55})
    doubted = unless_in_doubt(clause, "new")
    assert (doubted.act, doubted.roles, doubted.chances["other"]) == ("other", (), 0.55)
    assert unless_in_doubt(replace(clause, confidence=0.9), "new").act == "bill"


def test_a_dry_run_changes_nothing(home):
    read_back, before = home.ask(CASH), home.balances()
    (mail,) = home.preview(home.write(NOOR, "yes", answering=read_back)).mails
    assert "Dining $330.00" in mail.text
    assert home.changes_since(before) == {}


def test_every_form_on_the_page_is_read_back_without_a_model(home):
    page = (Path(__file__).parents[2] / "docs" / "household.md").read_text()
    home.load("history", HISTORY + "2025-06-14,FERNHILL MARKET,-80.00,Groceries\n")
    home.wait(minutes=5)
    home.grant("Quiet until March 9")
    home.hosted.desk._model = LocalModel("none")
    forms = re.findall(r"(?m)^\| `(.+?)`", page)
    assert len(forms) == 10
    for words in forms:
        assert home.ask(words).text.startswith("Should I "), words
