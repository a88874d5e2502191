"""The arithmetic of training, in numpy alone. Every random choice is seeded.

`wanted` has a row for each text, with a one for its class, and `worth` is how much each counts.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from steward.judge.embedding import Encoded, Floats
from steward.judge.weights import Grams, Hashes, Meaning, Sparse, softmax, weighted

Indexes = NDArray[np.intp]
Batch = tuple[Indexes | slice, Floats]
"""The columns that some rows use, and those rows."""

BATCH = 48
CUES = 256


def fit_grams(texts: Sequence[list[Hashes]], wanted: Floats, worth: Floats) -> Grams:
    """An n-gram counts only if three texts have it."""
    seen = np.concatenate([group for groups in texts for group in groups])
    grams, counts = np.unique(seen, return_counts=True)
    vocabulary = grams[counts > 2]
    rarity = (1 + np.log(len(texts) / counts[counts > 2])).astype(np.float32)
    rows = [weighted(groups, vocabulary, rarity) for groups in texts]
    return Grams(vocabulary, rarity, _fit_sparse(rows, len(vocabulary), wanted, worth))


def _fit_sparse(rows: Sequence[Sparse], width: int, wanted: Floats, worth: Floats) -> Floats:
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

    return _regression(batch, width, wanted, worth, passes=6)


def fit_dense(rows: Floats, wanted: Floats, worth: Floats) -> Floats:
    def batch(chosen: Indexes) -> Batch:
        return slice(None), rows[chosen]

    return _regression(batch, rows.shape[1], wanted, worth, passes=20)


def _regression(
    batch: Callable[[Indexes], Batch],
    width: int,
    wanted: Floats,
    worth: Floats,
    passes: int,
) -> Floats:
    """Multinomial logistic regression by AdaGrad."""
    weights = np.zeros((width, wanted.shape[1]), np.float32)
    squares = np.full_like(weights, 0.1)
    for chosen in _batches(len(wanted), passes):
        columns, block = batch(chosen)
        errors = softmax(block @ weights[columns]) - wanted[chosen]
        slope = block.T @ (errors * worth[chosen, None])
        squares[columns] += slope**2
        weights[columns] -= 0.5 * slope / np.sqrt(squares[columns])
    return weights


def fit_meaning(texts: Sequence[Encoded], wanted: Floats, worth: Floats, passes: int) -> Meaning:
    by_topic = fit_dense(np.array([text.embedding for text in texts]), wanted, worth)
    return Meaning(by_topic, *_fit_cues([text.tokens for text in texts], wanted, worth, passes))


def joined(models: Sequence[Meaning]) -> Meaning:
    """One model that gives their average, which is steadier than one trained on everything."""
    return Meaning(
        np.mean([model.by_topic for model in models], axis=0),
        np.hstack([model.cues for model in models]),
        np.concatenate([model.by_cue / len(models) for model in models]),
    )


def _fit_cues(
    texts: Sequence[NDArray[np.float16]], wanted: Floats, worth: Floats, passes: int
) -> tuple[Floats, Floats]:
    """A layer over each token, its maximum over the text, and a regression on that, by AdamW."""
    chance = np.random.default_rng(0)
    sample = np.concatenate(texts[:: len(texts) // 500 + 1]).astype(np.float32)
    centre, scale = sample.mean(axis=0), 0.5 / (sample.std(axis=0) + 0.1)
    cues = chance.normal(0, 0.05, (len(centre), CUES)).astype(np.float32)
    by_cue = np.zeros((CUES, wanted.shape[1]), np.float32)
    moments = [(np.zeros_like(each), np.zeros_like(each)) for each in (cues, by_cue)]

    def kept(share: float, *shape: int) -> Floats:
        return np.where(chance.random(shape) < share, 1 / share, 0).astype(np.float32)

    batches = _batches(len(wanted), passes)
    for step, chosen in enumerate(batches, start=1):
        lengths = [len(texts[n]) for n in chosen]
        tokens = np.concatenate([texts[n] for n in chosen], dtype=np.float32)
        tokens -= centre
        tokens *= scale * kept(0.8, len(centre))
        signs = tokens @ cues
        signs[chance.random(len(signs)) < 0.1] = 0
        strongest = np.array(
            [each.max(axis=0) for each in np.split(signs, np.cumsum(lengths)[:-1])]
        )
        gate = kept(0.7, *strongest.shape) * (strongest > 0)
        errors = (softmax((strongest * gate) @ by_cue) - wanted[chosen]) * worth[chosen, None]
        blame = np.repeat(errors @ by_cue.T * gate, lengths, axis=0)
        blame *= signs == np.repeat(strongest, lengths, axis=0)
        slopes = (tokens.T @ blame, (strongest * gate).T @ errors)
        pace = 0.005 * min(step / 30, 1 - step / len(batches))
        for weights, slope, (mean, square) in zip((cues, by_cue), slopes, moments, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            weights -= pace * (mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-6) + 0.25 * weights)
    cues *= scale[:, None]
    return np.vstack([cues, -centre @ cues]), by_cue


def _batches(count: int, passes: int) -> list[Indexes]:
    chance = np.random.default_rng(0)
    orders = [chance.permutation(count) for _ in range(passes)]
    return [batch for order in orders for batch in np.array_split(order, count // BATCH + 1)]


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
