"""The donors of a transfer that names several, and what each is to give."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from steward.core.money import Money
from steward.desks.budget.engine.donors import Donor
from steward.desks.budget.gate.amounts import Amount
from steward.desks.budget.gate.names import Mention
from steward.desks.budget.gate.vocabulary import SUM

_LEADS_TO_IT = re.compile(r"\s*(?:each )?(?:from|out of|of)(?: each of)?:?\s+(?:the |my |our )?\W*")
_EACH = re.compile(rf"{SUM}\s+(?:each|apiece|from each)\b")
_THE_REST = re.compile(r"\b(?:rest|remainder)\b")
_THE_POOL = re.compile(
    r"\b(?:from|out of|using|use) (?:the |our )?(?:unassigned|pool|ready to assign|to budget)\b"
)


@dataclass(frozen=True, slots=True)
class Giving:
    donors: tuple[Donor, ...]
    total: Money | None
    """None where the ledger, or an earlier mail, has to say."""


def names_the_pool(rest: str) -> bool:
    return bool(_THE_POOL.search(rest))


def giving(
    named: Sequence[tuple[str, Mention]], amounts: Sequence[Amount], rest: str, meant: Money | None
) -> Giving:
    """`meant` is the amount that the text would be about if it named one donor."""
    own = [_amount_of(mention, amounts, rest) for _, mention in named]
    between = rest[named[0][1].end : named[-1][1].start]
    if _EACH.search(rest):
        own = [meant] * len(named)
    elif own[0] and not any(own[1:]) and not _THE_REST.search(between):
        own, meant = [None] * len(named), own[0]  # "$80 from Dining and Hobbies" is from both.
    elif meant in own:
        meant = None
    if all(own):
        meant = Money.total(filter(None, own), next(filter(None, own)).currency)
    is_a_choice = bool(re.search(r"\b(?:or|then)\b", between))
    pairs = zip(named, own, strict=True)
    return Giving(tuple(Donor(name, amount, is_a_choice) for (name, _), amount in pairs), meant)


def _amount_of(donor: Mention, amounts: Sequence[Amount], rest: str) -> Money | None:
    """As in "$50 from Dining", or else "from Dining ($50)"."""
    for amount in amounts:
        if amount.end < donor.start and _LEADS_TO_IT.fullmatch(rest, amount.end, donor.start):
            return amount.money
    for amount in amounts:
        is_next = amount.start > donor.end and not rest[donor.end : amount.start].strip(" (:")
        if is_next and not _LEADS_TO_IT.match(rest, amount.end):
            return amount.money
    return None
