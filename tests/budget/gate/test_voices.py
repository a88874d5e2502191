"""Mail in many voices, as the gate alone reads it."""

import pytest

from steward.desks.budget.gate.ladder import understand
from steward.desks.budget.gate.several import requests_in
from steward.desks.budget.gate.thanks import is_a_reaction
from tests.household import usd

NAMES = ["Rent", "Electric", "Groceries", "Dining", "Gas", "Gifts", "Pets", "Fun Money"]
APPLY = "APPLY A k7f3m2qd9x"

VOICES = {
    "test": ["Test.", "Hi Steward,\n\nping\n\nThanks,\nNoor"],
    "generic_fix": [
        "the budget's a disaster, do something",
        "numbers don't add up",
        "I need to shuffle some things around",
        "can u balance things out",
        "Can you fix Dining?",
    ],
    "specific_fix": [
        "Groceries went into the minus",
        "we spent too much on groceries",
        "No money left in groceries!!",
        "rent goes out on the 5th and we don't have it all",
        "landlord wants rent thursday, we're 150 light",
        "the electricity bill is due soon",
    ],
    "balance": [
        "Where does Dining stand?",
        "dining?",
        "Great, thanks! Can you also tell me about gas",
        "How much can we still spend on dining?",
        "Have we got enough in Gas for a $40 fill-up?",
        "what have we got for dining",
        "can you check dining for me",
        "Is there room in Dining for a $45 dinner?",
        "what's the damage on dining",
        "Could I get an overview?",
        "what did we spend on groceries this month?",
        "what bills are coming up",
    ],
    "scan": ["how are we doing this month?", "anything I should worry about?", "status"],
    "deposit": ["payday!", "Eli's pay just landed", "paycheck was 1940 this time"],
    "thanks": ["Good to know, thanks", "thx!! groceries looks much better now", "Merci!"],
    "undo": ["roll it back please", "Changed my mind, put the money back"],
    "cancel": ["nah forget it", "don't bother, I sorted it myself", "None of these, thanks"],
    "help": [
        "pick up milk on your way home",
        "What's the cheapest gas station near the stadium?",
        "Dining, thanks",
        "That is not what I asked, but thanks",
        "undo\nafter payday",
    ],
}


def meant(text):
    return understand(text, NAMES, "USD", in_offer=False, people=("noor", "eli"))


@pytest.mark.parametrize("intent", VOICES)
def test_an_intent_is_heard_in_any_voice(intent):
    assert [text for text in VOICES[intent] if meant(text).intent != intent] == []


def test_who_asks_what_it_can_do_is_not_told_that_nothing_was_asked():
    asking = ["what can you do?", "How does this work?", "commands", "can you help me"]
    assert [text for text in asking if meant(text).is_guess] == []


@pytest.mark.parametrize(
    "text",
    [
        "Dining > Pets $40",
        "mv 40 dining to pets",
        "can we take forty bucks out of dining and stick it in pets",
        "move $40 from fun money to pets. actually no, from dining",
    ],
)
def test_a_transfer_in_any_voice(text):
    request = meant(text).request
    assert (request.sources, request.target, request.amount) == (["Dining"], "Pets", usd(40))


def test_beside_apply_whatever_is_not_known_to_be_harmless_holds_it_back():
    afterthoughts = [
        "after payday",
        "Eli has to agree first.",
        "I take that back.",
        "In a week or so.",
        "That was the cat on the keyboard.",
        "This is a draft.",
        "Check with Eli.",
        "Belay that.",
        "So long as Dining is not short.",
        "We need Eli's blessing.",
        "espera, todavía",
        "Hypothetically",
        "Happy to wait for Eli's view",
        "Thanks for holding off on this one",
        "Monday",
        "psych!",
        "Postpone",
        "I returned the expensive stuff so it's moot",
        "I paid it myself.",
        "Also, run it past Eli",
        "Eli is returning the groceries he bought.",
        "We spent a lot so go easy on Dining.",
        "Also, the shopping gets reimbursed",
        "Thanks for waiting on the refund",
        "Thanks anyway",
        "Whoever agrees.",
        "Right...",
        "Friday is fine.",
        "Option B looks good.",
        "- Shelved",
        "🤔",
        ":/",
    ]
    assert [text for text in afterthoughts if meant(f"{APPLY}\n{text}").intent == "apply"] == []


def test_courtesy_assent_a_signature_and_a_further_request_do_not():
    asides = [
        "Long day, heading to bed.",
        "Talked to Eli and he's happy.",
        "That makes sense.",
        "\nMum",
        "Love,\nPriya xx",
        "- Sam",
        "Appreciate the help! 🙏",
        "Oops, we overspent again.",
        "Oh and move $20 from Fun Money to Pets",
        "Also how much is left in Dining?",
    ]
    assert [text for text in asides if meant(f"{APPLY}\n{text}").intent != "apply"] == []


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (
            "move 30 from dining to gifts and 20 from gas to pets",
            ["move 30 from dining to gifts", "move 20 from gas to pets"],
        ),
        (
            "I moved $30 from Dining to Gifts and $20 from Gas to Pets",
            ["I moved $30 from Dining to Gifts", "I moved $20 from Gas to Pets"],
        ),
        ("what's in pets? and gas is short", ["and gas is short", "what's in pets?"]),
        ("Got paid. Where does gas stand", ["Got paid.", "Where does gas stand"]),
        ("Gas is short. How much is left in Gas?", None),
        ("Move $30 from Dining to Gifts. No wait, move $30 from Dining to Pets", None),
        ("Move $30 from Dining to Gifts and $20 from Gas to Gifts", None),
    ],
)
def test_a_mail_is_parted_only_between_requests_of_their_own(text, parts):
    assert requests_in(text, NAMES, "USD") == (parts or [text])


def test_a_glad_remark_is_a_reaction_and_a_complaint_is_not():
    assert all(map(is_a_reaction, ["phew", "👍", "Oh nice, more than I thought!"]))
    assert not any(map(is_a_reaction, ["not good", "great, but it's still there", "good?"]))
