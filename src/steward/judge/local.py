"""The judge that needs no key and no GPU. Nothing heavy is loaded until it is asked something."""

import hashlib
import logging
import threading
import time
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from steward.judge.verdicts import Intent, Judge, Judgement, Role
from steward.models.local import LocalModel

if TYPE_CHECKING:
    from steward.judge.embedding import Embedder
    from steward.judge.weights import Weights

log = logging.getLogger(__name__)

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
SHIPPED_WEIGHTS = Path(__file__).parent / "weights.npz"
LOOK_AGAIN_SECONDS = 600
SURELY_JUNK = 0.98
"""Spam is full of alarm, and must page nobody."""


class LocalJudge(Judge):
    """`model` is a name on the Hugging Face hub, a folder, or "" or "none" to do without."""

    def __init__(self, model: str = DEFAULT_MODEL, weights: Path = SHIPPED_WEIGHTS) -> None:
        self._model = model.strip()
        self._reader = LocalModel(model)
        self._path = weights
        self._lock = threading.Lock()
        self._weights: Weights | None = None
        self._embedder: Embedder | None = None
        self._caution: str | None = None
        self._next_look = float("-inf")

    @property
    def model(self) -> LocalModel:
        return self._reader

    @property
    def is_off(self) -> bool:
        """Whether the embedding model is left out on purpose."""
        return self._model.lower() in ("", "none")

    @property
    def caution(self) -> str | None:
        """Why the embedding model is not in use, or None if it is. Asking loads it."""
        self._loaded()
        return self._caution

    @property
    def edition(self) -> str:
        """Changes with the weights, the code or the model's name. Asking loads nothing."""
        digest = hashlib.sha256(self._model.encode())
        for file in (self._path, *sorted(Path(__file__).parent.glob("*.py"))):
            digest.update(file.read_bytes())
        return digest.hexdigest()[:20]

    @property
    def embedder(self) -> "Embedder | None":
        return self._loaded()[1]

    def with_weights(self, weights: Path) -> "LocalJudge":
        return LocalJudge(self._model, weights)

    def intent(self, subject: str, text: str, role: Role) -> Judgement:
        from steward.judge.classifier import Bars, classify, may_bury, scorer
        from steward.judge.danger import danger_odds, passages

        weights, embedder = self._loaded()
        bars = Bars(*weights.bars[1 if embedder else 0].tolist())
        encode = cache(embedder.encode) if embedder else None
        judgement = classify(subject, text, role, scorer(weights, encode), bars)
        if encode is None:
            reason = f"{judgement.reason} Judged more cautiously, without the embedding model."
            return replace(judgement, reason=reason)
        if judgement.scores[Intent.JUNK] >= SURELY_JUNK:
            return judgement
        is_personal = role is Role.VENDOR or may_bury(judgement.scores, role)
        read = passages(subject, text, is_personal=is_personal)
        odds = danger_odds(read, weights.danger_grams, weights.danger, encode)
        return replace(judgement, may_be_danger=odds > float(weights.danger_bar))

    def _loaded(self) -> "tuple[Weights, Embedder | None]":
        from steward.judge.embedding import NoModel
        from steward.judge.weights import Weights

        with self._lock:
            if self._weights is None:
                self._weights = Weights.load(self._path)
            if self._embedder is None and time.monotonic() >= self._next_look:
                try:
                    self._embedder, self._caution = self._open(self._weights), None
                except NoModel as why:
                    caution = f"Mail is judged more cautiously, without the embedding model: {why}."
                    if self._caution is None:
                        log.warning("%s", caution)
                    self._caution = caution
                    self._next_look = time.monotonic() + LOOK_AGAIN_SECONDS
            return self._weights, self._embedder

    def _open(self, weights: "Weights") -> "Embedder":
        from steward.judge.embedding import Embedder, NoModel
        from steward.judge.weights import PROBE

        if self.is_off:
            raise NoModel("it is turned off")
        if not weights.probe.size:
            raise NoModel(f"{self._path} was trained without it")
        embedder = Embedder(self._model)
        probe = embedder.embed(PROBE)
        if probe.shape != weights.probe.shape or probe @ weights.probe < 0.95:
            raise NoModel(f"{self._model} is not the model that the classifier was trained with")
        return embedder
