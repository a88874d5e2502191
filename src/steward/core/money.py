"""Exact money."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import total_ordering

from steward.language.amounts import find_amounts
from steward.language.currencies import decimals, symbol


@total_ordering
@dataclass(frozen=True, slots=True)
class Money:
    """Whole minor units of one currency, such as cents. Spending is negative."""

    minor: int
    currency: str

    def __post_init__(self) -> None:
        if type(self.minor) is not int:
            raise TypeError(f"Money takes whole minor units, not {self.minor!r}.")

    @classmethod
    def of(cls, amount: Decimal | str | int, currency: str) -> "Money":
        """Raises ValueError for a fraction of the smallest unit: nothing is rounded."""
        minor = Decimal(amount).scaleb(decimals(currency))
        if not minor.is_finite() or minor != minor.to_integral_value():
            raise ValueError(f"{currency} has {decimals(currency)} decimal places")
        return cls(int(minor), currency)

    @classmethod
    def typed(cls, text: str, currency: str) -> "Money | None":
        """Parses text that is exactly one positive amount in this currency, or returns None."""
        found = find_amounts(text.strip(), currency)
        is_whole = len(found) == 1 and found[0].typed == text.strip()
        return cls.of(found[0].value, currency) if is_whole and found[0].value else None

    @classmethod
    def total(cls, amounts: Iterable["Money"], currency: str) -> "Money":
        return sum(amounts, cls(0, currency))

    @property
    def zero(self) -> "Money":
        return Money(0, self.currency)

    @property
    def decimal(self) -> Decimal:
        return Decimal(self.minor).scaleb(-decimals(self.currency))

    def plain(self) -> str:
        """For programs: `-2480.00`."""
        return f"{self.decimal:f}"

    def __str__(self) -> str:
        """For people: `-$2,480.00`."""
        sign = symbol(self.currency)
        gap = " " if sign.isalpha() else ""
        return f"{'-' if self.minor < 0 else ''}{sign}{gap}{abs(self.decimal):,f}"

    def __bool__(self) -> bool:
        return self.minor != 0

    def __neg__(self) -> "Money":
        return Money(-self.minor, self.currency)

    def __abs__(self) -> "Money":
        return Money(abs(self.minor), self.currency)

    def __add__(self, other: "Money") -> "Money":
        return Money(self.minor + self._minor_of(other), self.currency)

    def __sub__(self, other: "Money") -> "Money":
        return Money(self.minor - self._minor_of(other), self.currency)

    def __mul__(self, times: int) -> "Money":
        return Money(self.minor * times, self.currency)

    def __lt__(self, other: "Money") -> bool:
        return self.minor < self._minor_of(other)

    def at_least_zero(self) -> "Money":
        return Money(max(self.minor, 0), self.currency)

    def divided_down(self, ways: int) -> "Money":
        return Money(self.minor // ways, self.currency)

    def divided_up(self, ways: int) -> "Money":
        return Money(-(-self.minor // ways), self.currency)

    def allocate(self, weights: Sequence[int]) -> list["Money"]:
        """Return shares in proportion to `weights` that add up to exactly this amount."""
        whole = sum(weights)
        if whole <= 0 or min(weights) < 0:
            raise ValueError(f"Cannot share an amount by the weights {list(weights)}.")
        parts = [divmod(abs(self.minor) * weight, whole) for weight in weights]
        spare = abs(self.minor) - sum(share for share, _ in parts)
        rounded_up = set(sorted(range(len(parts)), key=lambda n: -parts[n][1])[:spare])
        sign = -1 if self.minor < 0 else 1
        return [
            Money(sign * (share + (n in rounded_up)), self.currency)
            for n, (share, _) in enumerate(parts)
        ]

    def _minor_of(self, other: "Money") -> int:
        if other.currency != self.currency:
            raise ValueError(f"Cannot combine {other.currency} with {self.currency}.")
        return other.minor
