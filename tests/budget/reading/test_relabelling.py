"""What follows where the model's labels are doubtful, or make no sense as they stand."""

from dataclasses import replace

import pytest

from steward.desks.budget.reading.labels import LABELS
from steward.models.labels import Labelled
from tests.budget.reading.test_confidence import Torn, answer
from tests.budget.reading.test_digest_acts import D, G, P, filed, would_file
from tests.budget.reading.test_move_acts import moved_by
from tests.household import NOOR
from tests.scripted import Scripted


class Wavering(Scripted):
    """It gives these chances to the role of some words."""

    def __init__(self, words, **chances):
        super().__init__(LABELS)
        self._words, self._chances = words, chances

    def label(self, labels, context, text, marks=()):
        def own(role):
            if role.span.of(text) != self._words:
                return role
            return replace(role, confidence=self._chances[role.name], chances=self._chances)

        clauses = super().label(labels, context, text, marks).clauses
        return Labelled(tuple(replace(one, roles=tuple(map(own, one.roles))) for one in clauses))


FILINGS = {
    "14.20 gifts": {2: "Gifts"},
    "<file> [2|item] and [4|item] are [gifts|to] and [dining|to]": {2: "Gifts", 4: D},
    "<file> halve [3|item] between [gifts|to] and [pets|to]": {3: "Gifts $20.00 and Pets $20.00"},
    "<file> [3|item] is [gifts|to] and even some [pets|to]": {},
    "<file> [3|item] is mainly [pets|to] with [ten|amount] for some [gifts|to]": {
        3: "Pets $30.00 and Gifts $10.00"
    },
    "<file> [3|item]: [all|left] but [10|amount] is [gifts|to]": {},
    "<file> [3|item]: [all|left] but [10|amount] is [gifts|to], that is [pets|to]": {
        3: "Gifts $30.00 and Pets $10.00"
    },
    "<file> [3|item] is [gifts|to]. <file> [10|amount] of [3|item] is [pets|to]": {
        3: "Pets $10.00 and Gifts $30.00"
    },
    "<file> [3|item] is [gifts|to], well, fifteen of it": {},
    "<file> [3|item] was 15 candles so [gifts|to]": {3: "Gifts"},
    "<file> [the 120 at Fernhill fifty|item] is [gifts|to]": {},
    "<file> [the first Fernhill|item] is [gifts|to], <file> [the second|item] [pets|to]": {
        1: "Gifts",
        3: P,
    },
    "<file> [Friday's Bark|item] and [Fernhill|item] are [gifts|to]": {3: "Gifts", 4: "Gifts"},
    "<yes> [the two from Friday|item] are right": {3: G, 4: P},
    "<yes> [anything under $40|item] is right": {2: D, 4: P},
    "<yes> [Friday's lot|all] is right": {3: G, 4: P},
    "<yes> [all|all] right as far as Thursday goes": {},
    "<yes> [Friday's|item] are right, <hold> not seen Thursday's": {3: G, 4: P},
    "<yes> [2|item] I know. <yes> It is right": {2: D},
    "<yes> [4|item] for [4|item]": {},
    "<file> [2|item] is [gifts|to]. <file> Sorry, I mean [3|item]": {3: "Gifts"},
    "<file> if [2|item] was the party, it is [gifts|to]": {},
    "<yes> right except [2|item]": {1: G, 3: G, 4: P},
}


def test_a_reply_files_only_what_its_writer_gave(family, digest):
    assert {tagged: would_file(family, digest, tagged) for tagged in FILINGS} == FILINGS


@pytest.mark.parametrize(
    ("first", "second", "wanted"),
    [
        ("2 gifts", "<file> [4|item], not [2|old]", [None, None, None, "Gifts"]),
        ("2 gifts, rest ok", "<file> I meant [4|item]", [G, D, G, "Gifts"]),
        ("2 gifts, rest ok", "<file> no, [pets|to]", [G, P, G, P]),
        ("2-3 gifts", "<file> only [3|item]", [None, None, "Gifts", None]),
        (
            "3 gifts",
            "<file> just [10|amount] was [gifts|to]",
            [None, None, "Gifts $10.00 and Groceries $30.00", None],
        ),
        ("all ok", "<undo> undo that, <undo> take it back", [None] * 4),
        ("all ok", "<undo> undo [2|item], <hold> I want to check it", [G, None, G, P]),
    ],
)
def test_a_correction_leans_on_the_confirmation(family, digest, first, second, wanted):
    family.ask(second, family.ask(first, digest))
    assert filed(family) == wanted


