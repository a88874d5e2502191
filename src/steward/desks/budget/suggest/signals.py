"""Each clue is one way of asking the past. It speaks for some categories, more or less strongly."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from steward.desks.budget.suggest.filing_history import FilingHistory, PastFiling, stems
from steward.desks.budget.suggest.merchant_types import Trades

Support: TypeAlias = dict[str, float]

STARTING_WEIGHTS = {
    "payee lately": 0.7,
    "payee usually": 0.5,
    "payee, near amount": 0.6,
    "payee, same amount": 1.0,
    "payee, these days": 0.1,
    "payee, other sign": 0.8,
    "similar payees": 0.7,
    "payee words": 0.8,
    "memo words": 0.7,
    "same amount": 0.5,
    "near amount": 0.4,
    "new payees": 0.8,
    "these days": 0.2,
    "in use": 0.5,
    "named": 2.0,
    "its trade": 7.0,
    "payees of its trade": 1.2,
}


def gather(
    memory: FilingHistory, new: PastFiling, categories: Sequence[str], trades: Trades
) -> dict[str, Support]:
    """What every clue in STARTING_WEIGHTS says of a transaction."""
    inflow = new.minor > 0
    at_payee = memory.latest("payee", new.payee, 60) if new.payee else []
    same = [old for old in at_payee if (old.minor > 0) == inflow]
    # A refund goes back where the purchase went, but wages say nothing of fees.
    refunded = at_payee if inflow and not same else []
    recent = memory.latest("all", inflow, 150)
    firsts = [] if at_payee else memory.latest("first", inflow, 60)
    novelty = 1 / (1 + len(same))

    def near(old: PastFiling) -> float:
        return math.exp(-2 * abs(old.size - new.size))

    def fresh(old: PastFiling, days: int) -> float:
        return 1 / (1 + abs(new.day - old.day) / days)

    similar = (
        (old, likeness**2 * novelty * 0.8**n * (0.2 + near(old) + 2 * (old.minor == new.minor)))
        for payee, likeness in memory.similar_payees(new.payee, 8)
        for n, old in enumerate(memory.latest("payee", payee, 8))
        if (old.minor > 0) == inflow
    )
    own_stems = {*stems(new.payee), *stems(new.memo)}
    trade = {} if at_payee or inflow else trades.of(new.line)

    def of_its_trade(old: PastFiling) -> float:
        return 3 * sum(chance * trade.get(name, 0) for name, chance in trades.of(old.line).items())

    return {
        "payee lately": _vote((old, 0.6**n) for n, old in enumerate(same)),
        "payee usually": _vote((old, 0.96**n) for n, old in enumerate(same)),
        "payee, near amount": _vote((old, near(old) ** 2 * 0.93**n) for n, old in enumerate(same)),
        "payee, same amount": _vote(
            (old, fresh(old, 90)) for old in same if old.minor == new.minor
        ),
        "payee, these days": _vote((old, fresh(old, 3)) for old in same),
        "payee, other sign": _vote(
            (old, 0.7**n + 3 * (old.minor == -new.minor)) for n, old in enumerate(refunded)
        ),
        "similar payees": _vote(similar),
        "payee words": _by_words(memory, "word", "" if at_payee else new.payee),
        "memo words": _by_words(memory, "memo", new.memo),
        "same amount": _vote(
            (old, fresh(old, 60)) for old in memory.latest("amount", new.minor, 8)
        ),
        "near amount": _vote((old, near(old) * 0.99**n) for n, old in enumerate(recent)),
        "new payees": _vote((old, (0.2 + near(old)) * 0.95**n) for n, old in enumerate(firsts)),
        "these days": _vote((old, fresh(old, 3)) for old in recent[:30]),
        "in use": {
            category: 2 / (1 + abs(new.day - memory.last_used[category]) / 120)
            for category in categories
            if category in memory.last_used
        },
        "named": {c: novelty for c in categories if not own_stems.isdisjoint(stems(c))},
        "its trade": trades.categories_for(new.line, categories) if trade else {},
        "payees of its trade": _vote((old, of_its_trade(old)) for old in firsts if trade),
    }


def _vote(ballots: Iterable[tuple[PastFiling, float]]) -> Support:
    """Log shares of the vote. Some abstain, so that a few faint ballots count for little."""
    votes: Support = defaultdict(float)
    for old, weight in ballots:
        votes[old.category] += weight
    cast = sum(votes.values()) + 0.5
    return {category: math.log1p(12 * vote / cast) for category, vote in votes.items()}


def _by_words(memory: FilingHistory, store: str, text: str) -> Support:
    """A word counts as far as its past filings agree: "pizza" much, "the" hardly."""
    ballots: list[tuple[PastFiling, float]] = []
    for stem in stems(text):
        if entries := memory.latest(store, stem, 15):
            spread = len({old.category for old in entries})
            ballots += [(old, 1 / (spread * (len(entries) + 1))) for old in entries]
    return _vote(ballots)
