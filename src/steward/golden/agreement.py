"""How far a blind second judging agrees with the labels that a gate counts."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from steward.golden.cases import Case
from steward.golden.labels import Action, Label, LabelSource, Round, Truth
from steward.golden.scoring import Share, share
from steward.golden.sets import GoldenSet

_SUBSAMPLE = 0.1
_FEWEST = 30


@dataclass(frozen=True, slots=True)
class Agreement:
    judge: str
    overall: Share
    """On the intent and the action together."""
    on_replying: Share | None
    """On whether the sender gets a reply."""


def left_to_judge_blind(golden: GoldenSet, source: LabelSource, by: str = "") -> list[Case]:
    """Of a tenth of the counted cases, chosen by lot, those that this labeller has yet to judge."""
    truths, labels = golden.truths(), golden.labels()
    counted = [case for case in golden.cases() if truths[case.id].counts]
    counted.sort(key=lambda case: hashlib.sha256(f"blind {case.id}".encode()).digest())
    return [
        case
        for case in counted[: max(_FEWEST, round(len(counted) * _SUBSAMPLE))]
        if (source, by, Round.BLIND) not in {(o.source, o.by, o.round) for o in labels[case.id]}
    ]


def agreements(golden: GoldenSet) -> Iterator[Agreement]:
    """One for each labeller who has judged blind. Every case counts once, whatever its weight."""
    truths = golden.truths()
    pairs: dict[str, dict[str, tuple[Label, Truth]]] = defaultdict(dict)
    for case, labels in golden.labels().items():
        for label in labels:
            if label.round is Round.BLIND and case in truths and truths[case].counts:
                pairs[label.by or label.source][case] = (label, truths[case])
    for judge, judged in sorted(pairs.items()):
        alike = [
            (one.intent == truth.intent and truth.action in (None, one.action), 1.0)
            for one, truth in judged.values()
        ]
        replying = [
            ((one.action is Action.REPLY) == (truth.action is Action.REPLY), 1.0)
            for one, truth in judged.values()
            if truth.action and one.action
        ]
        if overall := share(alike):
            yield Agreement(judge, overall, share(replying))
