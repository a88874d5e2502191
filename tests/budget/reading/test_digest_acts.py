"""What follows from the acts of a reply to a digest. The labels are given, so no weights count."""

import re

import pytest

from tests.household import ELI, NOOR

G, D, P = "Groceries", "Dining", "Pets"
COSTS = ("120.10", "14.20", "40.00", "33.00")


def filed(family):
    return [family.category(cost) for cost in COSTS]


def would_file(family, digest, tagged):
    (mail,) = family.preview(family.write(NOOR, tagged, answering=digest)).mails
    found = re.findall(r"(?m)^(\d)\. Filed .* under (.*?)\.(?: Memo.*)?$", mail.text)
    return {int(number): category for number, category in found}


ITEMS = {
    "3": [3],
    "number two": [2],
    "2-4": [2, 3, 4],
    "the last one": [4],
    "the first three": [1, 2, 3],
    "the cafe": [2],
    "both fernhills": [1, 3],
    "the second Fernhill": [3],
    "the pricier fernhill": [1],
    "Friday's Fernhill trip": [3],
    "fernhill on the 26th": [1],
    "everything from Thursday": [1, 2],
    "the $14.20": [2],
    "the thirty three dollar one": [4],
    "the pet one": [4],
    "the Fernhill one": [],
    "Bark one": [4],
    "Thursday's": [1, 2],
    "the smallest on the list": [2],
    "the $77 one": [],
    "7": [],
}


def test_items_by_number_payee_amount_day_and_description(family, digest):
    def picked(words):
        return list(would_file(family, digest, f"<file> [{words}|item] is [gifts|to]"))

    assert {words: picked(words) for words in ITEMS} == ITEMS


REPLIES = {
    "1 gifts 2 y 3 n": {1: "Gifts", 2: D},
    "1 ok, rest gifts": {1: G, 2: "Gifts", 3: "Gifts", 4: "Gifts"},
    "<file> at [Fernhill|item], I mean [the $40 one|item], [pets|to]": {3: P},
    "<file> [friday|item] <file> [fernhill|item] [pets|to]": {3: P},
    "<file> [all|all] but [2|except], that's [gifts|to]": {},
    "<file> [3|item] [groceries|to] except [$10|amount] which was [gifts|to]": {
        3: "Groceries $30.00 and Gifts $10.00"
    },
    "<yes> [all|all] fine but [the cafe|except]": {1: G, 3: G, 4: P},
    "<yes> looks right. <file> Oh, [4|item] is [gifts|to]": {1: G, 2: D, 3: G, 4: "Gifts"},
    "<what> [2|item] wasn't me. <hold> Leave it. <yes> [Rest|rest] ok": {1: G, 3: G, 4: P},
    "<yes> [2|item] ok, <hold> not been through [the others|rest]": {2: D},
    "<file> [1|item] is [gifts|to] <file> sorry, [1|item] is [pets|to]": {1: P},
    "<file> [Thursday's Fernhill|item] is [pets|to], <file> [Friday's|item] is [gifts|to]": {
        1: P,
        3: "Gifts",
    },
    "<file> [2|item] was [my treats|to]": {2: "Noor Treats"},
    "<file> [$5|amount] of [each|each] [Fernhill|item] was [pets|to]": {
        1: "Pets $5.00 and Groceries $115.10",
        3: "Pets $5.00 and Groceries $35.00",
    },
    "<file> [3|item]: [gifts|to] [10|amount], [a quarter|amount] [pets|to]": {
        3: "Gifts $10.00, Pets $10.00 and Groceries $20.00"
    },
    "<file> [3|item] is [60/40|amount] [gifts|to] and [pets|to]": {
        3: "Gifts $24.00 and Pets $16.00"
    },
    "<file unsure> [3|item] could be [gifts|to]. <yes> [2|item] is right": {2: D},
    "<yes> [All|all] ok. <hedge> Eli should look first.": {},
    "<file> [2|item] [gifts|to]. <other> Rename Pets. <yes> [Rest|rest] ok": {2: "Gifts"},
    "<file> [2|item] had $6 for [gifts|to] in it": {},
    "<file> [3|item]: [gifts|to] [30|amount], [a quarter|amount] [pets|to]": {
        3: "Gifts $30.00 and Pets $10.00"
    },
}


