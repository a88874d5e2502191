"""Finds how much each judge counts, by logistic regression on the tuning sets."""

import json
import tomllib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from steward.language.glossary import in_english
from steward.models.matching import Matcher

_SETS = Path(__file__).parents[2] / "tests" / "property" / "questions"
_STEPS, _DECAY = 12, 0.1


def train(matcher: Matcher, file: Path) -> None:
    evidence, truths = zip(*_examples(matcher), strict=True)
    values = np.array([[*one.values()] for one in evidence])
    weights = np.zeros(values.shape[1])
    for _ in range(_STEPS):  # Newton's method.
        chances = 1 / (1 + np.exp(-values @ weights))
        slope = values.T @ (chances - truths) + _DECAY * weights
        curve = values.T * (chances * (1 - chances)) @ values + _DECAY * np.eye(len(weights))
        weights -= np.linalg.solve(curve, slope)
    named = dict(zip(evidence[0], weights.round(3).tolist(), strict=True))
    file.write_text(json.dumps(named, indent=2) + "\n", encoding="utf-8")


def _examples(matcher: Matcher) -> Iterator[tuple[dict[str, float], bool]]:
    """A rewording meets the likeliest policies of its file, and a near miss its own policy."""
    for path in sorted(_SETS.glob("tuning*.toml")):
        rows = tomllib.loads(path.read_text(encoding="utf-8"))["known"]
        policies = [(in_english(row["question"]), in_english(row["answer"])) for row in rows]
        for own, row in enumerate(rows):
            for text in map(in_english, row["answers"]):
                for at in sorted(matcher.likeliest(text, policies)):
                    yield matcher.evidence(text, policies[at]), at == own
            for text in map(in_english, row["does_not_answer"]):
                yield matcher.evidence(text, policies[own]), False
