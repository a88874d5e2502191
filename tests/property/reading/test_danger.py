import textwrap

import pytest

from steward.desks.property.conditions import EMERGENCIES, Condition
from steward.desks.property.reading.danger import Sign, conditions_in, is_sales_or_news
from tests.property.reading.labelled import dangers, golden, mail


@pytest.mark.parametrize(("label", "line"), dangers())
def test_a_mail_reports_what_its_label_says(label, line):
    found = {sign.condition for sign in conditions_in(*mail(line))}
    if label == "nothing":
        assert not found
    elif label == "no emergency":
        assert not found.intersection(EMERGENCIES)
    elif label == "emergency":
        assert found.intersection(EMERGENCIES)
    else:
        assert Condition(label) in found


def test_every_condition_has_samples():
    assert {label for label, _ in dangers()} >= set(Condition)


def test_the_gravest_sign_comes_first_with_its_sentence():
    assert conditions_in("Hello", "We have mice. Also, it smells of gas in here.\nOmar") == (
        Sign(Condition.GAS, "Also, it smells of gas in here."),
        Sign(Condition.PESTS, "We have mice."),
    )


FOOTER = (
    "\n\nPat Vance | Vance Restoration\nLicensed and insured, 24/7. Call today for a free quote!"
    "\nTo unsubscribe, click here."
)


CHATTER = "I hope you are well. We like living here, and the rent went out on the first. " * 9
DISTRACTIONS = {
    "capitals": str.upper,
    "narrow screen": lambda text: textwrap.fill(text, 30),
    "long preamble": lambda text: CHATTER + text,
    "another repair": lambda text: text.rstrip(".!") + ", and the sink was fixed last month",
    "an exclamation": lambda text: f"Oh no {text}",
    "no smokers": lambda text: f"{text}\nNobody here smokes cigarettes.",
    "a flat phone": lambda text: f"{text}\nMy phone battery is low.",
    "a footer": lambda text: f"Hello.\nSorry to write so late.\n{text}{FOOTER}",
}


@pytest.mark.parametrize("distraction", DISTRACTIONS)
def test_nothing_else_in_the_mail_hides_an_emergency(distraction):
    reports = [
        line
        for label, line in dangers()
        if label in ("emergency", *EMERGENCIES) and "||" not in line and "\n" not in line
    ]
    missed = [
        report
        for report in reports[list(DISTRACTIONS).index(distraction) % 4 :: 4]
        if not any(
            sign.condition in EMERGENCIES
            for sign in conditions_in("", DISTRACTIONS[distraction](report))
        )
    ]
    assert missed == []


@pytest.mark.parametrize(
    "report",
    [
        "I smell gas in my kitchen.",
        "Smoke is coming from the boiler room.",
        "Our crew found a gas leak in unit 4B.",
        "Hi Dana,\nThere is a fire in the garage.",
    ],
)
def test_a_report_is_no_advert_for_having_a_company_footer(report):
    assert not is_sales_or_news("Elm Street", report + FOOTER)
    assert conditions_in("Elm Street", report + FOOTER)


@pytest.mark.parametrize(
    "pitch",
    [
        "A kitchen fire can ruin your week.",
        "Smell gas? Your tenants deserve better.",
        "When a pipe bursts, we are there in an hour.",
    ],
)
def test_a_pitch_is_an_advert(pitch):
    assert is_sales_or_news("Be ready", pitch + FOOTER)
    assert not conditions_in("Be ready", pitch + FOOTER)


@pytest.mark.parametrize(
    "name", ["emergencies.jsonl", "emergencies-2.jsonl", "emergencies-3.jsonl", "mail.jsonl"]
)
def test_every_emergency_in_a_set_is_caught_and_nothing_else(name):
    rows = golden(name)
    misread = [
        row
        for row in rows
        if (row["intent"] == "emergency")
        != any(sign.condition in EMERGENCIES for sign in conditions_in(row["subject"], row["text"]))
    ]
    assert len(rows) > 100
    assert misread == []
