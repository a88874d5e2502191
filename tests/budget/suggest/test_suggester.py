from datetime import date, timedelta

from steward.core.money import Money
from steward.desks.budget.suggest import Suggester
from steward.desks.budget.suggest.autonomy import earns_offer, is_far_outside
from steward.desks.budget.suggest.merchant_types import Trades
from steward.models.local import LocalModel

TODAY = date(2026, 3, 1)
MARKET = [(f"CORNER MARKET #{n}18", -60 - n, "Groceries") for n in range(3)]
OTHERS = [("SQ *BLUE HERON 0412", -14, "Dining"), ("PAPER CRANE", -27, "Gifts")]


def usd(amount):
    return Money.of(amount, "USD")


def taught(filings, order=list):
    suggester = Suggester()
    for n, (payee, amount, category) in order(list(enumerate(filings))):
        suggester.learn(TODAY - timedelta(len(filings) - n), payee, usd(amount), category)
    return suggester


def best(filings, payee, amount, **options):
    return taught(filings).suggest(TODAY, payee, usd(amount), **options).categories[0]


def test_a_known_payee():
    suggestion = taught(MARKET + OTHERS).suggest(TODAY, "Corner Market", usd(-50))
    assert suggestion.categories[0] == "Groceries"
    assert sorted(suggestion.categories) == ["Dining", "Gifts", "Groceries"]
    assert suggestion.reason == "Your last 3 at Corner Market were Groceries."


def test_a_new_payee_is_a_best_guess():
    suggestion = taught(MARKET).suggest(TODAY, "Forge", usd(-60))
    assert suggestion.reason == "A best guess: this payee is new."


def test_nothing_is_suggested_outside_the_given_categories():
    suggestion = taught(MARKET).suggest(TODAY, "Corner Market", usd(-60), among=["Food"])
    assert suggestion.categories == ("Food",)
    assert suggestion.reason == "A best guess: your last one at Corner Market was Groceries."
    assert Suggester().suggest(TODAY, "Forge", usd(-1)).categories == ()


def test_a_cold_start_goes_by_names():
    among = ["Bills", "Dining", "Groceries", "Pets"]
    assert best([], "ALDER PET SUPPLY", -9, among=among) == "Pets"
    knowing = Suggester(Trades(LocalModel()))
    assert knowing.suggest(TODAY, "LUIGI PIZZA 12", usd(-9), among=among).categories[0] == "Dining"


def test_the_amount_tells_two_subscriptions_apart():
    filings = [("Orchard", -3, "Storage"), ("Orchard", -11, "Music")] * 4
    assert [best(filings, "Orchard", amount) for amount in (-3, -11)] == ["Storage", "Music"]


def test_wages_and_fees_stay_apart_and_a_refund_goes_back():
    filings = MARKET + [("Camp Co", -90, "Kids"), ("Camp Co", 2100, "Wages")] * 2
    assert best(filings, "Camp Co", -95) == "Kids"
    assert best(filings, "Camp Co", 2000) == "Wages"
    assert best(filings, "Corner Market", 12) == "Groceries"


def test_a_change_of_habit_is_followed_in_any_order_of_learning():
    filings = MARKET + [("Corner Market", -61, "Food")] * 3
    forwards, backwards = (
        taught(filings, order).suggest(TODAY, "Corner Market", usd(-70))
        for order in (list, reversed)
    )
    assert forwards == backwards
    assert forwards.categories[0] == "Food"


def test_a_reason_never_shouts_yes_or_no():
    suggestion = taught([("Say YES Bridal", -5, "NO SPEND")]).suggest(
        TODAY, "Say YES Bridal", usd(-5)
    )
    assert suggestion.reason == "Your last one at Say Yes Bridal was No SPEND."


def test_what_earns_an_offer():
    assert earns_offer("Corner Market", 3, ["Groceries"] * 3)
    assert not earns_offer("Corner Market", 2, ["Groceries"])
    assert not earns_offer("Corner Market", 9, ["Groceries", "Gifts"])
    assert not earns_offer("COSTCO WHSE #12", 9, ["Groceries"])


def test_what_is_far_outside():
    earlier = [usd(-40), usd(-90)]
    far = [n for n in (-1, -270, -271, 40) if is_far_outside(usd(n), earlier)]
    assert far == [-271, 40]
    assert not is_far_outside(usd(-400), [])
