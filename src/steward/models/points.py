"""Runs the two trained heads that tell which point a question asks, and which a policy answers.

A point is a topic and one thing that can be asked of it, as in `gym.hours`. Each topic has a point
`other` for the rest, which is where most near misses belong.
"""

from pathlib import Path

import numpy as np

from steward.models.checking import softmax
from steward.models.decoding import Floats

OTHER = ".other"


class PointHeads:
    """Both heads read the pretrained model's vectors for a text's pieces. Threads may share it."""

    def __init__(self, weights: Path) -> None:
        with np.load(weights) as stored:
            self._stored = {name: stored[name] for name in stored.files}
        self.names: list[str] = self._stored.pop("names").tolist()
        self.is_named = np.array([not name.endswith(OTHER) for name in self.names])
        topics = np.array([name.partition(".")[0] for name in self.names])
        self.same_topic = topics[:, None] == topics

    def asked(self, states: Floats) -> Floats:
        """The chance of each point. They add up to one."""
        hidden = np.maximum(self._layer("asked.narrow", states), 0)
        for_gist, for_hidden = map(softmax, self._layer("asked.weigh", hidden).T)
        by_gist = self._layer("asked.by_gist", _unit(for_gist @ states))
        return softmax(by_gist + self._layer("asked.by_pieces", for_hidden @ hidden))

    def answered(self, states: Floats) -> Floats:
        """For each point, the chance that some part of the policy answers it."""
        hidden = np.maximum(self._layer("answered.narrow", states), 0)
        logits = self._layer("answered.by_pieces", hidden).max(axis=0)
        logits += self._layer("answered.by_gist", _unit(states.sum(axis=0)))
        chances: Floats = (1 + np.tanh(logits / 2)) / 2
        return chances

    def _layer(self, name: str, values: Floats) -> Floats:
        """The weights are stored as bytes, with a scale for each row."""
        weight, scale, bias = (self._stored[f"{name}.{one}"] for one in ("weight", "scale", "bias"))
        sums: Floats = values @ weight.T.astype(np.float32) * scale + bias
        return sums


def _unit(vector: Floats) -> Floats:
    unit: Floats = vector / np.linalg.norm(vector)
    return unit
