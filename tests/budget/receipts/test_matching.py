from dataclasses import dataclass, replace
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from steward.core.money import Money
from steward.desks.budget.receipts.matching import Matches, match, same_receipt, waits_for_receipt
from steward.desks.budget.receipts.receipt import Receipt, ReceiptItem

START = date(2026, 3, 1)
PRICE = Money(-1999, "USD")
NOTHING = Matches({}, {})


@dataclass
class Charge:
    date: date
    payee: str
    amount: Money


def receipt(day=0, merchant="Amazon", order=None):
    return Receipt(merchant, START + timedelta(day), PRICE, (), order)


def charge(day=0, payee="AMZN Mktp US*2K4", amount=PRICE):
    return Charge(START + timedelta(day), payee, amount)


def by_days(ordered, posted):
    return match(
        {f"r{n}": receipt(day) for n, day in enumerate(ordered)},
        {n: charge(day) for n, day in enumerate(posted)},
    )


@pytest.mark.parametrize(
    ("merchant", "payee"),
    [
        ("Amazon", "Amazon.com*RT4Y12 Amzn.com/bill WA"),
        ("Amazon", "AMAZON MKTPL*ZX81Q"),
        ("Amazon", "AMZNMktplace amazon.co.uk"),
        ("Blue Heron Cafe", "SQ *BLUE HERON"),
        ("Blue Heron Roasters", "SQ *BLUE HERON PORTLAND OR"),
        ("Walmart", "WM SUPERCENTER #1920"),
        ("Walmart", "WAL-MART #1920 SALEM OR"),
        ("Wren Cycle Works", "PAYPAL *WRENCYCLEWO 4029357733"),
        ("Fern Hollow Pottery", "SP FERN HOLLOW POTT"),
        ("Juniper Kitchen", "TST* JUNIPER KITCHEN - SALEM"),
        ("Apple", "APPLE.COM/BILL 866-712-7753 CA"),
        ("Uber", "UBER *EATS HELP.UBER.COM"),
        ("Uber Eats", "UBER *TRIP"),
        ("DoorDash", "DD *DOORDASH THAILANTE"),
        ("Thai Lantern", "DOORDASH*THAI LANTERN"),
        ("The Home Depot", "HOMEDEPOT.COM"),
        ("Costco Wholesale", "COSTCO WHSE #0068"),
        ("Costco Wholesale", "WWW COSTCO COM"),
        ("CVS ExtraCare", "CVS/PHARMACY #04471"),
        ("Google Play", "GOOGLE *Tide Tables"),
        ("Willamette Power", "ACH DEBIT WILLAMETTE PWR BILLPAY"),
        ("Portland General Electric", "PGE WEB PAYMENT"),
        ("Delta Air Lines", "DELTA 0062341190"),
        ("Café Müller", "CAFE MULLER BERLIN"),
        ("Café Müller", "CAFE MUELLER"),
        ("Quill & Page", "QUILL AND PAGE LLC"),
        ("Trader Joe's", "TRADER JOE S #552"),
        ("Noor Haddad", "VENMO *NOOR HADDAD"),
        ("Target", "PURCHASE AUTHORIZED ON 03/01 TARGET T-0608 SALEM OR"),
        ("7-Eleven", "7-ELEVEN 22310"),
    ],
)
def test_a_banks_spelling_is_seen_through(merchant, payee):
    assert match({"r": receipt(0, merchant)}, {1: charge(1, payee)}).pairs == {"r": 1}


@pytest.mark.parametrize(
    ("merchant", "payee"),
    [
        ("Amazon", "TARGET 0608"),
        ("Apple", "APPLEBEES 2210"),
        ("Blue Heron Cafe", "BLUE BOTTLE COFFEE"),
        ("Okafor Hardware", "OKAFOR BAKERY"),
        ("Alder Market", "MARKET"),
        ("City Pizza", "CITY PARKING"),
        ("Salem Food Bank", "SHELL OIL SALEM OR"),
        ("Wren Cycle Works", "PAYPAL *FERNHOLLOW"),
        ("Target", "TARGETED ADS"),
    ],
)
def test_another_shop_is_not_taken_for_it(merchant, payee):
    assert match({"r": receipt(0, merchant)}, {1: charge(1, payee)}) == NOTHING


