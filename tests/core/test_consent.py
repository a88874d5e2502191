import pytest

from steward.core.consent import read_verdict


@pytest.mark.parametrize(
    ("verdict", "texts"),
    [
        (
            "yes",
            [
                "YES",
                "Yes please!",
                "yep, thanks",
                "Sure, go ahead.",
                "ok",
                "Yes - Emily",
                "YES k7f3m2qd9x",
                "Sounds good 👍",
                "Looks good to me",
            ],
        ),
        (
            "no",
            [
                "NO",
                "no thanks",
                "Nope",
                "please don't",
                "No, make it Gifts",
                "I'd rather not",
                "I'd rather you didn't",
            ],
        ),
        (
            "unclear",
            [
                "Yes, but only under $50",
                "yes if Eli agrees",
                "Yes, I am away this week.",
                "yes?",
                "Yes - Eventually",
                "Yes - Unless",
                "yes...",
                '"yes"',
                "yes and no",
                "no, wait, yes",
                "no problem",
                "no idea",
                "I don't know",
                "hmm, maybe",
                "yesterday",
                "thanks",
                "👍",
                "",
                "yes " * 200,
            ],
        ),
    ],
)
def test_only_a_plain_yes_is_one(verdict, texts):
    assert {text: read_verdict(text) for text in texts} == dict.fromkeys(texts, verdict)
