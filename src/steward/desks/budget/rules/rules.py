"""A standing rule, and the switch over all of them."""

from dataclasses import dataclass, replace
from datetime import date

from steward.core.records import Record, RecordChanges, RecordReader
from steward.desks.budget.splits import Parts, parts_in_words
from steward.desks.budget.suggest import payee_key
from steward.desks.budget.suggest.sub_brands import is_a_sideline
from steward.desks.budget.transactions import Transaction


@dataclass(frozen=True, slots=True)
class Rule(Record):
    """It is a proposal until it is granted. A revoked one is kept, so that it is not offered."""

    payee: str
    parts: Parts
    for_inflows: bool = False
    """Otherwise for spending. No rule is for both."""
    is_granted: bool = False
    granted_by: str | None = None
    earned_by: int = 0
    """How many confirmed proposals led to its offer, if no owner asked for it."""
    asked_by: str | None = None
    is_carried_over: bool = False
    """Its category was renamed, and it lives on under another key."""

    @property
    def key(self) -> str:
        categories = sorted(part.category.casefold() for part in self.parts)
        return "|".join([payee_key(self.payee), "in" if self.for_inflows else "out", *categories])

    @property
    def subject(self) -> str:
        """Such as "spending at Costco"."""
        return f"money from {self.payee}" if self.for_inflows else f"spending at {self.payee}"

    def __str__(self) -> str:
        return f"{self.subject} as {parts_in_words(self.parts)}"

    def covers(self, transaction: Transaction) -> bool:
        is_inflow = transaction.amount.minor > 0
        return is_inflow == self.for_inflows and self.reaches(transaction.payee)

    def reaches(self, payee: str) -> bool:
        further, categories = _words_after(self.payee, payee), (p.category for p in self.parts)
        return further is not None and not is_a_sideline(further, categories)


@dataclass(frozen=True, slots=True)
class Autonomy(Record):
    is_paused: bool = False
    day: date | None = None
    filed_that_day: int = 0

    @property
    def key(self) -> str:
        return "autonomy"


def autonomy_in(store: RecordReader) -> Autonomy:
    return store.record(Autonomy, Autonomy().key) or Autonomy()


def granted_rules(store: RecordReader) -> list[Rule]:
    return [rule for rule in store.records(Rule) if rule.is_granted]


def names_payee(name: str, payee: str) -> bool:
    """By its first words, however spaced: Wal Mart names Walmart, and Shell not Sea Shell."""
    return _words_after(name, payee) is not None


def _words_after(name: str, payee: str) -> list[str] | None:
    wanted, words = payee_key(name).replace(" ", ""), payee_key(payee).split()
    for count in range(1, len(words) + 1):
        if "".join(words[:count]).removesuffix("s") == wanted.removesuffix("s"):  # As in Wendy's.
            return words[count:]
    return None


def revoke(key: str | None, draft: RecordChanges) -> str | None:
    """Take a grant away, and return the line that says so. None if there was none."""
    rule = draft.record(Rule, key) if key else None
    if rule is None or not rule.is_granted:
        return None
    draft.put(replace(rule, is_granted=False))
    return f"I have stopped filing {rule} on my own, and will ask again from now on."
