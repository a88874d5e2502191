"""Says whether a policy answers a question, by weighing two trained judges together.

The point heads know what people ask a landlord, in any wording. The matcher compares the two texts
piece by piece, so it also serves a policy on a subject that no point covers.
"""

import json
from collections.abc import Sequence
from functools import lru_cache
from math import exp, log
from pathlib import Path

import numpy as np

from steward.models.decoding import Floats
from steward.models.embedding import Embedder
from steward.models.encoder import open_session
from steward.models.points import PointHeads

MOST_COMPARED = 4
"""Only the policies that lead by points or by nearness go to the matcher, so many cost little."""
_SUREST_POINTS, _SUREST_MATCH = 0.01, 6
"""Neither judge is trusted beyond these, so that the other can still object."""


class Matcher:
    """A policy is its question and its answer. Threads may share it."""

    def __init__(self, network: Path, points: Path, weighing: Path, embedder: Embedder) -> None:
        self._session, self._heads = open_session(network), PointHeads(points)
        self._weights: dict[str, float] = json.loads(weighing.read_text(encoding="utf-8"))
        self._embed, self._states = embedder.embed, embedder.states
        self._asked = lru_cache(maxsize=256)(lambda text: self._heads.asked(self._states(text)))
        self._read = lru_cache(maxsize=4096)(self._read_policy)

    def points(self, question: str) -> dict[str, float]:
        return dict(zip(self._heads.names, self._asked(question).tolist(), strict=True))

    def fit(self, question: str, policies: Sequence[tuple[str, str]]) -> list[float]:
        chances = [0.0] * len(policies)
        for at in self.likeliest(question, policies):
            evidence = self.evidence(question, policies[at])
            odds = sum(self._weights[name] * value for name, value in evidence.items())
            chances[at] = 1 / (1 + exp(-odds))
        return chances

    def likeliest(self, question: str, policies: Sequence[tuple[str, str]]) -> set[int]:
        """The places of those that are worth comparing with the question."""
        asked, meaning = self._asked(question), self._embed(question)
        read = (self._read(" ".join(policy)) for policy in policies)
        scores = np.array([(asked @ answered, meaning @ own) for answered, own in read])
        return set(np.argsort(-scores, axis=0, kind="stable")[:MOST_COMPARED].ravel().tolist())

    def evidence(self, question: str, policy: tuple[str, str]) -> dict[str, float]:
        """What is weighed. Training finds the weights."""
        whole, meaning = " ".join(policy), self._embed(question)
        answered, own = self._read(whole)
        named = answered * self._heads.is_named
        asked, heading = self._asked(question), self._asked(policy[0])
        # A policy also answers the point that its own question asks.
        covered = np.maximum(named, heading * self._heads.is_named)
        shared = float(np.clip(asked @ covered, _SUREST_POINTS, 1 - _SUREST_POINTS))
        inputs = {"question": self._states(question)[None], "policy": self._states(whole)[None]}
        match = float(self._session.run(None, inputs)[0][0].clip(-_SUREST_MATCH, _SUREST_MATCH))
        # The points say little of a policy whose own question is on none that it answers.
        unlisted = 1 - float(heading @ named)
        points = log(shared / (1 - shared))
        likeness = float(meaning @ self._embed(policy[0]))
        return {
            "always": 1.0,
            "points": points,
            "match": match,
            "near_the_policy": float(meaning @ own),
            "near_its_question": likeness,
            "same_topic": float(asked @ self._heads.same_topic @ heading),
            "same_point": float(np.sqrt(asked) @ np.sqrt(heading)),
            "unlisted": unlisted,
            "points_if_unlisted": points * unlisted,
            "near_if_unlisted": likeness * unlisted,
            "match_if_unlisted": match * unlisted,
        }

    def _read_policy(self, whole: str) -> tuple[Floats, Floats]:
        return self._heads.answered(self._states(whole)), self._embed(whole)
