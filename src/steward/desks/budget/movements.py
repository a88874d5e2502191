"""Tells transfers, card payments and refunds from spending, where a ledger does not."""

import re
from collections.abc import Iterable
from datetime import timedelta

from steward.desks.budget.suggest import payee_key
from steward.desks.budget.transactions import Transaction

PAIR_WINDOW = timedelta(days=5)
_REFUND_WINDOW = timedelta(days=120)
_TOO_SMALL_TO_TELL = 100

_ACCOUNT = (
    r"(?:savings?|sav|checking|chk|current|credit card|card|visa|mastercard|amex|acct|account)"
)
_CARD = r"(?:credit card|credit crd|cc|crd|visa|mastercard|amex|discover|cardmember|card services?)"
_PAYMENT = r"(?:e-?payment|payment|pymt|pmt|autopay|auto pay|epay)"
_OWN_ACCOUNTS = re.compile(
    rf"^transfer ?:|^(?:(?:online|internal|mobile|account) )?transfer$"
    rf"|\b(?:transfer|xfer|tfr)\b.{{0,20}}\b{_ACCOUNT}\b"
    rf"|\b{_PAYMENT}\W{{1,3}}(?:received\W{{1,3}})?thank|^autopay payment|^payment received$"
    # "Visa payment to Tesco" is a purchase, so nothing but a reference may follow.
    rf"|\b{_CARD}\b[\w ]{{0,12}}\b{_PAYMENT}\b(?! (?:to|at)\b)(?: \S*\d\S*| ppd| id:?| web| ach)*$"
    rf"|^{_PAYMENT} to .{{0,20}}\b(?:{_CARD}|card ending)\b"
)
_TO_OTHER_PEOPLE = re.compile(r"\b(?:zelle|venmo|paypal|cash app|wise|wire|interac|fee|charge)\b")
_HINT = re.compile(rf"\b(?:transfer|xfer|tfr|{_PAYMENT}|{_ACCOUNT})\b")
_REFUND_WORDS = re.compile(r"\b(?:refund(?:ed)?|return(?:ed)?|reversal|credit|rebate)\b(?: from)?")


def reads_as_transfer(payee: str) -> bool:
    text = " ".join(payee.lower().split())
    return bool(_OWN_ACCOUNTS.search(text)) and not _TO_OTHER_PEOPLE.search(text)


def are_two_legs(one: Transaction, other: Transaction) -> bool:
    """Whether they are the two sides of one transfer."""
    if one.amount != -other.amount or abs(one.date - other.date) > PAIR_WINDOW:
        return False
    if one.account and one.account == other.account:
        return False
    hints = [bool(_HINT.search(leg.payee.lower())) for leg in (one, other)]
    if not (one.account and other.account):
        return all(hints) and (one.is_transfer or other.is_transfer)
    is_a_refund = merchant(one.payee) == merchant(other.payee)
    return any(hints) or (abs(one.amount.decimal) >= _TOO_SMALL_TO_TELL and not is_a_refund)


def merchant(payee: str) -> str:
    """The payee's key, the same for a refund as for its purchase."""
    return payee_key(_REFUND_WORDS.sub(" ", payee.lower()).strip(" -:*") or payee)


def refunded_purchase(
    refund: Transaction, same_merchant: Iterable[Transaction]
) -> Transaction | None:
    """The filed purchase of the same amount or, for a partial refund, the latest larger one."""
    purchases = [
        purchase
        for purchase in same_merchant
        if purchase.lines
        and -purchase.amount >= refund.amount > refund.amount.zero
        and timedelta(0) <= refund.date - purchase.date <= _REFUND_WINDOW
    ]
    return max(purchases, key=lambda p: (-p.amount == refund.amount, p.date), default=None)
