import pytest

from steward.desks.budget.envelopes import Protection
from steward.desks.budget.gate.ladder import understand
from steward.desks.budget.gate.requests import Want
from tests.household import usd

NAMES = [
    "Rent",
    "🛒 Groceries",
    "Dining",
    "Gas",
    "Gas/Water (City)",
    "Gifts",
    "Fun Money",
    "Safety Net",
    "Car Insurance",
    "Car Repairs",
    "Late Fees",
    "Café & Snacks",
    "401k",
    "Sport",
]
GROCERIES = "🛒 Groceries"


def meant(text, in_offer=False):
    return understand(text, NAMES, "USD", in_offer=in_offer)


@pytest.mark.parametrize(
    ("text", "letter", "token"),
    [
        ("APPLY A k7f3m2qd9x", "A", "k7f3m2qd9x"),
        ("apply b K7F3M2QD9X.", "B", "k7f3m2qd9x"),
        ("Apply C", "C", None),
        ("Yes please, apply option B, thanks!", "B", None),
        ("ping\nAPPLY B k7f3m2qd9x", "B", "k7f3m2qd9x"),
        ("Hi Steward,\n\nAPPLY A\nTOKEN: k7f3m2qd9x", "A", "k7f3m2qd9x"),
        ("Groceries is short $80\nAPPLY A k7f3m2qd9x", "A", "k7f3m2qd9x"),
        ("Looks right to me. APPLY A k7f3m2qd9x. No rush.", "A", "k7f3m2qd9x"),
        ("Looks good to me, APPLY A k7f3m2qd9x - thanks so much", "A", "k7f3m2qd9x"),
        ("Let's do this\nAPPLY A k7f3m2qd9x\nLet me know if it works", "A", "k7f3m2qd9x"),
        ("Sorry for the wait. APPLY A k7f3m2qd9x\nNo need to reply.", "A", "k7f3m2qd9x"),
        ("APPLY A k7f3m2qd9x\n\nThanks,\nB", "A", "k7f3m2qd9x"),
        ("APPLY A\nk7f3m2qd9x", "A", "k7f3m2qd9x"),
        ("Option A looks good. APPLY A k7f3m2qd9x", "A", "k7f3m2qd9x"),
        ("Approved: APPLY A k7f3m2qd9x thanks Noor", "A", "k7f3m2qd9x"),
        ("Hi! How are you?\nAPPLY A k7f3m2qd9x\n\nHappy Friday!", "A", "k7f3m2qd9x"),
        ("Sounds good, let's do that one.\nAPPLY A k7f3m2qd9x", "A", "k7f3m2qd9x"),
        ("Here is my answer:\nAPPLY A k7f3m2qd9x", "A", "k7f3m2qd9x"),
        ("APPLY A k7f3m2qd9x\nAlso, Rent is due tomorrow", "A", "k7f3m2qd9x"),
        ("Yes, take it from Dining.\nAPPLY A k7f3m2qd9x", "A", "k7f3m2qd9x"),
        ("APPLY A abcdefgh", "A", "abcdefgh"),
        ("*APPLY A k7f3m2qd9x*", "A", "k7f3m2qd9x"),
        ("APPLY\u00a0A  k7f3m2qd9x<mailto:b@home.example?body=x>", "A", "k7f3m2qd9x"),
        ("APPLY A k7f3m2qd9x\nI can't believe we overspent again", "A", "k7f3m2qd9x"),
    ],
)
def test_apply_as_a_command_of_its_own(text, letter, token):
    understood = meant(text)
    assert (understood.intent, understood.letter, understood.token) == ("apply", letter, token)


