"""The arithmetic of training, in numpy alone. Every random choice is seeded."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from steward.judge.embedding import Floats
from steward.judge.weights import INTENTS, Sparse, softmax

Indexes = NDArray[np.intp]
Batch = tuple[Indexes | slice, Floats]
"""The columns that some rows use, and those rows."""

BATCH = 32


def fit_sparse(rows: Sequence[Sparse], width: int, labels: Indexes, worth: Floats) -> Floats:
    chance = np.random.default_rng(0)

    def batch(chosen: Indexes) -> Batch:
        used = np.concatenate([rows[n][0] for n in chosen])
        values = np.concatenate([rows[n][1] for n in chosen])
        columns, at = np.unique(used, return_inverse=True)
        block = np.zeros((len(chosen), len(columns)), np.float32)
        row = np.repeat(np.arange(len(chosen)), [len(rows[n][0]) for n in chosen])
        # Dropping n-grams at random keeps the model from leaning on any one of them.
        block[row, at] = values * (chance.random(len(values)) > 0.3) / 0.7
        return columns, block

    return _regression(batch, width, labels, worth, passes=6, pace=0.5)


def fit_dense(rows: Floats, labels: Indexes, worth: Floats) -> Floats:
    def batch(chosen: Indexes) -> Batch:
        return slice(None), rows[chosen]

    return _regression(batch, rows.shape[1], labels, worth, passes=20, pace=0.5)


def _regression(
    batch: Callable[[Indexes], Batch],
    width: int,
    labels: Indexes,
    worth: Floats,
    passes: int,
    pace: float,
) -> Floats:
    """Multinomial logistic regression by AdaGrad."""
    chance = np.random.default_rng(0)
    weights = np.zeros((width, len(INTENTS)), np.float32)
    squares = np.full_like(weights, 0.1)
    wanted = np.eye(len(INTENTS), dtype=np.float32)[labels]
    for _ in range(passes):
        for chosen in np.array_split(chance.permutation(len(labels)), len(labels) // BATCH + 1):
            columns, block = batch(chosen)
            errors = softmax(block @ weights[columns]) - wanted[chosen]
            slope = block.T @ (errors * worth[chosen, None])
            squares[columns] += slope**2
            weights[columns] -= pace * slope / np.sqrt(squares[columns])
    return weights


def centres(points: Floats, count: int) -> Floats:
    """K-means on the unit sphere."""
    found = points[np.random.default_rng(0).permutation(len(points))[:count]]
    for _ in range(5):
        np.add.at(found, (points @ found.T).argmax(axis=1), points)
        found /= np.linalg.norm(found, axis=1, keepdims=True)
    return found


def calibrate(evidence: Floats, prior: Floats, labels: Indexes) -> Floats:
    """The multiple of each model's held-out logits that gives the most truthful probabilities."""
    trust = np.full(evidence.shape[1], 0.5, np.float32)
    right = evidence[np.arange(len(labels)), :, labels]
    for _ in range(50):
        chances = softmax(trust @ evidence + prior)
        expected = np.einsum("nmk,nk->nm", evidence, chances)
        spread = np.einsum("nmk,nlk,nk->ml", evidence, evidence, chances) - expected.T @ expected
        slope = (right - expected).sum(axis=0) - trust
        trust += 0.5 * np.linalg.solve(spread + np.eye(len(trust)), slope).clip(-0.5, 0.5)
    return trust
