"""APPLY and the intent ladder, through the real model. Loose wordings are held to a share."""

import pytest

from steward.desks.budget.envelopes import Protection
from steward.desks.budget.reading.commands import take_commands
from tests.household import NOOR, approval
from tests.shares import assert_mostly

pytestmark = pytest.mark.sqlite

APPROVING = [
    "{apply}",
    "{apply}.",
    "*{apply}*",
    "Yes please, {apply}, thanks!",
    "Hi Steward,\n\n{apply}\n\nThanks,\nNoor",
    "ping\n{apply}",
    "{apply}<mailto:b@home.example?body=x>",
    "Groceries is $80 short\n{apply}",
    "option A",
    "Go with A",
    "A",
]
AMID_TALK = [
    "Looks right to me. {apply}. No rush.",
    "Looks good to me, {apply} - thanks so much",
    "Sorry for the wait. {apply}",
    "Option A looks good. {apply}",
    "Sounds good, let's do that one.\n{apply}",
    "{apply}\nThanks for catching that",
    "{apply}\nEli and I agree",
    "{apply} 👍",
    "Yes, take it from Dining.\n{apply}",
    "{apply}\nLong day, heading to bed.",
    "{apply}\nThat makes sense.",
    "{apply}\nLove,\nPriya xx",
    "{apply}\nAppreciate the help! 🙏",
    "{apply}\nOh and move $20 from Hobbies to Car Repairs",
    "{apply}\nAlso how much is left in Hobbies?",
    "{apply}\nThe paycheck came in",
    "Let's go with option A!",
    "the first one please",
    "I'd like option A please",
]
NOT_APPROVING = [
    "don't {apply} yet",
    "Do not\n{apply}",
    "What happens if I {apply}?",
    "Should we\n{apply}",
    "{apply}?",
    '"{apply}"',
    "You wrote:\n{apply}",
    "{apply}. But only $50.",
    "{apply}\nAPPLY B",
    "{apply}\nTOKEN: zzzz2222zz",
    "{apply}, on the 15th",
    "{apply}, using Hobbies",
    "As soon as I get paid, {apply}",
    "Tell me what this does:\n{apply}",
    "I wouldn't\n{apply}",
    "~~{apply}~~",
    "APPLY A or B",
    "apply a discount",
    "Thanks a lot!\n\nA",
    "Probably I'll go with A",
    "not option A",
    "option A?",
    "yes",
]
AFTERTHOUGHTS = [
    *("actually wait", "if Eli agrees", "tomorrow", "Is that right?", "undo", "?", "🤔", ":/"),
    *("Actually, forget it.", "I changed my mind.", "Sorry, I meant option B", "Monday"),
    *("but take it from Hobbies", "Don't touch Dining though", "Assuming Eli agrees."),
    *("Please schedule this for Friday.", "what does that mean", "after payday", "Right..."),
    *("Eli has to agree first.", "I take that back.", "In a week or so.", "Check with Eli."),
    *("Oops, sent by accident", "So long as Dining is not short.", "Option B looks good."),
]
LADDER = {
    "test": ["test", "Ping!", "Hi Steward,\n\nping\n\nThanks,\nNoor"],
    "generic_fix": [
        *("", "fix it", "fix Dining", "We shifted $80, help", "we're short"),
        *("something looks off, can you sort it out", "the budget's a disaster, do something"),
    ],
    "specific_fix": [
        *("Groceries went into the minus", "we spent too much on groceries", "grocries is short"),
        *("No money left in groceries!!", "the mortgage is due soon and looks short"),
        *("Dining > Hobbies $40", "mv 40 dining to hobbies", "thanks, and Hobbies is short too"),
        *("I moved 50 bucks from Hobbies to dining", "From: Dining\nTo: Hobbies\nAmount: 50"),
    ],
    "balance": [
        *("Where does Dining stand?", "dining?", "How much can we still spend on dining?"),
        *("Is there room in Dining for a $45 dinner?", "Could I get an overview?"),
        *("what did we spend on groceries this month?", "what bills are coming up"),
    ],
    "scan": ["scan", "how are we doing this month?", "anything I should worry about?"],
    "deposit": ["payday!", "Eli's pay just landed", "Deposit $1,850", "deposit $500 to Dining"],
    "thanks": ["thanks", "Good to know, thanks", "Great, thank you so much! 🙏"],
    "undo": ["undo", "Can you undo that?", "roll it back please"],
    "cancel": ["cancel", "never mind", "nah forget it"],
    "help": [
        "help",
        "??",
        "what can you do?",
        "what a lovely day",
        "pick up milk on your way home",
    ],
}


@pytest.fixture
def approves(home):
    offer = home.ask("Groceries came up $80 short")

    def is_applied(text):
        mail = home.write(NOOR, text.format(apply=approval(offer)), answering=offer)
        return any(one.text.startswith("Done") for one in home.preview(mail).mails)

    return is_applied


def test_apply_as_a_command_of_its_own(approves):
    assert [text for text in APPROVING if not approves(text)] == []


def test_courtesy_assent_and_a_further_request_rarely_hold_it_back(approves):
    assert_mostly(
        {text: approves(text) for text in AMID_TALK}, dict.fromkeys(AMID_TALK, True), 0.75
    )


def test_apply_that_is_quoted_negated_asked_about_or_hedged_is_none(approves):
    texts = [*NOT_APPROVING, *(f"{{apply}}\n{words}" for words in AFTERTHOUGHTS)]
    assert list(filter(approves, texts)) == []


def test_an_intent_is_heard_in_many_voices(home):
    wanted = {text: intent for intent, texts in LADDER.items() for text in texts}
    assert_mostly({text: home.preview(home.write(NOOR, text)).intent for text in wanted}, wanted)


def test_scope_has_the_primary_first(home):
    scopes = {
        "Groceries is short, don't touch Dining": ("Groceries",),
        "Move $5 from Dining to Hobbies": ("Hobbies", "Dining"),
        "<short> [Dining|to] and [hobby|to] are both short": ("Dining", "Hobbies"),
        "<moved> I took [$20|amount] out of [Dining|from]": ("Dining",),
        "<short> the [car|to] bill is due": (),
    }
    assert {text: home.preview(home.write(NOOR, text)).scope for text in scopes} == scopes


def test_modifiers():
    text = "Rent is short, allow: Protected and safety net\nRESTORE: 14 days\nPhase: lean month"
    allow, restore, phase = (line.modifiers for line in take_commands(text).modifiers)
    assert allow.allowed == {Protection.PROTECTED, Protection.SAFETY_NET}
    assert (restore.restore_days, phase.phase) == (14, "lean month")


@pytest.mark.parametrize(
    "line",
    [
        "do not ALLOW: protected",
        "do I need ALLOW: protected?",
        "> ALLOW: protected",
        "I refuse to ALLOW: protected",
        "You said I need ALLOW: protected",
        "ALLOW: none",
    ],
)
def test_an_allow_that_is_not_meant_allows_nothing(line):
    found = take_commands(f"Rent is short\n{line}").modifiers
    assert not any(one.modifiers.allowed for one in found)