@pytest.mark.parametrize(
    "text",
    [
        "don't APPLY A k7f3m2qd9x yet",
        "Do not\nAPPLY A k7f3m2qd9x",
        "What happens if I APPLY A k7f3m2qd9x?",
        "Should we\nAPPLY A k7f3m2qd9x",
        "APPLY A k7f3m2qd9x?",
        '"APPLY A k7f3m2qd9x"',
        "> APPLY A k7f3m2qd9x",
        "You wrote:\nAPPLY A k7f3m2qd9x",
        "APPLY A k7f3m2qd9x\nactually wait",
        "APPLY A k7f3m2qd9x\nif Eli agrees",
        "APPLY A k7f3m2qd9x\ntomorrow",
        "APPLY A k7f3m2qd9x. But only $50.",
        "APPLY A k7f3m2qd9x\nIs that right?",
        "APPLY A k7f3m2qd9x\nAPPLY B k7f3m2qd9x",
        "APPLY A k7f3m2qd9x\nTOKEN: zzzz2222zz",
        *(
            f"APPLY A k7f3m2qd9x\n{afterthought}"
            for afterthought in (
                "Actually, forget it.",
                "I changed my mind.",
                "undo",
                "Sorry, I meant option B",
                "but take it from Fun Money",
                "Don't touch Dining though",
                "Assuming Eli agrees.",
                "Please schedule this for Friday.",
                "what does that mean",
                "?",
                "I already cancelled zzzz2222zz",
            )
        ),
        "APPLY A k7f3m2qd9x, on the 15th",
        "APPLY A k7f3m2qd9x, using Fun Money",
        "As soon as I get paid, APPLY A k7f3m2qd9x",
        "APPLY A k7f3m2qd9x\n\nSorry, B.",
        "APPLY A k7f3m2qd9x\nOops, sent by accident",
        "APPLY A k7f3m2qd9x\nSorry for the confusion but don't do that",
        "Tell me what this does:\nAPPLY A k7f3m2qd9x",
        "Thanks a lot!\n\nA",
        "Looks good\nC",
        "Ok\n-A",
        "Probably I'll go with B",
        "Go with B. Thanks, no",
        "Eli suggested\nAPPLY A k7f3m2qd9x",
        "I wouldn't\nAPPLY A k7f3m2qd9x",
        "| APPLY A k7f3m2qd9x\nhmm",
        "~~APPLY A k7f3m2qd9x~~",
        "Thanks,\nA",
        "Will discuss with Eli.\n\n-A",
        "One question:\na. where does the money come from",
        "Option A\nToo expensive for Dining.",
        "APPLY A or B",
        "APPLY D k7f3m2qd9x",
        "apply a discount",
        "I might go with B",
        "not option B",
        "option B?",
        "option B is too slow",
        "yes",
        "APPLY A k7f3m2qd9x\n" + "and so on. " * 500,
    ],
)
def test_apply_that_is_quoted_negated_asked_about_or_hedged_is_none(text):
    assert meant(text, in_offer=True).intent != "apply"


@pytest.mark.parametrize(
    "text",
    [
        "option B",
        "go with B",
        "Let's go with option b!",
        "B",
        "the second one please",
        "I'd like option B please",
        "No, go with B.",
        "Option B sounds good to me",
        "Option B, thanks Noor",
        "Hi,\nB",
        "Option B looks good\n\nThanks,\nA",
        "Eli and I talked it over and we'd like to go with option B.",
    ],
)
def test_fewer_words_do_only_in_an_offers_thread(text):
    assert (meant(text, in_offer=True).intent, meant(text, in_offer=True).letter) == ("apply", "B")
    assert meant(text).intent != "apply"


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("test", "test"),
        ("Ping!", "test"),
        ("this is a test", "help"),
        ("", "generic_fix"),
        ("fix it", "generic_fix"),
        ("something looks off, can you sort it out", "generic_fix"),
        ("we're short", "generic_fix"),
        ("fix Dining", "generic_fix"),
        ("We shifted $80, help", "generic_fix"),
        ("Late Fees", "help"),
        ("help", "help"),
        ("??", "help"),
        ("what a lovely day", "help"),
        ("the current parent is different", "help"),
        ("I left my keys at home", "help"),
        ("thanks", "thanks"),
        ("Great, thank you so much! 🙏", "thanks"),
        ("thanks, and Gifts is short too", "specific_fix"),
        ("how much is left in Dining?", "balance"),
        ("what's in fun money", "balance"),
        ("balances please", "balance"),
        ("How much is left in Dining? We're going out tonight", "balance"),
        ("Can I afford a $60 dinner from Dining?", "balance"),
        ("thanks for moving the $80 to groceries", "thanks"),
        ("Great, thanks. Have a nice day", "thanks"),
        ("Thanks, that fixed it", "thanks"),
        ("Can you undo that?", "undo"),
        ("take it back", "undo"),
        ("Please undo, I changed my mind", "undo"),
        ("I don't want this. Undo it.", "undo"),
        ("Can you undo my last change for me?", "undo"),
        ("Cancel that, undo", "undo"),
        ("Thanks! We'll put it back.", "thanks"),
        ("On Friday, undo", "help"),
        ("No undo", "help"),
        ("Undo\nNo wait", "help"),
        ("Undo, but only half", "help"),
        ("Thanks a bunch", "thanks"),
        ("Thanks for the help with Gifts which is $80 short again", "specific_fix"),
        ("undo please, wrong envelope", "undo"),
        ("undo\nOn second thought, leave it.", "cancel"),
        ("Cancel that, Gifts is not short any more", "cancel"),
        ("I paid the $200 security deposit, it cleared", "generic_fix"),
        ("deposit $500 to Dining", "deposit"),
        ("scan", "scan"),
        ("any problems?", "scan"),
        ("undo", "undo"),
        ("Oops, that was a mistake. Undo that please", "undo"),
        ("don't undo", "help"),
        ("can I undo this?", "help"),
        ("cancel", "cancel"),
        ("never mind", "cancel"),
        ("the paycheck came in", "deposit"),
        ("Deposit $1,850", "deposit"),
        ("when is the next paycheck?", "help"),
    ],
)
def test_the_ladder(text, intent):
    understood = meant(text)
    assert understood.intent == intent
    assert understood.reason
    assert 0 < understood.confidence <= 1


