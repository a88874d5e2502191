"""Runs the trained checker, which judges a whole mail from the pretrained model's vectors.

Training the reader cost it much of what the pretrained model knew of words that its text lacks.
The checker keeps that knowledge, so the two err on different mails.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from steward.models.decoding import Floats
from steward.models.embedding import Embedder
from steward.models.heads import check_name


class Checker:
    """Threads may share it."""

    def __init__(self, weights: Path, embedder: Embedder) -> None:
        with np.load(weights) as stored:
            self._stored = {name: stored[name].astype(np.float32) for name in stored.files}
        self._embedder = embedder

    def chances(self, text: str, checks: Mapping[str, Sequence[str]]) -> dict[str, float]:
        states = self._embedder.all_states(text)
        found: dict[str, float] = {}
        for check, choices in checks.items():
            hidden = np.maximum(self._layer(f"{check}.narrow", states), 0)
            gist = np.broadcast_to(self._pooled(f"{check}.gist", hidden), hidden.shape)
            hidden += np.maximum(self._layer(f"{check}.mix", np.hstack([hidden, gist])), 0)
            views = self._pooled(f"{check}.weigh", hidden).ravel()
            chances = softmax(self._layer(f"{check}.judge", views)).tolist()
            found |= {check_name(check, one): c for one, c in zip(choices, chances, strict=True)}
        return found

    def _pooled(self, name: str, hidden: Floats) -> Floats:
        """A weighted mean of the pieces, for each way in which that layer weighs them."""
        return softmax(self._layer(name, hidden)).T @ hidden

    def _layer(self, name: str, values: Floats) -> Floats:
        sums: Floats = values @ self._stored[f"{name}.weight"].T + self._stored[f"{name}.bias"]
        return sums


def softmax(logits: Floats) -> Floats:
    odds: Floats = np.exp(logits - logits.max(axis=0))
    odds /= odds.sum(axis=0)
    return odds
