"""When Steward may offer to handle a payee, and when a granted rule must still ask."""

from collections.abc import Collection, Sequence

from steward.core.money import Money
from steward.desks.budget.suggest.payees import is_mixed_merchant

CONFIRMATIONS = 3
DEFAULT_CEILING = 500
FAR = 3


def earns_offer(payee: str, confirmed: int, categories: Collection[str]) -> bool:
    """Whether to offer a rule.

    `confirmed` counts the proposals that an owner accepted for this payee and sign; imported
    history does not count. `categories` is all that the payee ever had, history included.
    """
    return confirmed >= CONFIRMATIONS and len(set(categories)) == 1 and not is_mixed_merchant(payee)


def is_far_outside(amount: Money, earlier: Sequence[Money]) -> bool:
    """Over three times the payee's largest amount of this sign, or of a sign it never had.

    A small amount risks little, and a payee with no history has no range to leave.
    """
    alike = [abs(old.minor) for old in earlier if (old.minor > 0) == (amount.minor > 0)]
    return bool(earlier) and abs(amount.minor) > FAR * max(alike, default=0)
