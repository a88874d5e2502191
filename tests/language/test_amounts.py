from decimal import Decimal
from fractions import Fraction

import pytest

from steward.language.amounts import find_amounts
from steward.language.numbers import read_ratio, read_share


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
    assert find_amounts(text, currency)[0].value == Decimal(amount)


@pytest.mark.parametrize(
    "text", ["€80", "C$80", "80 euros", "$1.200", "$80.505", "$1,2,3", "$" + "9" * 20]
)
def test_a_foreign_or_ambiguous_amount_is_not_guessed(text):
    assert [amount.value for amount in find_amounts(text, "USD")] == [None]


@pytest.mark.parametrize(
    "text", ["due on the 5th", "due 3/5", "at 10:30", "needs 3 days", "order #80"]
)
def test_other_numbers_are_no_amounts(text):
    assert find_amounts(text, "USD") == []


@pytest.mark.parametrize(
    ("said", "dollars"),
    [
        ("twenty five", 25),
        ("one fifty", 150),
        ("two seventy-five", 275),
        ("twelve hundred and ten", 1210),
        ("a thousand and fifty", 1050),
        ("a couple hundred", 200),
        ("two thousand five hundred", 2500),
    ],
)
def test_an_amount_in_words_is_read_as_it_is_spoken(said, dollars):
    (amount,) = find_amounts(f"move {said} dollars", "USD")
    assert amount.value == dollars


@pytest.mark.parametrize(
    ("said", "value", "otherwise"),
    [
        ("nineteen ninety nine", "19.99", "1999"),
        ("three fifty", "350", "3.50"),
        ("eight dollars and five cents", "8.05", None),
    ],
)
def test_spoken_cents(said, value, otherwise):
    (amount,) = find_amounts(said, "USD")
    assert (amount.value, amount.otherwise) == (Decimal(value), otherwise and Decimal(otherwise))


def test_shares_and_ratios():
    shares = {"half": "1/2", "two thirds": "2/3", "30%": "3/10", "ten percent": "1/10", "all": "1"}
    assert {words: read_share(words) for words in shares} == {
        words: Fraction(share) for words, share in shares.items()
    }
    assert list(map(read_ratio, ["60/40", "evenly", "3/4", "some"])) == [(60, 40), (), None, None]