@pytest.mark.parametrize(
    ("text", "scope"),
    [
        ("Groceries came up $80 short", [GROCERIES]),
        ("RENT'S overdue", ["Rent"]),
        ("grocery is short", [GROCERIES]),
        ("grocries is short", [GROCERIES]),
        ("dinning went over by 20", ["Dining"]),
        ("gift is late", ["Gifts"]),
        ("gas is due", ["Gas"]),
        ("gas and water is short", ["Gas/Water (City)"]),
        ("Gas is fine but Gifts is short", ["Gifts", "Gas"]),
        ("gifts -80", ["Gifts"]),
        ("Gifts is short, don't move anything from Dining", ["Gifts"]),
        ("Move $5 from Dining to Gas. Water can wait", ["Gas", "Dining"]),
        ("Gas/Water (City) is due", ["Gas/Water (City)"]),
        ("gas/water is due", ["Gas/Water (City)"]),
        ("the water bill is due", ["Gas/Water (City)"]),
        ("cafe and snacks is short", ["Café & Snacks"]),
        ("funmoney is short", ["Fun Money"]),
        ("Fun\nMoney is short", ["Fun Money"]),
        ("401k needs 50 bucks", ["401k"]),
        ("Dining and Gifts are both short", ["Dining", "Gifts"]),
        ("Rent is short. Move $50 from Dining to Gifts", ["Gifts", "Dining", "Rent"]),
        ("Gifts is short, and I took $20 from Dining for Gas", ["Gas", "Dining", "Gifts"]),
        ("I took $20 out of Dining", ["Dining"]),
        ("Rent is short\nALLOW: SafetyNet", ["Rent"]),
        ("Gifts is short, but don't touch Dining", ["Gifts"]),
    ],
)
def test_scope_with_the_primary_first(text, scope):
    understood = meant(text)
    assert understood.intent == "specific_fix"
    assert (list(understood.request.scope), understood.request.primary) == (scope, scope[0])


@pytest.mark.parametrize(
    ("text", "want"),
    [
        ("move $50 from Dining to Gifts", Want.MOVE),
        ("transfer 50 to gifts from dining", Want.MOVE),
        ("Dining -> Gifts $50", Want.MOVE),
        ("$50 Dining → Gifts", Want.MOVE),
        ("From: Dining\nTo: Gifts\nAmount: 50", Want.MOVE),
        ("$50 from the Dining envelope into Gifts please", Want.MOVE),
        ("Gifts is $80 short, can you take $50 from Dining?", Want.MOVE),
        ("cover Gifts with $50 from Dining", Want.MOVE),
        ("I'd like $50 moved from Dining to Gifts", Want.MOVE),
        ("I moved $50 from Dining to Gifts", Want.MOVED),
        ("I switched $50 from Dining to Gifts but haven't moved anything else", Want.MOVED),
        ("I took the kids out and overspent. Move $50 from Dining to Gifts.", Want.MOVE),
        ("Thanks to Rent we are broke. Move $50 from Dining to Gifts", Want.MOVE),
        ("Move $50 from Dining to Gifts for the present I sent mom", Want.MOVE),
        ("We used up Gifts, move $50 from Dining to Gifts", Want.MOVE),
        ("Why not move $50 from Dining to Gifts?", Want.MOVE),
        ("I had to move $50 from Dining to Gifts", Want.MOVED),
        ("I want you to know I moved $50 from Dining to Gifts, don't move it again", Want.MOVED),
        ("I moved $50. From Dining to Gifts.", Want.MOVED),
        ("I moved some money.\n\nFrom: Dining\nTo: Gifts\nAmount: $50", Want.MOVED),
        ("move fifty dollars from Dining to Gifts", Want.MOVE),
        ("move $40 from Dining to Gifts, no wait, $50", Want.MOVE),
        ("we've already transferred 50 dollars to Gifts from Dining", Want.MOVED),
        ("just put $50 from Dining in Gifts", Want.MOVE),
        ("I just put $50 from Dining in Gifts", Want.MOVED),
    ],
)
def test_transfers(text, want):
    request = meant(text).request
    assert (request.want, request.source, request.target) == (want, "Dining", "Gifts")
    assert request.amount == usd(50)


def test_an_order_not_to_move_is_no_transfer():
    assert meant("don't move $50 from Dining to Gifts").request.want is Want.FIX


def test_between_two_likely_envelopes_none_is_picked():
    request = meant("the car bill is overdue").request
    assert request.primary is None
    assert request.doubts[0].candidates == ("Car Insurance", "Car Repairs")


def test_an_unknown_end_of_a_transfer_is_not_guessed():
    assert meant("move $50 from Boat to Gifts").request.doubts[0].typed == '"Boat"'


def test_modifiers():
    text = "Rent is short, allow: Protected and safety net\nRESTORE: 14 days\nPhase: lean month"
    modifiers = meant(text).request.modifiers
    assert modifiers.allowed == {Protection.PROTECTED, Protection.SAFETY_NET}
    assert (modifiers.restore_days, modifiers.phase) == (14, "lean month")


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
    assert not meant(f"Rent is short\n{line}").request.modifiers.allowed