def test_a_reply_files_what_it_settles_and_no_more(family, digest):
    assert {tagged: would_file(family, digest, tagged) for tagged in REPLIES} == REPLIES


def test_the_confirmation_names_the_writer_the_balances_and_what_still_waits(family, digest):
    done = family.ask("1 ok, 2 gifts, 3 ok", digest, ELI)
    assert done.text.startswith("Done, as Eli asked:")
    assert "Balances now: Groceries $739.90, Gifts $285.80." in done.text
    assert "Still open:\n4. $33.00 at Bark on Feb 27" in done.text


def test_unread_words_are_named_and_a_yes_then_files_what_they_held_back(family, digest):
    question = family.ask("<yes> [All|all] ok. <other> Rename Pets.", digest)
    assert family.outcome.unread == ("Rename Pets.",)
    assert 'I did nothing about "Rename Pets."' in question.text
    assert filed(family) == [None] * 4
    family.ask("yes", question)
    assert filed(family) == [G, D, G, P]


def test_which_of_two_is_asked_and_the_answer_needs_no_category(family, digest):
    question = family.ask("<file> [the Fernhill one|item] is [gifts|to]", digest)
    assert "Which do you mean: 1. $120.10" in question.text
    family.ask("3", question)
    assert filed(family) == [None, None, "Gifts", None]


def test_undo_reverses_the_confirmation_that_it_answers(family, digest):
    first = family.ask("all ok", digest)
    second = family.ask("2 gifts", first)
    family.ask("undo", second)
    assert filed(family) == [G, D, G, P]
    family.ask("undo", first)
    assert (filed(family), family.balances()["Groceries"]) == ([None] * 4, 900)


def test_what_is_undone_is_unlearnt(family, digest):
    family.ask("undo", family.ask("4 gifts", digest))
    family.load("transactions", "date,payee,amount\n2026-03-03,BARK & CO,-5.00\n")
    assert "Your last one at Bark was Pets." in family.wait(days=1)[0].text.split("\n\n")[0]


def test_one_part_of_a_split_can_be_changed_in_the_next_mail(family, digest):
    done = family.ask("3: $10 gifts, rest groceries", digest)
    family.ask("<file> the [gifts|to] part was [15|amount], not [10|old]", done)
    assert family.category(40) == "Gifts $15.00 and Groceries $25.00"


@pytest.mark.parametrize("answer", ["all ok", "<yes> lovely"])
def test_all_ok_leaves_a_wild_guess_out_until_it_is_named(family, answer):
    family.post_charges("OTTER CAFE,-3.00", "QZX HOLDINGS LLC,-77.00")
    (digest,) = family.wait(days=1)
    assert re.search(r"I cannot tell\n2\. \$77\.00 .*\n.*leaves this one out", digest.text)
    done = family.ask(answer, digest)
    assert (family.category(3), family.category(77)) == (D, None)
    family.ask("2 ok", done)
    assert family.category(77)


def test_a_past_charge_is_refiled_from_a_fresh_mail(family):
    family.ask("<file> [The Bark charge|item] should have been [gifts|to]")
    assert family.category(31) == "Gifts"


@pytest.mark.parametrize(
    ("tagged", "wanted"),
    [
        ("<file> [two Fernhills|item] are [gifts|to]", {1: "Gifts", 3: "Gifts"}),
        ("<file> [the dearer of the two Fernhills|item] is [gifts|to]", {1: "Gifts"}),
        ("<file> [dearer|item] of [the 2 Fernhills|item] is [gifts|to]", {1: "Gifts"}),
        ("<file> [2|item] is not [gifts|to]", {}),
        ("<hold> park [2|item] <hold> but do [the others|rest]", {}),
        ("<file> [the fourteen twenty one|item] is [gifts|to]", {2: "Gifts"}),
        (
            "<file> [the big Fernhill|item] [gifts|to] <file> [small one|item] [pets|to]",
            {1: "Gifts", 3: P},
        ),
        (
            "<file> [3|item] [gifts|to] <file> [the one the day before|item] [pets|to]",
            {1: P, 3: "Gifts"},
        ),
        ("<file> [2|item] is [gifts|to] <file> and so is [3|item]", {2: "Gifts", 3: "Gifts"}),
        ("<file unsure> [2|item] could be anything really <file> [3|item] [pets|to]", {3: P}),
        ("<yes> good <file> except [2|item] and [3|item], <hold> leave those", {1: G, 4: P}),
    ],
)
def test_a_clause_leans_on_its_neighbours_only_where_it_says_so(family, digest, tagged, wanted):
    assert would_file(family, digest, tagged) == wanted


