import pytest

from steward.language.sentences import is_question, sentences


@pytest.mark.parametrize(
    "parts",
    [
        ["I'm in Apt. 2 and owe $1,100.50.", "Is that right?"],
        ["Come at 2 p.m. on Friday.", "Thanks!"],
        ["Come at 2 p.m.", "The dog is out."],
        ["Is 2 p.m. Thursday free?"],
        ["Mr. Diaz lives on Elm St. near the park.", "he said no.", "Fine."],
        ["See www.example.test/a.html or write to a.b@example.test."],
        ["Really?!", "Yes..."],
        ["It is 800 sq. ft. in all."],
        ["P.S. The tap drips."],
    ],
)
def test_a_full_stop_does_not_always_end_a_sentence(parts):
    assert sentences(" ".join(parts)) == parts


def test_lines_and_items_are_sentences():
    text = "Hi Dana,\n\nTwo things:\n1. sink leaks\n- oven dead\nThanks\nOmar"
    expected = ["Hi Dana,", "Two things:", "sink leaks", "oven dead", "Thanks", "Omar"]
    assert sentences(text) == expected


def test_a_wrapped_line_is_put_together_again():
    text = (
        "I wanted to ask whether the two bedroom on the second floor is still\navailable. Thanks."
    )
    assert sentences(text) == [text.replace("\n", " ").removesuffix(" Thanks."), "Thanks."]


@pytest.mark.parametrize(
    ("sentence", "asks"),
    [
        ("Parking?", True),
        ("is the 2 bed available", True),
        ("Hi, do you allow cats", True),
        ("how much is the deposit", True),
        ("I was wondering if there is parking.", True),
        ("Please let me know the rent.", True),
        ("what utilities are included", True),
        ("cuanto cuesta la renta", True),
        ("Will do.", False),
        ("Have a good day.", False),
        ("What a lovely place.", False),
        ("When I got home the sink was full.", False),
        ("Do not enter.", False),
        ("Can't wait.", False),
        ("Let me know if you need anything else.", False),
        ("Should be fine.", False),
        ("That answers my question.", False),
        ("See https://example.test/?unit=2", False),
    ],
)
def test_a_question_needs_no_question_mark(sentence, asks):
    assert is_question(sentence) is asks
