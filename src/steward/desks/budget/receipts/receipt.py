"""What a receipt says."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from steward.core.money import Money
from steward.desks.budget.transactions import Lines

LONGEST_MEMO = 200
_SHORTEST_NAME = 30


@dataclass(frozen=True, slots=True)
class ReceiptItem:
    name: str
    amount: Money | None
    """The line's price as printed: positive, and for the whole quantity."""


@dataclass(frozen=True, slots=True)
class Receipt:
    merchant: str
    date: date
    total: Money
    """Signed like a transaction: a purchase is negative, a refund positive."""
    items: tuple[ReceiptItem, ...]
    order: str | None = None
    others: tuple["Receipt", ...] = ()
    """The further purchases of the same mail, until each has a matter of its own."""
    note: str = ""
    """What its forwarder said that it was for."""
    lines: Lines = ()
    """How its forwarder said to split it."""

    @property
    def memo(self) -> str:
        return "; ".join(filter(None, (self.note[:LONGEST_MEMO], self._items_in_words)))

    @property
    def _items_in_words(self) -> str:
        """The items on one line. Long names are cut before any item is left out."""
        names = list(Counter(filter(None, (" ".join(item.name.split()) for item in self.items))))
        if not names:
            return ""
        if len(memo := ", ".join(names)) > LONGEST_MEMO:
            room = max(LONGEST_MEMO // len(names) - 2, _SHORTEST_NAME)
            names = [shortened(name, room) for name in names]
            memo = ", ".join(names)
        shown = min(len(names), LONGEST_MEMO)
        while len(memo) > LONGEST_MEMO:
            shown -= 1
            memo = f"{', '.join(names[:shown])} and {len(names) - shown} more"
        return memo


def shortened(text: str, longest: int) -> str:
    """Cut between words where that is possible."""
    if len(text) <= longest:
        return text
    whole_words = text[:longest].rpartition(" ")[0].rstrip(" ,;:-(")
    return f"{whole_words or text[: longest - 1]}…"