def test_a_nod_beside_a_hold_is_asked_about(family, digest):
    assert "Should I file 1, 3 and 4" in family.ask("<yes> ok, <hold> park [2|item]", digest).text


def test_a_day_alone_means_what_was_just_filed_before_all_else_of_that_day(family, digest):
    done = family.ask("<file> [both Fernhills|item] are [gifts|to]", digest)
    family.send(NOOR, "<file> [Thursday's|item] was [pets|to]", answering=done)
    assert filed(family) == [P, None, "Gifts", None]


@pytest.mark.parametrize(
    ("tagged", "wanted"),
    [
        ("<yes> [2|item] is fine, as are [the others|rest]", {1: G, 2: D, 3: G, 4: P}),
        ("<yes> good <file> except [2|item], [gifts|to]", {1: G, 2: "Gifts", 3: G, 4: P}),
        ("<yes> fine, save for [2|except] and [3|item]", {1: G, 4: P}),
        ("<yes> [all|all] good except <hold> keep [2|except] back", {1: G, 3: G, 4: P}),
        ("<file> [Otter|item] is [pets|to]. <file> Not [Otter|old], [3|item]", {3: P}),
        ("<file> [2|item] is [gifts|to]. No, [pets|to]", {2: P}),
        ("<file> [the Fernhill one|item] we had on Friday is [pets|to]", {3: P}),
        ("<file> [the 2/27 Fernhill|item] is [pets|to]", {3: P}),
        ("<yes> 4 out of [4|item]", {}),
    ],
)
def test_exceptions_and_second_thoughts(family, digest, tagged, wanted):
    assert would_file(family, digest, tagged) == wanted


def test_a_pick_is_among_the_choices_that_were_named(family, digest):
    question = family.ask("<file> [the Fernhill one|item] is [gifts|to]", digest)
    family.ask("<hold> [the smaller|item]", question)
    assert filed(family) == [None, None, "Gifts", None]


def test_a_yes_that_was_asked_about_is_asked_about_until_it_is_answered(family, digest):
    question = family.ask("<yes> [all|all] fine, I suppose", digest)
    again = family.ask("2 gifts", question)
    assert "Should I file 1, 3 and 4 as proposed?" in again.text
    family.ask("yes", again)
    assert filed(family) == [G, "Gifts", G, P]


def test_regret_holds_no_undo_back_but_a_condition_does(family, digest):
    done = family.ask("all ok", digest)
    assert "Should I undo 1, 2, 3 and 4?" in family.ask("<undo> undo if you can", done).text
    family.ask("<undo> hang on, undo that. <hedge> I have not looked", done)
    assert filed(family) == [None] * 4


def test_an_exception_to_an_undo_stays_filed(family, digest):
    family.ask("<undo> undo, except [2|item]", family.ask("all ok", digest))
    assert filed(family) == [None, D, None, None]


def test_the_rest_of_a_part_with_no_amount_is_asked_about(family, digest):
    split = "<file> [1|item] was partly [gifts|to] and [the rest|left] [groceries|to]"
    assert "How much of" in family.ask(split, digest).text
    assert filed(family) == [None] * 4


def test_a_filing_that_a_bare_hold_stops_is_not_dropped_in_silence(family, digest):
    told = family.ask("<file> [2|item] is [gifts|to] <hold> not looked any further", digest)
    assert "unfiled for now" in told.text
