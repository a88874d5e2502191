"""A question about the budget, as it is stored while the ledger is read."""

from dataclasses import dataclass
from enum import StrEnum

from steward.core.money import Money
from steward.language.periods import Period


class Figure(StrEnum):
    BALANCE = "balance"
    SPENDING = "spending"
    BILLS = "bills"
    PROBLEMS = "problems"
    CHARGES = "charges"
    LAST = "last"
    LARGEST = "largest"
    AVERAGE = "average"
    PAID = "paid"
    EARNED = "earned"
    WHY = "why"
    AFFORD = "afford"


@dataclass(frozen=True, slots=True)
class QuestionSubject:
    """An envelope or a payee. Which it is may take the history to tell."""

    typed: str
    envelopes: tuple[str, ...] = ()
    is_loose: bool = False
    """The words only resemble those envelopes, so a payee of that name comes first."""


@dataclass(frozen=True, slots=True)
class BudgetQuestion:
    figure: Figure
    subjects: tuple[QuestionSubject, ...] = ()
    periods: tuple[Period, ...] = ()
    amount: Money | None = None
    has_unclear_days: bool = False
    """It is about days to come that could not be worked out, which its answer has to say."""

    @property
    def envelopes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for one in self.subjects for name in one.envelopes))
