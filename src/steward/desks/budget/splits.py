"""How a transaction is to be divided, before its amount is known."""

from collections.abc import Sequence
from dataclasses import dataclass

from steward.core.money import Money
from steward.core.wording import listed
from steward.desks.budget.transactions import CategoryLine, Lines


@dataclass(frozen=True, slots=True)
class SplitPart:
    """With neither an amount nor a weight, it takes the rest."""

    category: str
    amount: Money | None = None
    weight: int | None = None
    """In proportion to the other weights, out of what the amounts leave."""


Parts = tuple[SplitPart, ...]


def lines_for(parts: Sequence[SplitPart], total: Money) -> Lines | None:
    """None if the parts cannot add up to the total."""
    fixed = [part for part in parts if part.amount is not None]
    others = [part for part in parts if part.amount is None]
    left = abs(total) - Money.total((p.amount for p in fixed if p.amount), total.currency)
    if left.minor < 0 or (left and not others):
        return None
    shares = iter(left.allocate([part.weight or 1 for part in others]) if others else [])
    sums: dict[str, Money] = {}
    for part in parts:
        share = part.amount if part.amount is not None else next(shares)
        sums[part.category] = sums.get(part.category, total.zero) + share
    sign = -1 if total.minor < 0 else 1
    return tuple(
        CategoryLine(category, amount * sign) for category, amount in sums.items() if amount
    )


def parts_in_words(parts: Sequence[SplitPart]) -> str:
    if len(parts) == 1:
        return parts[0].category
    whole = sum(part.weight or 0 for part in parts)

    def one(part: SplitPart) -> str:
        if part.amount is not None:
            return f"{part.amount} {part.category}"
        if part.weight is not None:
            return f"{100 * part.weight / whole:.3g}% {part.category}"
        return f"the rest {part.category}"

    return listed([one(part) for part in parts])


def lines_in_words(lines: Lines) -> str:
    if len(lines) == 1:
        return lines[0].category
    return listed([f"{line.category} {abs(line.amount)}" for line in lines])
