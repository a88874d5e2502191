"""Weighs the clues, and learns from each filing which ones to trust in this household."""

import datetime
import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile

from steward.core.money import Money
from steward.core.safe_quoting import without_shouting
from steward.desks.budget.suggest.filing_history import BY_DAY, FilingHistory, PastFiling
from steward.desks.budget.suggest.merchant_types import Trades
from steward.desks.budget.suggest.payees import payee_name
from steward.desks.budget.suggest.signals import STARTING_WEIGHTS, Support, gather

REHEARSED = 200
"""Of a history given at once, only the newest rows adjust the weights, which bounds the cost."""
LEARNING_RATE = 0.1
LOOK_BACK = 20
_TELLING_CLUES = (
    "similar payees",
    "payee words",
    "memo words",
    "named",
    "its trade",
    "payees of its trade",
)
_TELLING, _LIKELY = 1.0, 0.4
"""What those clues must add to a category's score, and the chance that a guess must have."""


class Certainty(StrEnum):
    SURE = "sure"
    """The payee's own history speaks for it."""
    GUESS = "guess"
    WILD = "wild"
    """Nothing much speaks for it, so it is filed only by an answer that names it."""


@dataclass(frozen=True, slots=True)
class Suggestion:
    categories: tuple[str, ...]
    """Up to three, best first."""
    reason: str
    certainty: Certainty = Certainty.WILD
    plausible: tuple[str, ...] = ()
    """Those of them for which something speaks."""


class Suggester:
    def __init__(self, trades: Trades | None = None) -> None:
        self._trades = trades or Trades()
        self._memory = FilingHistory()
        self._waiting: list[PastFiling] = []
        self._weights = dict(STARTING_WEIGHTS)
        self._past_errors = dict.fromkeys(STARTING_WEIGHTS, 1.0)

    def learn(
        self, date: datetime.date, payee: str, amount: Money, category: str, memo: str = ""
    ) -> None:
        """Take in one filing. Filings may come in any order."""
        self._waiting.append(PastFiling.of(date, payee, amount, memo, category))

    def suggest(
        self,
        date: datetime.date,
        payee: str,
        amount: Money,
        memo: str = "",
        *,
        among: Collection[str] | None = None,
    ) -> Suggestion:
        """Choose from `among`, or else from every category learnt."""
        self._catch_up()
        categories = sorted(self._memory.last_used if among is None else among)
        if not categories:
            return Suggestion((), "There is no category to suggest yet.")
        new = self._as_known(PastFiling.of(date, payee, amount, memo))
        clues = gather(self._memory, new, categories, self._trades)
        chances = self._chances(clues, categories)
        ranked = sorted(chances, key=lambda category: -chances[category])[:3]
        past = self._memory.latest("payee", new.payee, LOOK_BACK) if new.payee else []
        had = {old.category for old in past}

        def is_plausible(category: str) -> bool:
            told = sum(
                self._weights[clue] * clues[clue].get(category, 0) for clue in _TELLING_CLUES
            )
            return category in had or (told >= _TELLING and chances[category] >= 0.03)

        certainty = Certainty.SURE if ranked[0] in had else Certainty.GUESS
        if not (past or (is_plausible(ranked[0]) and chances[ranked[0]] >= _LIKELY)):
            certainty = Certainty.WILD
        reason = _reason(payee_name(past[0].line if past else payee), new, ranked[0], past)
        plausible = tuple(filter(is_plausible, ranked))
        return Suggestion(tuple(ranked), without_shouting(reason), certainty, plausible)

    def _as_known(self, entry: PastFiling) -> PastFiling:
        return entry._replace(payee=self._memory.known_as(entry.payee))

    def _catch_up(self) -> None:
        waiting, self._waiting = sorted(self._waiting, key=BY_DAY), []
        for at, entry in enumerate(waiting):
            if len(waiting) - at <= REHEARSED and entry.category in self._memory.last_used:
                self._rehearse(self._as_known(entry))
            self._memory.add(entry)

    def _chances(self, clues: dict[str, Support], categories: Iterable[str]) -> dict[str, float]:
        scores = dict.fromkeys(categories, 0.0)
        for clue, support in clues.items():
            weight = self._weights[clue]
            for category, strength in support.items():
                if category in scores:
                    scores[category] += weight * strength
        best = max(scores.values())
        odds = {category: math.exp(score - best) for category, score in scores.items()}
        total = sum(odds.values())
        return {category: value / total for category, value in odds.items()}

    def _rehearse(self, entry: PastFiling) -> None:
        """Guess a filing before storing it: one AdaGrad step of a conditional logit."""
        categories = list(self._memory.last_used)
        clues = gather(self._memory, entry, categories, self._trades)
        chances = self._chances(clues, categories)
        for clue, support in clues.items():
            expected = sum(chances[category] * strength for category, strength in support.items())
            error = support.get(entry.category, 0.0) - expected
            self._past_errors[clue] += error**2
            step = LEARNING_RATE * error / math.sqrt(self._past_errors[clue])
            self._weights[clue] = max(0.0, self._weights[clue] + step)


def _reason(name: str, new: PastFiling, best: str, past: list[PastFiling]) -> str:
    """Only what the payee's latest filings show, newest first in `past`."""
    if not past:
        return "A best guess: this payee is new."
    run = len(list(takewhile(lambda old: old.category == best, past)))
    agreeing = [old for old in past if old.category == best]
    if run > 1:
        return f"Your last {run} at {name} were {best}."
    if run:
        return f"Your last one at {name} was {best}."
    if any(old.minor == new.minor for old in agreeing):
        return f"The same amount at {name} was {best} before."
    if agreeing:
        verb = "was" if len(agreeing) == 1 else "were"
        return f"{len(agreeing)} of your last {len(past)} at {name} {verb} {best}."
    return f"A best guess: your last one at {name} was {past[0].category}."
