import pytest

from steward.desks.budget.rules.switches import Stop, Switch, find_switch
from steward.desks.budget.rules.wishes import find_wishes
from steward.desks.budget.splits import parts_in_words

CATEGORIES = ["Groceries", "Gas", "Household", "Food", "Income"]


def wished(text):
    wishes = find_wishes(text, CATEGORIES, "USD")
    return [(wish.payee, parts_in_words(wish.parts) if wish.parts else None) for wish in wishes]


@pytest.mark.parametrize(
    "text",
    [
        "Always categorize Costco as Groceries",
        "always put costco in groceries please",
        "Hi! From now on, file Costco under Groceries. Thanks",
        "Costco is always groceries",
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
        ("should I pause?", None),
        ("cancel", None),
    ],
)
def test_switches(text, meant):
    assert find_switch(text) == meant