@pytest.mark.parametrize(("day", "fits"), [(-3, False), (-2, True), (10, True), (11, False)])
def test_a_charge_posts_near_its_order(day, fits):
    assert by_days([0], [day]).pairs == ({"r0": 0} if fits else {})


@pytest.mark.parametrize("amount", [-PRICE, Money(-1998, "USD"), Money(-1999, "CAD")])
def test_the_amount_is_equal_in_sign_and_currency_too(amount):
    assert match({"r": receipt()}, {1: charge(amount=amount)}) == NOTHING


def test_look_alikes_are_paired_only_where_dates_leave_one_way():
    assert by_days([0, 7], [1, 8]) == Matches({"r0": 0, "r1": 1}, {})
    assert by_days([0, 1], [1, 2]) == Matches({}, {"r0": (0, 1), "r1": (0, 1)})
    assert by_days([0], [5, 1]) == Matches({}, {"r0": (1, 0)})
    assert by_days([0, 1], [2]) == Matches({}, {"r0": (0,), "r1": (0,)})
    assert by_days([0, 1, 30], [2, 31]).pairs == {"r2": 1}


@pytest.mark.parametrize("payee", ["PAYPAL INST XFER", "PayPal", "VENMO PAYMENT 1029", ""])
def test_a_charge_that_names_no_shop_is_only_a_candidate(payee):
    receipts = {"r": receipt(0, "Wren Cycle Works")}
    assert match(receipts, {1: charge(1, payee)}) == Matches({}, {"r": (1,)})
    assert match(receipts, {1: charge(1, payee), 2: charge(2, "WREN CYCLE")}).pairs == {"r": 2}


DAYS = st.lists(st.integers(0, 40), max_size=6)


@given(DAYS, DAYS)
def test_pairs_are_one_to_one_whatever_the_order(ordered, posted):
    found = by_days(ordered, posted)
    taken = set(found.pairs.values())
    assert len(taken) == len(found.pairs)
    assert found.pairs.keys().isdisjoint(found.doubtful)
    assert all(taken.isdisjoint(fits) for fits in found.doubtful.values())
    backwards = match(
        {f"r{n}": receipt(day) for n, day in reversed(list(enumerate(ordered)))},
        {n: charge(day) for n, day in reversed(list(enumerate(posted)))},
    )
    assert backwards.pairs == found.pairs


def test_one_purchase_forwarded_twice_is_known():
    lamp, mug = (replace(receipt(), items=(ReceiptItem(name, -PRICE),)) for name in ("Lamp", "Mug"))
    assert same_receipt(receipt(0, order="A-1"), receipt(2, "Amazon.com", order="a-1"))
    assert same_receipt(lamp, receipt())
    assert not same_receipt(receipt(order="A-1"), receipt(order="A-2"))
    assert not same_receipt(receipt(0, order="A-1"), receipt(30, order="A-1"))
    assert not same_receipt(receipt(0), receipt(1))
    assert not same_receipt(receipt(), receipt(0, "Target"))
    assert not same_receipt(receipt(), replace(receipt(), total=-PRICE))
    assert not same_receipt(lamp, mug)


@pytest.mark.parametrize(
    "payee",
    ["Amazon", "AMZN Mktp US*2K4", "Amazon.com*RT4Y1", "POS DEBIT AMAZON MKTPL", "AMZNMktplace"],
)
def test_an_amazon_order_waits_for_its_receipt(payee):
    assert waits_for_receipt(payee)


@pytest.mark.parametrize(
    "payee",
    [
        "Amazon Prime*2K4LM",
        "AMAZON PRIME Amzn.com/bill",
        "AMZNPrime DE",
        "Amazon Web Services",
        "AWS EMEA aws.amazon.com",
        "Amazon Music*1A2",
        "AMAZON STORE CARD PAYMENT",
        "Amazonia Grill",
        "Amazon Cafe",
        "Target",
    ],
)
def test_subscriptions_and_other_shops_do_not_wait(payee):
    assert not waits_for_receipt(payee)
