"""Runs the trained matcher, which says whether a policy answers a question."""

from pathlib import Path

import numpy as np

from steward.models.embedding import Embedder
from steward.models.encoder import open_session


class Matcher:
    """Threads may share it."""

    def __init__(self, network: Path, embedder: Embedder) -> None:
        self._session, self._states = open_session(network), embedder.states

    def fit(self, question: str, policy: str) -> float:
        inputs = {"question": self._states(question)[None], "policy": self._states(policy)[None]}
        return float(1 / (1 + np.exp(-self._session.run(None, inputs)[0][0])))
