import pytest

from steward.language.clauses import clauses_in, sentences_in
from steward.language.consent import exact_verdict, verdict_of
from steward.models.labels import Clause


@pytest.mark.parametrize(
    ("verdict", "texts"),
    [
        ("yes", ["YES", "Yes please!", "yep, thanks", "Sure, go ahead.", "ok 👍", "Yes - Emily"]),
        ("no", ["NO", "no thanks", "Nope"]),
        (None, ["yes?", "yes...", '"yes"', "yes and no", "ok 🙄", "Yes - Later", "", "yes " * 200]),
    ],
)
def test_exact_forms(verdict, texts):
    assert {text: exact_verdict(text, ["emily"]) for text in texts} == dict.fromkeys(texts, verdict)


def judged(text, *acts, chance=1.0):
    pairs = zip(sentences_in(text), acts, strict=True)
    return verdict_of(text, [Clause(span, act, chance, (), {act: chance}) for span, act in pairs])


def test_a_yes_needs_every_clause_to_be_sure_and_harmless():
    assert judged("Lovely. Off to work now.", "yes", "chat") == "yes"
    assert judged("Lovely. Off to work now.", "yes", "chat", chance=0.85) == "unclear"
    assert judged("Lovely. Off to work now.", "yes", "other") == "unclear"
    assert judged("Lovely. On second thought, leave it.", "yes", "no") == "no"


@pytest.mark.parametrize("catch", ["If Sam agrees.", "But only half.", "Maybe.", "Right?", "🤷"])
def test_a_hedge_vetoes_a_yes_whatever_the_model_makes_of_it(catch):
    assert judged(f"Lovely. {catch}", "yes", "chat") == "unclear"


def test_clauses_end_at_punctuation_but_not_inside_a_number_or_a_wrapped_line():
    wrapped = "this line is long enough for a mail client to have wrapped it\nright here"
    text = f"Dr. Ames took $1,200.50, at 3:30 - really!\n{wrapped}"
    assert [span.of(text) for span in clauses_in(text)] == [
        "Dr. Ames took $1,200.50,",
        "at 3:30 -",
        "really!",
        wrapped,
    ]
