from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from steward.core.money import Money
from steward.desks.budget.receipts.itemising import suggest_split
from steward.desks.budget.receipts.receipt import Receipt, ReceiptItem

CATEGORIES = [
    *("Groceries", "Fast Food", "Pet Food", "Pet Insurance", "Household", "Home Repairs"),
    *("🧸 Kids", "Coffee Shops", "Water", "Car Payment", "Yarn", "Shopping", "Gifts", "Clothing"),
]


def split(total, *items, categories=CATEGORIES, fallback="Shopping"):
    bought = tuple(
        ReceiptItem(name, Money(price, "USD") if price else None) for name, price in items
    )
    receipt = Receipt("Target", date(2026, 3, 1), Money(total, "USD"), bought)
    return [(name, part.minor) for name, part in suggest_split(receipt, categories, fallback)]


@pytest.mark.parametrize(
    ("item", "category"),
    [
        ("Whole Milk - 1gal", "Groceries"),
        ("STRAWBERRIES", "Groceries"),
        ("Dry Dog Food, Chicken & Rice", "Pet Food"),
        ("Beef hot dogs", "Groceries"),
        ("Baby spinach", "Groceries"),
        ("Baby shampoo", "🧸 Kids"),
        ("Shampoo with coconut milk", "Household"),
        ("Shampoo, Honey & Almond", "Household"),
        ("Ground coffee", "Groceries"),
        ("Coffee mug", "Household"),
        ("Sparkling water", "Groceries"),
        ("Wood screws", "Home Repairs"),
        ("Merino yarn, 100 g", "Yarn"),
        ("Running shoes", "Clothing"),
        ("Coffee table", None),
        ("Apple Watch", None),
        ("Water bottle", None),
        ("Motor oil", None),
    ],
)
def test_an_item_goes_to_one_of_the_households_own_categories(item, category):
    assert split(-500, (item, 500)) == ([(category, -500)] if category else [])


def test_tax_and_shipping_are_shared_in_proportion():
    lines = split(-4401, ("Milk", 1000), ("Dog food", 3000))
    assert lines == [("Pet Food", -3301), ("Groceries", -1100)]


def test_unknown_items_go_to_the_fallback():
    items = ("Milk", 100), ("Dog food", 300), ("Zither", 200)
    assert split(-600, *items) == [("Pet Food", -300), ("Shopping", -200), ("Groceries", -100)]
    assert split(-600, *items, fallback="Groceries") == [("Groceries", -300), ("Pet Food", -300)]
    assert split(-600, *items, fallback="Not ours") == []


def test_known_items_that_agree_speak_for_a_few_unknown_ones():
    assert split(-900, ("Milk", 400), ("Eggs", 300), ("KS ORG QNA", 200)) == [("Groceries", -900)]


def test_a_pint_of_milk_does_not_speak_for_a_zither():
    assert split(-9200, ("Milk", 200), ("Zither", 9000)) == [
        ("Shopping", -9000),
        ("Groceries", -200),
    ]
    assert split(-9200, ("Milk", 200)) == []


def test_items_without_prices_can_agree_but_not_be_divided():
    assert split(-900, ("Dog food", None)) == [("Pet Food", -900)]
    assert split(-900, ("Dog food", None), ("Milk", 200)) == []
    assert split(-900) == []


def test_two_categories_that_fit_equally_decide_nothing():
    assert split(-500, ("Socks", 500), categories=["Ana Clothes", "Ben Clothes"]) == []


GOODS = st.tuples(st.sampled_from(["Milk", "Cat litter", "Soap", "Zither"]), st.integers(0, 9000))


@given(
    st.integers(-20000, 20000), st.lists(GOODS, max_size=6), st.sets(st.sampled_from(CATEGORIES))
)
def test_lines_add_up_and_stay_within_the_categories(total, items, categories):
    lines = split(total, *items, categories=sorted(categories))
    assert {name for name, _ in lines} <= categories
    assert all(part * total > 0 for _, part in lines)
    assert not lines or sum(part for _, part in lines) == total
