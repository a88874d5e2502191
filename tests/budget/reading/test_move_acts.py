"""What follows from the acts of a mail about moving money. The labels are given."""

import re

import pytest

from tests.household import ELI, NOOR, approval


def moved_by(family, *tagged, sender=NOOR):
    """What changes once the last mail's offers are approved."""
    before, mails = family.balances(), [None]
    for text in tagged:
        mails = family.send(sender, text, answering=mails[-1])
    for offer in (mail for mail in mails if "APPLY A" in mail.text):
        family.ask(approval(offer), offer)
    return family.changes_since(before)


@pytest.mark.parametrize(
    ("tagged", "changes"),
    [
        ("<move> [half|amount] of [dining|from] to [pets|to]", {"Dining": -200, "Pets": 200}),
        ("<move> empty [all|amount] of [pets|from] into [gifts|to]", {"Pets": -200, "Gifts": 200}),
        ("<move> raise [pets|to] to [260|level] from [gifts|from]", {"Gifts": -60, "Pets": 60}),
        (
            "<move> [10|amount] [each|each] from [pets dining|from], it [all|amount] to [gifts|to]",
            {"Pets": -10, "Dining": -10, "Gifts": 20},
        ),
        (
            "<move> The vet wants $260, so send [$60|amount] from [gifts|from] to [pets|to]",
            {"Gifts": -60, "Pets": 60},
        ),
        ("<move> I do not want [9|amount] moved from [gifts|from] to [pets|to]", {}),
        ("<move> [pets|to] up to [150|level] from [gifts|from]", {}),
        (
            "<move> cut [dining|from] to [350|keep], [the rest|left] to [pets|to]",
            {"Dining": -50, "Pets": 50},
        ),
        (
            "<move> sweep [pets|from] into [gifts|to], sparing [$30|keep]",
            {"Pets": -170, "Gifts": 170},
        ),
        ("<move> leave [500|keep] in [pets|from], [the rest|left] to [gifts|to]", {}),
        (
            "<chat> The vet was $83. <move> Move [that much|amount] from [gifts|from] to [pets|to]",
            {"Gifts": -83, "Pets": 83},
        ),
        ("<move> [20|amount] more for [pets|to], from [gifts|from]", {"Gifts": -20, "Pets": 20}),
        (
            "<move> [ninety|old] no [eighty five|amount] from [eating out|from] to [gifts|to]",
            {"Dining": -85, "Gifts": 85},
        ),
        (
            "<move> [$50|total] out of [dining|from]: [20|amount] for [pets|to], [the rest|left] "
            "for [gifts|to]",
            {"Dining": -50, "Pets": 20, "Gifts": 30},
        ),
        (
            "<move> [half|amount] of [pets|from] to [gifts|to] <move> and [half|amount] to "
            "[dining|to]",
            {"Pets": -200, "Gifts": 100, "Dining": 100},
        ),
        (
            "<move> [5|amount] [each|each] from [pets|from] and [gifts|from] to [dining|to]",
            {"Pets": -5, "Gifts": -5, "Dining": 10},
        ),
        (
            "<move> [5|amount] [pets|from] > [gifts|to], <move> [7|amount] [dining|from] > "
            "[groceries|to]",
            {"Pets": -5, "Gifts": 5, "Dining": -7, "Groceries": 7},
        ),
        (
            "<move> [9|amount] from [my treats|from] to [his|to]",
            {"Noor Treats": -9, "Eli Treats": 9},
        ),
        (
            "<income> We sold the sofa for [$300|amount]. <move> [100|amount] to [pets|to], "
            "[the rest|left] to [gifts|to]",
            {"Pets": 100, "Gifts": 200},
        ),
        (
            "<income> A rebate of [$90|amount] came. <move> Put [40|amount] in [pets|to]",
            {"Pets": 40, "Unassigned": 50},
        ),
        ("<move> [5|amount] from [pets|from] to [gifts|to]. <no> Oh, never mind.", {}),
        ("<chat> I nearly moved $50 from Pets to Gifts.", {}),
    ],
)
def test_a_request(family, tagged, changes):
    assert moved_by(family, tagged) == changes


def test_my_envelope_is_the_writers(family):
    tagged = "<move> [9|amount] from [my treats|from] to [pets|to]"
    assert moved_by(family, tagged, sender=ELI) == {"Eli Treats": -9, "Pets": 9}


