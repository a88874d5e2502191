import pytest

from steward.desks.budget.gate.vocabulary import sentences_in
from steward.desks.budget.rules.switches import Stop, Switch, switch_in
from steward.desks.budget.rules.wishes import wishes_in
from steward.desks.budget.splits import parts_in_words

CATEGORIES = ["Groceries", "Gas", "Household", "Food", "Income", "Fun Money"]


def wished(text):
    wishes = [
        w for sentence in sentences_in(text) for w in wishes_in(sentence, CATEGORIES, "USD")[0]
    ]
    return [(wish.payee, parts_in_words(wish.parts) if wish.parts else None) for wish in wishes]


@pytest.mark.parametrize(
    "text",
    [
        "Always categorize Costco as Groceries",
        "always put costco in groceries please",
        "Hi! From now on, file Costco under Groceries. Thanks",
        "Costco is always groceries",
        "Always put Costco in Groceries, not Household",
        "Always file Costco as Groceries because that's where we do the big shop",
        "Steward - always categorize Costco as Groceries - thanks, Noor",
        "Hi Steward, hope you're well, allways categorize Costco as Groceries",
        "Would you mind always filing Costco under Groceries?",
        "Every Costco purchase is groceries",
        "Put every Costco charge in Groceries",
        "Categorize all Costco as Groceries",
        "When you see Costco, file it as Groceries",
        "Don't ask me about Costco again, it's always groceries",
        "I'd like a rule for Costco: groceries",
        "Remember that Costco is groceries",
        "We want Costco to always be groceries",
        "Costco should always go to Groceries",
        "Can you always file Costco as Groceries?",
        "Categorise Costco as groceries going forward",
        "Whenever you see Costco, it's Groceries",
        "Every time we shop at Costco put it under groceries",
        "Anything from Costco goes in Groceries",
        "All Costco charges are Groceries",
        "Please auto-categorize Costco as Groceries",
        "make a rule: Costco -> Groceries",
        "Rule: Costco = Groceries",
        "Always use Groceries for Costco",
        "I'd like you to automatically mark all future Costco purchases as Groceries",
        "I have been meaning to tell you this for a while. Always categorize\nCostco as Groceries.",
    ],
)
def test_a_rule_in_any_natural_wording(text):
    assert wished(text) == [("Costco", "Groceries")]


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("Always file Costco Gas as Gas", [("Costco Gas", "Gas")]),
        ("always file Whole Foods as food", [("Whole Foods", "Food")]),
        ("Always put Back to Nature in Groceries", [("Back to Nature", "Groceries")]),
        (
            "Always split Costco 70/30 groceries and household",
            [("Costco", "70% Groceries and 30% Household")],
        ),
        (
            "Always file Costco as $20 gas, rest groceries",
            [("Costco", "$20.00 Gas and the rest Groceries")],
        ),
        (
            "Always file Aldi as Food.\nAlways file Shell as Gas.",
            [("Aldi", "Food"), ("Shell", "Gas")],
        ),
        ("Best Buy is always Household", [("Best Buy", "Household")]),
        ("Always file Amazon Go under food", [("Amazon Go", "Food")]),
        ("Always file Aldi as Food and Shell as Gas", [("Aldi", "Food"), ("Shell", "Gas")]),
        ("Always file St. Mary's School as food", [("St. Mary's School", "Food")]),
        ("always groceries", [(None, "Groceries")]),
        ("yes, always do that", [(None, None)]),
    ],
)
def test_payees_and_splits(text, wishes):
    assert wished(text) == wishes


@pytest.mark.parametrize(
    "text",
    [
        "Is Costco always Groceries?",
        "Why do you always put Costco in Groceries?",
        "Should we always file Costco as Groceries?",
        "We always go to Costco for groceries",
        "I always forget that Costco is groceries",
        "Costco is always so crowded",
        "Costco isn't always groceries",
        "Costco is usually groceries",
        "Costco is groceries",
        "Costco always has cheap gas",
        "Costco is always out of groceries",
        "Eli always forgets the groceries",
        "You always put Costco in groceries",
        "Fridays are always fun",
        "Don't always categorize Costco as Groceries",
        "Groceries is always short",
    ],
)
def test_a_question_or_a_remark_is_no_wish(text):
    assert wished(text) == []


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("list my rules", Switch.LIST),
        ("What rules do we have?", Switch.LIST),
        ("Pause", Switch.PAUSE),
        ("please pause automatic filing", Switch.PAUSE),
        ("resume, thanks", Switch.RESUME),
        ("Stop handling Costco", Stop("costco", None)),
        ("don't auto-file Costco any more", Stop("costco", None)),
        ("delete the Costco rule", Stop("costco", None)),
        ("stop filing Costco as Gas", Stop("costco", "gas")),
        ("Pause please, we're on holiday", Switch.PAUSE),
        ("I don't want you to handle Costco anymore", Stop("costco")),
        ("No more automatic filing for Costco", Stop("costco")),
        ("delete all rules", Stop(is_for_all=True)),
        ("Stop handling everything", Stop(is_for_all=True)),
        ("should I pause?", None),
        ("cancel", None),
    ],
)
def test_switches(text, meant):
    assert switch_in(text) == meant
