"""The pretrained model as it came, which tells how near two texts are in meaning."""

from functools import lru_cache

import numpy as np

from steward.models.base import BaseFiles
from steward.models.decoding import Floats
from steward.models.encoder import open_session
from steward.models.pieces import Vocabulary

MOST_PIECES = 128
_MOST_IN_A_PART = 254


class Embedder:
    """Threads may share it."""

    def __init__(self, base: BaseFiles, vocabulary: Vocabulary) -> None:
        self._session, self._vocabulary = open_session(base.network), vocabulary
        self.embed = lru_cache(maxsize=4096)(self._embed)
        """A vector of length one. The product of two is near 1 for texts that mean the same."""
        self.states = lru_cache(maxsize=64)(self._states)
        """A vector for each piece of a text."""

    def _embed(self, text: str) -> Floats:
        mean: Floats = self.states(text).mean(axis=0)
        return mean / np.linalg.norm(mean)

    def all_states(self, text: str) -> Floats:
        """A vector for each piece of a text of any length, which is read in equal parts."""
        start, *ids, end = self._vocabulary.ids(text)
        parts = np.array_split(ids, len(ids) // _MOST_IN_A_PART + 1)
        return np.concatenate([self._run([start, *part, end]) for part in parts])

    def _states(self, text: str) -> Floats:
        *start, end = self._vocabulary.ids(text[: MOST_PIECES * 8])
        return self._run([*start[: MOST_PIECES - 1], end])

    def _run(self, pieces: list[int]) -> Floats:
        # Never in batches: the model quantises a batch as a whole, so neighbours change a result.
        ids = np.array([pieces], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        states: Floats = self._session.run(["last_hidden_state"], inputs)[0][0]
        return states
