import pytest
from hypothesis import given
from hypothesis import strategies as st

from steward.core.money import Money
from steward.desks.budget.gate.amounts import find_amounts
from steward.desks.budget.gate.ladder import understand


@pytest.mark.parametrize(
    ("text", "currency", "amount"),
    [
        ("$80", "USD", "80"),
        ("short by $1,200.50.", "USD", "1200.50"),
        ("$1,200", "USD", "1200"),
        ("$ 80, thanks", "USD", "80"),
        ("80 dollars", "USD", "80"),
        ("80 Bucks", "USD", "80"),
        ("80 usd", "USD", "80"),
        ("USD 80", "USD", "80"),
        ("80$", "USD", "80"),
        ("$1.5k", "USD", "1500"),
        ("$2 grand", "USD", "2000"),
        ("move 50 cents", "USD", "0.50"),
        ("$.50", "USD", "0.50"),
        ("it is 80 short", "USD", "80"),
        ("on the 5th move 80", "USD", "80"),
        ("80,50 €", "EUR", "80.50"),
        ("€1.200,50", "EUR", "1200.50"),
        ("1.200 euros", "EUR", "1200"),
        ("1 200,50 EUR", "EUR", "1200.50"),
        ("20 quid", "GBP", "20"),
        ("CHF 1'200.50", "CHF", "1200.50"),
        ("84,50 kr", "SEK", "84.50"),
        ("₹1,20,000", "INR", "120000"),
        ("¥5,000", "JPY", "5000"),
    ],
)
def test_amounts_as_people_type_them(text, currency, amount):
    assert find_amounts(text, currency)[0].money == Money.of(amount, currency)


@pytest.mark.parametrize(
    "text", ["€80", "C$80", "80 euros", "$1.200", "$80.505", "$1,2,3", "$" + "9" * 20]
)
def test_a_foreign_or_ambiguous_amount_is_not_guessed(text):
    assert [amount.money for amount in find_amounts(text, "USD")] == [None]


@pytest.mark.parametrize(
    "text", ["due on the 5th", "due March 5", "due 3/5", "at 10:30", "needs 3 days", "order #80"]
)
def test_other_numbers_are_no_amounts(text):
    assert find_amounts(text, "USD") == []


PIECES = ["Dining", "Gifts", "$", "80", ".", ",", "from", "to", "->", "ALLOW:", "apply", "a", "\n"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4)).map(" ".join), st.booleans())
def test_the_gate_reads_anything_without_raising(text, in_offer):
    assert understand(text, ["Dining", "Gifts", "🎁"], "USD", in_offer=in_offer).reason


@pytest.mark.parametrize(
    ("said", "dollars"),
    [
        ("twenty five", 25),
        ("one fifty", 150),
        ("two seventy-five", 275),
        ("twelve hundred and ten", 1210),
        ("a thousand and fifty", 1050),
    ],
)
def test_an_amount_in_words_is_read_as_it_is_spoken(said, dollars):
    (amount,) = find_amounts(f"move {said} dollars", "USD")
    assert amount.money.minor == dollars * 100
