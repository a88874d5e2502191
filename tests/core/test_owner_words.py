"""What an owner's reply to an escalation is taken for."""

import pytest

from steward.core.escalations.reading import Meaning, read_owner, says_send

READINGS = {
    Meaning.ANSWER: [
        "Yes",
        "No, sorry.",
        "Use the wall rack.",
        "Luis will come by to see you on Friday.",
        "How long is your kayak?",
        "Hi June, kayaks go on the wall rack.",
        "That's fine, June.",
        "The pool opens on June 5.",
        "They go on the wall rack.",
        "I'll call you this afternoon.",
        "Please call the office to arrange it.",
        "It's fixed now. Let us know if it comes back.",
    ],
    Meaning.NOTE: [
        "I'll call her",
        "I’ll handle it, thanks",
        "Thanks Steward, I'll talk to June tomorrow.",
        "Handled.",
        "Already spoke with him",
        "Steward, close this",
        "ignore, spam",
        "No reply needed",
        "ok, I will email them directly",
    ],
    Meaning.NOTHING: ["Thanks!", "Got it", ""],
    Meaning.DOUBTFUL: [
        "@Colm can you take this one?",
        "Can you handle this?",
        "ok",
        "Tell her no",
        "She can keep it there",
        "June is always asking for things",
        "Luis, what do you think?",
        "Let me check with the owner",
        "Kayaks go on the rack. I'll call her about the fee.",
        "Steward, what is the unit?",
        "Fine, but don't tell the others",
        "FYI this one owes two months",
        "Forwarding to Luis",
        "@Luis thoughts?",
        "say no",
        "Stop reminding me",
        "Out today, back Thursday",
        "Absolutely not, that unit is already on thin ice",
        "Is there any space left down there?",
        "Call Bob's Appliance, 555-1234. Don't spend over $200.",
    ],
}


@pytest.mark.parametrize(
    ("words", "meaning"), [(words, meaning) for meaning, all_ in READINGS.items() for words in all_]
)
def test_meaning(words, meaning):
    assert read_owner(words, "June Park", ["Luis"]).meaning is meaning


@pytest.mark.parametrize("order", ["Tell her: Use the rack.", 'Steward, reply "Use the rack."'])
def test_only_the_dictated_words_are_the_answer(order):
    reading = read_owner(order, "June Park", [])
    assert (reading.meaning, reading.text) == (Meaning.ANSWER, "Use the rack.")


@pytest.mark.parametrize(
    ("words", "sends"),
    [
        ("SEND", True),
        ("yes, send it", True),
        ("don't send", False),
        ("thanks", None),
        ("send?", None),
    ],
)
def test_the_answer_to_a_doubt(words, sends):
    assert says_send(words) is sends
