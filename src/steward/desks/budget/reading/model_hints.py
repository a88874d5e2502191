"""What code points out to the model, which knows no household's names."""

from collections.abc import Collection, Sequence
from decimal import Decimal

from steward.language.amounts import find_amounts
from steward.language.names import find_mentions
from steward.language.words import plain, words_in
from steward.models.labels import Mark


def marks_in(
    text: str,
    currency: str,
    envelopes: Sequence[str],
    owners: Collection[str],
    payees: Sequence[str] = (),
    costs: Collection[Decimal] = (),
    numbers: Collection[int] = (),
) -> list[Mark]:
    """The payees, costs and numbers are those of the transactions that the mail answers."""
    places = find_mentions(text, [*envelopes, "Unassigned", "Ready to Assign"])
    marks = [Mark("envelope", mention.span) for mention in places]
    marks += [Mark("payee", mention.span) for mention in find_mentions(text, payees)]
    for amount in find_amounts(text, currency) if costs else ():
        if amount.is_bare and amount.value in numbers:
            marks.append(Mark("number", amount.span))
        elif any(is_about(amount.value, cost) for cost in costs):
            marks.append(Mark("cost", amount.span))
    lowered = plain(text)
    named = (word for word in words_in(text) if word.of(lowered).removesuffix("'s") in owners)
    return [*marks, *(Mark("owner", word) for word in named)]


def is_about(said: Decimal | None, cost: Decimal) -> bool:
    """People leave the cents off, or round them."""
    return said is not None and (said == cost or said in (int(cost), round(cost)))
