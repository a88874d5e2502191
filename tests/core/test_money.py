import pytest
from hypothesis import given
from hypothesis import strategies as st

from steward.core.money import Money


@pytest.mark.parametrize(
    ("amount", "currency", "shown", "plain"),
    [
        ("2480", "USD", "$2,480.00", "2480.00"),
        ("-80", "USD", "-$80.00", "-80.00"),
        ("0", "USD", "$0.00", "0.00"),
        ("1200.5", "EUR", "€1,200.50", "1200.50"),
        ("12", "CAD", "$12.00", "12.00"),
        ("5000", "JPY", "¥5,000", "5000"),
        ("1.234", "KWD", "KWD 1.234", "1.234"),
    ],
)
def test_money_is_shown_in_its_own_currency(amount, currency, shown, plain):
    money = Money.of(amount, currency)
    assert (str(money), money.plain()) == (shown, plain)


def test_nothing_is_rounded_or_mixed():
    with pytest.raises(ValueError, match="2 decimal places"):
        Money.of("0.005", "USD")
    with pytest.raises(TypeError):
        Money(1.5, "USD")
    with pytest.raises(ValueError, match="EUR"):
        Money(1, "USD") + Money(1, "EUR")


@given(st.integers(-(10**9), 10**9), st.lists(st.integers(0, 10**6), min_size=1).filter(any))
def test_shares_add_up_and_are_within_a_cent_of_fair(minor, weights):
    shares = Money(minor, "USD").allocate(weights)
    assert sum(share.minor for share in shares) == minor
    for share, weight in zip(shares, weights, strict=True):
        assert abs(share.minor * sum(weights) - minor * weight) < sum(weights)
