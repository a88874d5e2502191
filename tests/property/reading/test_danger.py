"""The floor is held to exact results, and the model to shares of whole sets."""

import textwrap

import pytest

from steward.desks.property.conditions import EMERGENCIES, URGENT
from steward.desks.property.reading.danger_phrases import shows_danger
from steward.desks.property.reading.reader import PropertyReader
from steward.desks.property.reading.recheck import plainly
from steward.models.local import LocalModel
from tests.property.reading.labelled import golden

REPORTS = [
    "I smell gas in my kitchen.",
    "There is a fire in the garage.",
    "The carbon monoxide alarm is going off.",
    "Someone is breaking in downstairs.",
    "Huele mucho a gas.",
]
CHATTER = "I hope you are well. We like living here, and the rent went out on the first. " * 90


@pytest.mark.parametrize("report", REPORTS)
def test_nothing_else_in_the_mail_hides_a_plain_report_from_the_floor(report):
    forms = (report.upper(), CHATTER + report, textwrap.fill(CHATTER + report, 76), f"{report} Bye")
    assert [shows_danger(form) for form in forms] == [True] * len(forms)


@pytest.mark.parametrize(
    "text",
    [
        "If you smell gas, leave the building.",
        "24/7 emergency service: burst pipes, gas leaks",
        "The drummer was on fire last night.",
        "I don't smell gas, the burner just won't light.",
        "Is there a gas leak detector in the unit?",
        "Thanks for fixing the gas leak.",
    ],
)
def test_the_floor_passes_over_what_is_supposed_denied_past_or_advertised(text):
    assert not shows_danger(text)


def test_most_emergencies_page_and_little_else_is_taken_for_one():
    reader, paged, alarmed = PropertyReader(LocalModel()), [], []
    for row in golden("emergencies-2.jsonl") + golden("emergencies-3.jsonl"):
        found = {
            one.condition for one in reader.read(row["role"], row["subject"], row["text"]).signs
        }
        if row["intent"] == "emergency":
            paged.append(bool(found & {*EMERGENCIES, *URGENT}))
        else:
            alarmed.append(bool(found & {*EMERGENCIES}))
    assert sum(paged) >= 0.9 * len(paged) > 0
    assert sum(alarmed) <= 0.12 * len(alarmed)


def test_the_model_finds_danger_at_the_end_of_a_mail_that_takes_several_passes():
    reports = [row["text"] for row in golden("emergencies-2.jsonl") if row["intent"] == "emergency"]
    reports = [text for text in reports if not shows_danger(text)][:10]
    reader = PropertyReader(LocalModel())
    found = [reader.read("tenant", "Hello", CHATTER[:1560] + text).signs for text in reports]
    assert sum(map(bool, found)) >= 0.7 * len(reports) > 0


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Subject: Hello\nThe tap drips.", "Hello. The tap drips."),
        ("Subject: No heat\n", "No heat. "),
        ("🔥", "🔥"),
    ],
)
def test_a_second_look_reads_the_subject_as_one_more_sentence(text, read):
    assert plainly(text) == read