def test_what_may_be_an_answer_to_a_list_draws_a_question(family, digest):
    assert "Which number" in family.ask("<no> that looks off", digest).text
    assert "Should I file 1, 2, 3 and 4" in family.ask("<hedge> roughly right", digest).text
    torn = Torn({"thanks": 0.8, "yes": 0.2})
    assert "Should I file 1, 2, 3 and 4" in answer(family, torn, "<thanks> well done", digest)
    assert "Should I file 1, 3 and 4" in answer(
        family, torn, "<file> [2|item] is [gifts|to]. <thanks> Good work otherwise", digest
    )
    assert answer(family, Torn({"thanks": 0.99, "yes": 0.01}), "<thanks> you star", digest) == ""


def test_a_yes_under_a_confirmation_may_be_for_what_is_still_open(family, digest):
    question = family.ask("<yes> been through them now and I agree", family.ask("2 gifts", digest))
    assert "Should I file 1, 3 and 4" in question.text


def test_a_no_under_a_confirmation_draws_a_question(family, digest):
    question = family.ask("<no> that is not it", family.ask("2 gifts", digest))
    assert "What should it be" in question.text


@pytest.mark.parametrize(
    ("tagged", "changes"),
    [
        (
            "<move> [9|amount] from [dining|from] to [pets|to], and the same to [gifts|to]",
            {"Dining": -18, "Pets": 9, "Gifts": 9},
        ),
        ("<move> [10|amount] to [pets|to] from [dining|from] sorry [gifts|from]", {}),
        ("<move> [10|amount] from [dining|from] to [pets|to], well, twelve", {}),
        (
            "<chat> It cost 80. <move> Take [half|amount] of that from [dining|from] for [pets|to]",
            {"Dining": -40, "Pets": 40},
        ),
        (
            "<move> [5|amount] from [each|each] of our [treats|from] to [pets|to]",
            {"Noor Treats": -5, "Eli Treats": -5, "Pets": 10},
        ),
        (
            "<move> [30|amount] from [dining|from] to [pets|to] and [gifts|to], "
            "[15|amount] [each|each]",
            {"Dining": -30, "Gifts": 15, "Pets": 15},
        ),
        ("<move> [pets|to] is at 200, add [9|amount] from [gifts|from]", {"Pets": 9, "Gifts": -9}),
        ("<income> Gran sent [$50|amount] towards gifts", {}),
    ],
)
def test_a_plan_has_only_the_figures_that_its_writer_gave(family, tagged, changes):
    assert moved_by(family, tagged) == changes


@pytest.mark.parametrize(
    ("change", "changes"),
    [
        ("<move> add [5|amount]", {"Dining": -35, "Gifts": 35}),
        ("<move> lower it by [5|amount]", {"Dining": -25, "Gifts": 25}),
        ("<move> lower it to [5|amount]", {"Dining": -5, "Gifts": 5}),
        ("<move> change it by [5|amount]", {}),
        (
            "<move> share it between [gifts|to] and [pets|to]",
            {"Dining": -30, "Gifts": 15, "Pets": 15},
        ),
        ("<move> [halve|amount] it", {"Dining": -15, "Gifts": 15}),
        ("<move> take [half|amount] from [pets|from]", {"Dining": -15, "Pets": -15, "Gifts": 30}),
    ],
)
def test_a_change_that_is_measured_against_the_offer(family, change, changes):
    assert moved_by(family, "Move $30 from Dining to Gifts", change) == changes


def test_a_doubtful_role_gives_way_to_the_one_that_makes_sense(family):
    turned = Wavering("Pets", **{"from": 0.8, "to": 0.2})
    tagged = "<move> [Pets|from] could do with [$9|amount] and [Gifts|from] has it"
    assert "Move $9.00 from Gifts to Pets" in answer(family, turned, tagged)
    stray = Wavering("wherever", **{"from": 0.6})
    tagged = "<move> [$9|amount] for [Pets|to] from [wherever|from]"
    assert "APPLY A" in answer(family, stray, tagged)


def test_a_hedge_that_may_change_an_offer_does_not_bring_it_again(family):
    offer = family.ask("Move $30 from Dining to Gifts", sender=NOOR)
    told = answer(family, Torn({"hedge": 0.6, "move": 0.4}), "<hedge> that seems steep", offer)
    assert ("be different?" in told, "APPLY" in told) == (True, False)
