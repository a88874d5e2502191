"""Puts an outcome in the terms of a label, and turns many of both into figures."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum

from steward.core.trust_thresholds import ENOUGH, PRECISION, RECALL
from steward.golden.labels import EMERGENCY, Action
from steward.golden.line_model import LineModel
from steward.runtime.outcomes import Outcome

_Z = 1.96


def intent_of(outcome: Outcome) -> str:
    return EMERGENCY if outcome.urgency == EMERGENCY else str(outcome.intent)


def action_of(
    sender: str, recipients: Iterable[Sequence[str]], team: Collection[str] = ()
) -> Action:
    """Mail to anyone off the team is a reply too, as to the renter behind a listing site."""
    reached = {who for to in recipients for who in to}
    if sender in reached or (team and sender not in team and reached - set(team)):
        return Action.REPLY
    return Action.ESCALATE if reached else Action.SILENCE


class GateVerdict(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    NOT_ENOUGH = "not enough evidence"


class Bars(LineModel):
    precision: float = PRECISION
    recall: float = RECALL
    """The right action is held to it too, or a desk that never wrote would pass."""


class Share(LineModel):
    """A weighted share with its 95% interval. `hits` and `of` count cases, without weights."""

    value: float
    low: float
    high: float
    hits: int
    of: int

    def __str__(self) -> str:
        return f"{percent(self.value)} ({self.low:.0%} to {self.high:.0%})"


class Marked(LineModel):
    """What a case was held to, and what the desk did with it."""

    weight: float = 1.0
    made_up: bool = False
    graded: bool = False
    right_intent: str | None = None
    """None if the case is not counted."""
    right_action: Action | None = None
    intent: str
    action: Action

    @property
    def is_wrong(self) -> bool:
        is_misread = self.intent != self.right_intent
        is_misdone = self.right_action not in (None, self.action)
        return self.right_intent is not None and (is_misread or is_misdone)


class Score(LineModel):
    intent: str
    cases: int
    graded: int
    made_up: int
    precision: Share | None
    recall: Share | None
    right_action: Share | None
    verdict: GateVerdict
    shortfalls: tuple[str, ...] = ()


def percent(value: float) -> str:
    """Rounded down, so that a figure just under a bar never reads as the bar."""
    return f"{math.floor(value * 1000 + 1e-6) / 10:g}%"


def share(trials: Sequence[tuple[bool, float]]) -> Share | None:
    """Wilson's interval on Kish's effective number, which uneven weights make smaller."""
    if not trials:
        return None
    total = math.fsum(weight for _, weight in trials)
    value = math.fsum(weight for is_hit, weight in trials if is_hit) / total
    n = 1 / math.fsum((weight / total) ** 2 for _, weight in trials)
    middle = (value + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
    reach = _Z * math.sqrt(value * (1 - value) / n + _Z**2 / (4 * n**2)) / (1 + _Z**2 / n)
    hits = sum(is_hit for is_hit, _ in trials)
    low, high = max(0.0, middle - reach), min(1.0, middle + reach)
    return Share(value=value, low=low, high=high, hits=hits, of=len(trials))


def scores(marked: Iterable[Marked], bars: Bars) -> list[Score]:
    """For each intent that a counted case has or was given, the commonest first."""
    counted = [one for one in marked if one.right_intent is not None]
    sizes = Counter(one.right_intent for one in counted)
    intents = {one.intent for one in counted} | {intent for intent in sizes if intent}
    ordered = sorted(intents, key=lambda intent: (-sizes[intent], intent))
    return [_score(intent, counted, bars) for intent in ordered]


def confusion(marked: Iterable[Marked]) -> dict[str, dict[str, int]]:
    """Numbers of cases, by their label and then by what they were read as."""
    matrix: dict[str, Counter[str]] = {}
    for one in marked:
        if one.right_intent is not None:
            matrix.setdefault(one.right_intent, Counter())[one.intent] += 1
    return {intent: dict(row) for intent, row in matrix.items()}


def _score(intent: str, counted: Sequence[Marked], bars: Bars) -> Score:
    own = [one for one in counted if one.right_intent == intent]
    given = [one for one in counted if one.intent == intent]
    precision = share([(one.right_intent == intent, one.weight) for one in given])
    recall = share([(one.intent == intent, one.weight) for one in own])
    right_action = share([(o.action == o.right_action, o.weight) for o in own if o.right_action])
    shortfalls = tuple(
        f"{name} {percent(found.value)} is under {percent(bar)}"
        for name, found, bar in (
            ("precision", precision, bars.precision),
            ("recall", recall, bars.recall),
            ("right action", right_action, bars.recall),
        )
        if found is not None and found.value < bar - 1e-9 and len(own) >= ENOUGH
    )
    verdict = GateVerdict.FAIL if shortfalls else GateVerdict.PASS
    if not shortfalls and (right_action is None or right_action.of < ENOUGH):
        verdict = GateVerdict.NOT_ENOUGH
    return Score(
        intent=intent,
        cases=len(own),
        graded=sum(one.graded for one in own),
        made_up=sum(one.made_up for one in own),
        precision=precision,
        recall=recall,
        right_action=right_action,
        verdict=verdict,
        shortfalls=shortfalls,
    )