@pytest.mark.parametrize(
    ("change", "changes"),
    [
        ("<move> only [ten|amount]", {"Dining": -10, "Gifts": 10}),
        ("<move> [twice that|amount]", {"Dining": -60, "Gifts": 60}),
        ("<move> make it [ten|amount] more", {"Dining": -40, "Gifts": 40}),
        ("<move> [a tenner less|amount]", {"Dining": -20, "Gifts": 20}),
        ("<move> [$50 less|amount]", {}),
        ("<move> stop at [390|keep] in [dining|from]", {"Dining": -10, "Gifts": 10}),
        ("<move reverse> other way round", {"Dining": 30, "Gifts": -30}),
        ("<no> no, <move reverse> swap them, and only [5|amount]", {"Dining": 5, "Gifts": -5}),
        ("<move> [pets|to], not [gifts|not]", {"Dining": -30, "Pets": 30}),
        ("<move> [pets|to], not [dining|not]", {"Pets": -30, "Gifts": 30}),
        ("<yes> yes <move> but from [pets|from]", {"Pets": -30, "Gifts": 30}),
        ("<yes> yes, [30|amount] to [gifts|to] is right", {"Dining": -30, "Gifts": 30}),
        ("<move> take it [all|amount] from [pets|from]", {"Pets": -30, "Gifts": 30}),
        ("<move> take it [all|amount] from [dining|from]", {"Dining": -30, "Gifts": 30}),
        ("<yes> Lovely. <chat> Off to work now.", {"Dining": -30, "Gifts": 30}),
    ],
)
def test_an_answer_to_an_offer(family, change, changes):
    assert moved_by(family, "Move $30 from Dining to Gifts", change) == changes


def test_a_yes_that_names_another_amount_moves_nothing(family):
    before, offer = family.balances(), family.ask("Move $30 from Dining to Gifts")
    again = family.ask("<yes> yes, [40|amount] is right", offer)
    assert ("Move $40.00" in again.text, family.changes_since(before)) == (True, {})


def test_protected_money_needs_the_exact_answer_to_the_question_about_it(family):
    before, offer = family.balances(), family.ask("Move $30 from Rainy Day to Gifts")
    assert 'or reply "yes, use Rainy Day"' in offer.text
    loosely = family.ask("<yes> sure, raid [rainy day|from]", offer)
    assert ("May option A" in loosely.text, family.changes_since(before)) == (False, {})
    family.ask("<yes> lovely", loosely)
    assert family.changes_since(before) == {}
    family.ask("yes, use rainy day", family.ask("Move $30 from Rainy Day to Gifts"))
    assert family.changes_since(before) == {"Rainy Day": -30, "Gifts": 30}


def test_a_rule_for_several_payees_is_read_back_for_each(family):
    tagged = "<rule> always file [aldi|payee] as [groceries|to]. <rule> Same for [Lidl|payee]"
    subjects = [mail.subject for mail in family.send(NOOR, tagged)]
    assert sorted(re.findall(r"for (\w+): Groceries", " ".join(subjects))) == ["Aldi", "Lidl"]


def test_a_change_that_is_not_understood_is_asked_about_and_the_plan_is_not_repeated(family):
    offer = family.ask("Move $30 from Dining to Gifts")
    for words in ("<move> not like that", "<other> think again"):
        question = family.ask(words, offer).text
        assert ("be different?" in question, "APPLY" in question) == (True, False)


def test_new_money_beside_unread_words_is_asked_about_before_it_is_shared_out(family):
    question = family.ask("<income> We got [$75|amount]. <other> It is meant for the dog.").text
    assert ("Should I" in question, "APPLY" in question) == (True, False)


def test_an_exact_refusal_outweighs_the_model(family):
    offer = family.ask("Move $30 from Dining to Gifts")
    assert "Cancelled" in family.ask("<yes> Never mind. <chat> Shop was shut.", offer).text


@pytest.mark.parametrize(
    ("mails", "changes"),
    [
        (["<move> [Pets|to] +[$9|amount], [Gifts|to] -[$9|amount]"], {"Pets": 9, "Gifts": -9}),
        (
            ["<move> [9|amount] from [pets|from] to [dining|to]. <move> No, to [gifts|to]."],
            {"Pets": -9, "Gifts": 9},
        ),
        (
            ["Move $30 from Dining to Gifts", "<move> take [10|amount] of it from [pets|from]"],
            {"Dining": -20, "Pets": -10, "Gifts": 30},
        ),
    ],
)
def test_signs_second_thoughts_and_a_second_donor(family, mails, changes):
    assert moved_by(family, *mails) == changes


def test_a_nod_that_leads_in_to_a_question_approves_nothing(family):
    before, offer = family.balances(), family.ask("Move $30 from Dining to Gifts")
    family.send(NOOR, "<yes> ok <balance> what does [dining|about] have", answering=offer)
    assert family.changes_since(before) == {}
