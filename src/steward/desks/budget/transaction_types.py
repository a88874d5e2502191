"""Tells transfers, card payments and refunds from spending, where a ledger does not."""

import re
from collections.abc import Iterable
from datetime import timedelta

from steward.core.money import Money
from steward.desks.budget.suggest import payee_key
from steward.desks.budget.transactions import Transaction

PAIR_WINDOW = timedelta(days=5)
_REFUND_WINDOW = timedelta(days=120)

_ACCOUNT = r"(?:savings?|sav|checking|chk|current account|credit card|visa|mastercard|amex)"
_CARD = (
    r"(?:credit card|credit crd|cc|crd|(?<!us )visa|mastercard|amex|american express|discover"
    r"|cardmember|card services?|capital one|citi(?: ?card)?|apple ?card|barclaycard)"
)
_PAYMENT = r"(?:e-?payment|payment|pymt|pmt|autopay|auto pay|epay)"
_BETWEEN_ACCOUNTS = re.compile(
    r"^transfer ?:|^(?:(?:online|internal|mobile|account) )?transfer$"
    rf"|\b(?:transfer|xfer|tfr)\b(?: \w+)? (?:to|from)(?: my| our| joint)? {_ACCOUNT}\b"
)
_PAYS_A_CARD = re.compile(
    # "Visa payment to Tesco" is a purchase, so nothing but a reference may follow.
    rf"\b{_CARD}\b[\w ]{{0,12}}\b{_PAYMENT}\b(?: (?:\S*\d\S*|ppd|id:?|web|ach|{_PAYMENT})){{0,6}}$"
    rf"|^{_PAYMENT} to .{{0,20}}\b(?:{_CARD}|card ending)\b"
)
_PAID_BY_US = re.compile(rf"\b{_PAYMENT}\W{{1,3}}(?:received|thank)|^(?:\w+ )?{_PAYMENT}$")
_NOT_OUR_OWN = re.compile(
    r"\b(?:zelle|venmo|paypal|cash app|wise|wire|interac|fee|charge|refund|return|payroll|salary)\b"
)
_MOVES_MONEY = re.compile(rf"\b(?:transfer|xfer|tfr|deposit|credit|{_PAYMENT}|{_ACCOUNT})\b")
_REFUND_WORDS = re.compile(r"\b(?:refund(?:ed)?|return(?:ed)?|reversal|credit|rebate)\b(?: from)?")
_PAY_WORDS = re.compile(r"\b(?:payroll|salary|wages|pay ?che(?:ck|que)|gehalt|salaire|salaris)\b")


def reads_as_pay(payee: str) -> bool:
    return bool(_PAY_WORDS.search(payee.lower()))


def reads_as_refund(payee: str) -> bool:
    """Banks call pay a credit too, so that word says nothing here."""
    return any(not words.startswith("credit") for words in _REFUND_WORDS.findall(payee.lower()))


def reads_as_transfer(payee: str, amount: Money) -> bool:
    """A card says "payment, thank you" of money that comes in; a utility, of money that goes."""
    text = " ".join(payee.lower().split())
    is_card_payment = _PAYS_A_CARD.search(text) or (amount.minor > 0 and _PAID_BY_US.search(text))
    return bool(is_card_payment or _BETWEEN_ACCOUNTS.search(text)) and not _NOT_OUR_OWN.search(text)


def are_two_legs(one: Transaction, other: Transaction) -> bool:
    """Whether they are the two sides of one transfer. Equal amounts alone may be chance."""
    out, in_ = sorted((one, other), key=lambda leg: leg.amount)
    if out.amount != -in_.amount or abs(out.date - in_.date) > PAIR_WINDOW:
        return False
    paid, received = out.payee.lower(), in_.payee.lower()
    if _NOT_OUR_OWN.search(f"{paid} {received}") or (out.account and out.account == in_.account):
        return False
    if not (out.account and in_.account):
        return (out.is_transfer or in_.is_transfer) and all(
            map(_MOVES_MONEY.search, (paid, received))
        )
    name_each_other = in_.account.lower() in paid or out.account.lower() in received
    return out.is_transfer or name_each_other or bool(_MOVES_MONEY.search(received))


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
