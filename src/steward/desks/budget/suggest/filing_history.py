"""Past filings, indexed so that a look-up costs the same however many there are."""

import math
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Hashable
from datetime import date
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from steward.core.money import Money
from steward.desks.budget.suggest.payees import is_the_same_firm, payee_key, words_of

PAYEES_PER_FRAGMENT = 60
MOST_WORDS = 6


class PastFiling(NamedTuple):
    day: int
    payee: str
    minor: int
    size: float
    """The logarithm of the amount, so that a gap is a ratio."""
    memo: str
    category: str
    line: str
    """The payee as the bank wrote it."""

    @classmethod
    def of(
        cls, day: date, payee: str, amount: Money, memo: str, category: str = ""
    ) -> "PastFiling":
        size = math.log1p(abs(amount.minor))
        return cls(day.toordinal(), payee_key(payee), amount.minor, size, memo, category, payee)


BY_DAY = attrgetter("day")


@lru_cache(maxsize=2**14)
def stems(text: str) -> tuple[str, ...]:
    """Five letters are enough for "grocery" to meet "Groceries"."""
    words = (word.removesuffix("s") if len(word) > 3 else word for word in words_of(text[:200]))
    return tuple(dict.fromkeys(w[:5] for w in words if len(w) > 2 and w.isalpha()))[:MOST_WORDS]


@lru_cache(maxsize=2**14)
def _fragments(payee: str) -> frozenset[str]:
    text = f" {payee[:30]} "
    return frozenset(text[at : at + 4] for at in range(len(text) - 3))


class FilingHistory:
    def __init__(self) -> None:
        self.last_used: dict[str, int] = {}
        self._index: defaultdict[Hashable, list[PastFiling]] = defaultdict(list)
        self._payees_with: defaultdict[str, list[str]] = defaultdict(list)
        self._starting_with: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, entry: PastFiling) -> None:
        inflow = entry.minor > 0
        index_keys: list[Hashable] = [
            ("payee", entry.payee),
            ("amount", entry.minor),
            ("all", inflow),
        ]
        if ("payee", entry.payee) not in self._index:
            index_keys.append(("first", inflow))
            index_keys += [("word", stem) for stem in stems(entry.payee)]
            self._starting_with[entry.payee.replace(" ", "")[:3]].append(entry.payee)
            for fragment in _fragments(entry.payee):
                self._payees_with[fragment].append(entry.payee)
        if entry.memo:
            index_keys += [("memo", stem) for stem in stems(entry.memo)]
        for name in index_keys:
            entries = self._index[name]
            if entries and entries[-1].day > entry.day:
                insort(entries, entry, key=BY_DAY)
            else:
                entries.append(entry)
        self.last_used[entry.category] = max(entry.day, self.last_used.get(entry.category, 0))

    def latest(self, field: str, label: Hashable, count: int) -> list[PastFiling]:
        """Newest first. `first` and `word` hold only each payee's first filing."""
        return self._index.get((field, label), [])[: -count - 1 : -1]

    def known_as(self, payee: str) -> str:
        """The payee itself if it is known, or else the known one that it is a bank's name for."""
        if ("payee", payee) in self._index:
            return payee
        words = payee.split()
        tails = [words[at:] for at in range(min(len(words), 3))]
        fitting = [
            known
            for tail in tails
            for known in self._starting_with.get("".join(tail)[:3], [])[-PAYEES_PER_FRAGMENT:]
            if is_the_same_firm(tail, known, is_the_whole_line=tail == words)
        ]
        return max(fitting, key=len, default=payee)

    def similar_payees(self, payee: str, count: int) -> list[tuple[str, float]]:
        """Other payees spelled much like this one, each with a likeness from 0 to 1."""
        own = _fragments(payee)
        shared: Counter[str] = Counter()
        for fragment in sorted(own):
            shared.update(self._payees_with.get(fragment, [])[-PAYEES_PER_FRAGMENT:])
        del shared[payee]
        return [
            (other, common / math.sqrt(len(own) * len(_fragments(other))))
            for other, common in shared.most_common(count)
        ]
