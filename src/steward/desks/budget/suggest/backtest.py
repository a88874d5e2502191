"""Replays a history: what would have been suggested, and what could have been filed alone."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from steward.core.money import Money
from steward.desks.budget.files import TransactionRow
from steward.desks.budget.suggest.autonomy import DEFAULT_CEILING, earns_offer, is_far_outside
from steward.desks.budget.suggest.merchant_types import Trades
from steward.desks.budget.suggest.payees import payee_key
from steward.desks.budget.suggest.suggester import Suggester, Suggestion


@dataclass(frozen=True, slots=True)
class BacktestRow:
    position: int
    """The row's index in the file."""
    row: TransactionRow
    suggestion: Suggestion
    filed_alone: str | None
    """The category that a granted rule would have given it."""

    @property
    def is_judged(self) -> bool:
        return self.row.category is not None and not self.row.deleted

    def is_right(self, within: int = 1) -> bool:
        return self.row.category in self.suggestion.categories[:within]


def replay(rows: Sequence[TransactionRow], trades: Trades | None = None) -> Iterator[BacktestRow]:
    """One trial for every row, oldest first, each from the earlier rows alone."""
    suggester, household = Suggester(trades), _WillingHousehold()
    for position in _oldest_first(rows):
        row = rows[position]
        suggestion = suggester.suggest(row.date, row.payee, row.amount, row.memo)
        trial = BacktestRow(position, row, suggestion, household.rule_for(row))
        if row.category and not row.deleted:
            suggester.learn(row.date, row.payee, row.amount, row.category, row.memo)
            household.answer(trial, row.category)
        yield trial


def _oldest_first(rows: Sequence[TransactionRow]) -> list[int]:
    """In a newest-first export, the rows of one day run backwards too."""
    drift = sum((b.date > a.date) - (b.date < a.date) for a, b in pairwise(rows))
    positions = range(len(rows))
    return sorted(positions[::-1] if drift < 0 else positions, key=lambda at: rows[at].date)


class _WillingHousehold:
    """Answers every proposal with the file's category, and says yes to every offer of a rule."""

    def __init__(self) -> None:
        self._rules: dict[tuple[str, bool], str] = {}
        self._confirmed: Counter[tuple[str, bool]] = Counter()
        self._categories: defaultdict[str, set[str]] = defaultdict(set)
        self._extremes: defaultdict[str, list[Money]] = defaultdict(list)

    def rule_for(self, row: TransactionRow) -> str | None:
        payee = payee_key(row.payee)
        if abs(row.amount.decimal) > DEFAULT_CEILING:
            return None
        if is_far_outside(row.amount, self._extremes[payee]):
            return None
        return self._rules.get((payee, row.amount.minor > 0))

    def answer(self, trial: BacktestRow, category: str) -> None:
        row, payee = trial.row, payee_key(trial.row.payee)
        scope = (payee, row.amount.minor > 0)
        amounts = [*self._extremes[payee], row.amount]
        self._extremes[payee] = [min(amounts), max(amounts)]
        self._categories[payee].add(category)
        self._confirmed[scope] += trial.is_right()
        if self._rules.get(scope, category) != category:
            del self._rules[scope]
        elif earns_offer(row.payee, self._confirmed[scope], self._categories[payee]):
            self._rules[scope] = category
