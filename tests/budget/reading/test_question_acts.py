"""Answers from the ledger. The labels are given, and it is Monday, March 2."""

from tests.household import ENVELOPES, NOOR

ANSWERS = {
    "<spent> [groceries|about] [in January|when]?": (
        "In January, $135.25 was spent from Groceries, in 2 transactions."
    ),
    "<spent> at [fernhill|about] [last month|when]?": (
        "In February, $50.00 was spent at Fernhill Market, in 2 transactions."
    ),
    "<spent> on [eating out|about] [this year|when]?": (
        "From Jan 1 to Mar 2, $21.75 was spent from Dining"
    ),
    "<spent> [pets|about] and [dining|about] [in Feb|when]": "Together that is $43.25.",
    "<spent> all in all [in December|when]": "In December 2025, $90.00 was spent, in 1 transaction",
    "<charges> list [dining|about] [since January|when]": "- $9.50 at Otter Cafe on Jan 14",
    "<last> when did we last go to [otter cafe|about]": "was $12.25 at Otter Cafe on Feb 11.",
    "<largest> biggest [in January|when]?": "The largest:\n- $74.05 at Fernhill Market",
    "<average> usual [groceries|about]?": "Over 3 months, that is $91.75 a month.",
    "<paid> was [bark|about] paid?": "I see no payment at Bark. The last one was $31.00",
    "<earned> did pay come [in February|when]?": "- $1,800.00 from Acme Payroll on Feb 15",
    "<why> why is [pets|about] low [since February|when]": "the largest first:\n- $31.00 at Bark",
    "<afford> [$250|amount] from [pets|about]?": "That is $50.00 too little for $250.00.",
    "<balance> [my treats|about] and [Eli's treats|about]": "$80.00.\nEli Treats has $60.00.",
    "<average> [groceries|about] over [the last 3 months|when]": "Over 3 months",
    "<earned> did [Zorblax|about] pay us": 'no envelope or payee called "Zorblax"',
    "<spent> [pets|about] [from February to May|when]": "From Feb 1 to Mar 2, $31.00 was spent",
    "<spent> [pets|about] [this year till date|when]": "From Jan 1 to Mar 2, $31.00 was spent",
    "<spent> at [fernhill|about] last [month|when]": "In February, $50.00 was spent",
    "<spent> on [Otter visits|about] [this year|when]": "$21.75 was spent at Otter Cafe",
    "<last> how much was my last Otter Cafe": "was $12.25 at Otter Cafe",
    "<spent> at [Zorblax|about] [in January|when]": 'no envelope or payee called "Zorblax"',
}
BEYOND_IT = [
    "<spent> [groceries|about] [during our trip|when]",
    "<spent> [groceries|about] [on my card|if]",
    "<balance> [groceries|about] [last month|when]",
    "<balance> [groceries|about] [before the trip|when]",
    "<other> Will Groceries last until June?",
]


def answer_to(family, tagged):
    (mail,) = family.preview(family.write(NOOR, tagged)).mails
    return mail.text


def test_each_answer_names_what_it_counted(family):
    answers = {tagged: answer_to(family, tagged) for tagged in ANSWERS}
    assert {tagged: text for tagged, text in answers.items() if ANSWERS[tagged] not in text} == {}


def test_a_question_that_it_cannot_answer_is_not_replaced_by_another(family):
    for tagged in BEYOND_IT:
        text = answer_to(family, tagged)
        assert ("I did nothing about" in text, "Groceries has" in text, "was spent" in text) == (
            True,
            False,
            False,
        )


def test_the_same_question_for_another_period(family):
    first = family.ask("<spent> at [otter cafe|about] [in January|when]?")
    assert "In February, $12.25" in family.ask("<same> and [February|when]?", first).text


def test_a_question_about_days_to_come_keeps_them(empty_home):
    empty_home.load("envelopes", ENVELOPES)
    soon = answer_to(empty_home, "<bills> what is due [this week|when]")
    assert ("from Mar 2 to Mar 8" in soon, "Mortgage" in soon) == (True, True)
    assert "Car Insurance" not in soon
    vague = answer_to(empty_home, "<bills> what is due [before our trip|when]")
    assert "I could not tell which days you mean" in vague
    later = answer_to(empty_home, "<afford> [$9|amount] for [hobbies|about] [on Friday|when]?")
    assert "That is as of today." in later
