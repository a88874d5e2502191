"""A transaction as any ledger shows it, and a filing as any ledger takes it."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace

from steward.core.money import Money

INCOME = "Income"
"""The one category that is no envelope. Filing under it changes no balance: a deposit does."""

CARD_PAYMENT = " (card payment)"
"""Ends the name of an envelope that a ledger keeps for a card, and files nothing under."""

_LONGEST_MEMO = 500


@dataclass(frozen=True, slots=True)
class CategoryLine:
    category: str
    amount: Money


Lines = tuple[CategoryLine, ...]


@dataclass(frozen=True, slots=True)
class Transaction:
    id: str
    date: datetime.date
    payee: str
    amount: Money
    memo: str = ""
    account: str = ""
    lines: Lines = ()
    """None while it is unfiled, several for a split. They add up to the amount."""
    flagged: bool = False
    pending: bool = False
    reconciled: bool = False
    deleted: bool = False
    is_transfer: bool = False
    """Between two of the household's own accounts, as a card payment is."""
    is_history: bool = False
    """From before the ledger's balances, so it changes none of them."""
    version: int = 0
    """Grows with every change, so that an older reading never overwrites a newer one."""
    approved: bool = True
    """False while the ledger waits for a person to look it over."""
    guess: str | None = None
    """The category that the ledger gave it meanwhile. It is in the balances, but not filed."""
    is_final: bool = False
    """Its categories can be changed only in the ledger's own app."""

    @property
    def in_the_balances(self) -> Lines:
        return (CategoryLine(self.guess, self.amount),) if self.guess else self.lines

    @property
    def takes_a_category(self) -> bool:
        return not (self.pending or self.deleted or self.is_transfer or not self.amount)


@dataclass(frozen=True, slots=True)
class Filing:
    basis: Transaction
    lines: Lines
    memo: str
    flagged: bool

    @property
    def result(self) -> Transaction:
        filed = replace(self.basis, lines=self.lines, memo=self.memo, flagged=self.flagged)
        if self.lines and not same_filing(self.lines, self.basis.lines):
            return replace(filed, is_transfer=False, approved=True, guess=None)
        return filed

    def took(self, read_back: Transaction | None) -> bool:
        if read_back is None:
            return False
        return same_filing(read_back.lines, self.lines) and read_back.memo == self.memo


def categories_among(envelope_names: Sequence[str]) -> list[str]:
    """Everything that a transaction can be filed under."""
    names = [name for name in envelope_names if not name.endswith(CARD_PAYMENT)]
    has_its_own = any(name.casefold() == INCOME.casefold() for name in names)
    return names if has_its_own else [*names, INCOME]


def same_filing(one: Lines, other: Lines) -> bool:
    return set(one) == set(other)


def richer_memo(memo: str, more: str) -> str:
    """Adds to a memo, and never loses a word of it."""
    more = more[:_LONGEST_MEMO]
    if more.casefold() in memo.casefold():
        return memo
    if memo.casefold() in more.casefold():
        return more
    both = f"{memo}; {more}"
    return both if len(both) <= _LONGEST_MEMO else memo
