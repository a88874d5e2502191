"""The model that needs no key and no GPU. Nothing heavy is loaded until it is asked something."""

import hashlib
import logging
import threading
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from steward.models.base import DEFAULT_MODEL, BaseFiles, NoModel, find_base
from steward.models.labels import Labelled, Labels, Mark

if TYPE_CHECKING:
    from steward.models.checking import Checker
    from steward.models.embedding import Embedder
    from steward.models.encoder import Encoder
    from steward.models.matching import Matcher

log = logging.getLogger(__name__)

WEIGHTS = Path(__file__).parent / "reader.npz"
MATCHER = WEIGHTS.with_name("matcher.onnx")
POINTS = WEIGHTS.with_name("points.npz")
WEIGHING = WEIGHTS.with_name("weighing.json")
CHECKER = WEIGHTS.with_name("checker.npz")
LOOK_AGAIN_SECONDS = 600


class LocalModel:
    """`base` is a name on the Hugging Face hub, a folder, or "" or "none" to do without."""

    def __init__(self, base: str = DEFAULT_MODEL, weights: Path = WEIGHTS) -> None:
        self._base, self._weights = base.strip(), weights
        self._lock = threading.Lock()
        self._files: BaseFiles | None = None
        self._caution: str | None = None
        self._next_look = float("-inf")

    @property
    def is_off(self) -> bool:
        """Whether the model is left out on purpose."""
        return self._base.lower() in ("", "none")

    @property
    def caution(self) -> str | None:
        """Why the model is not in use, or None if it is. Asking loads it."""
        self._found()
        return self._caution

    @property
    def edition(self) -> str:
        """Changes with the weights or the base model's name. Asking loads no model."""
        files = (self._weights, MATCHER, POINTS, WEIGHING, CHECKER)
        trained = b"".join(file.read_bytes() for file in files)
        return hashlib.sha256(self._base.encode() + trained).hexdigest()[:20]

    def label(
        self, labels: Labels, context: str, text: str, marks: Sequence[Mark] = ()
    ) -> Labelled | None:
        if (files := self._found()) is None:
            return None
        if labels.checks:
            return Labelled((), _checker(self._weights, files).chances(text, labels.checks))
        return _encoder(self._weights, files).label(labels, context, text, marks)

    def likeness(self, text: str, others: Sequence[str]) -> list[float] | None:
        if (files := self._found()) is None:
            return None
        embed = _embedder(self._weights, files).embed
        meaning = embed(text)
        return [float(meaning @ embed(other)) for other in others]

    def fit(self, question: str, policies: Sequence[tuple[str, str]]) -> list[float] | None:
        files = self._found()
        return _matcher(self._weights, files).fit(question, policies) if files else None

    def points(self, question: str) -> dict[str, float] | None:
        files = self._found()
        return _matcher(self._weights, files).points(question) if files else None

    def _found(self) -> BaseFiles | None:
        with self._lock:
            if self._files is None and time.monotonic() >= self._next_look:
                try:
                    self._files, self._caution = self._load(), None
                except NoModel as why:
                    caution = f"Only exact forms are read, without the language model: {why}."
                    if self._caution is None:
                        log.warning("%s", caution)
                    self._caution = caution
                    self._next_look = time.monotonic() + LOOK_AGAIN_SECONDS
            return self._files

    def _load(self) -> BaseFiles:
        if self.is_off:
            raise NoModel("it is turned off")
        files = find_base(self._base)
        _encoder(self._weights, files)
        return files


@cache
def _encoder(weights: Path, files: BaseFiles) -> "Encoder":
    """One for the process, however many homes it opens."""
    from steward.models.encoder import Encoder

    return Encoder(weights, files)


@cache
def _embedder(weights: Path, files: BaseFiles) -> "Embedder":
    from steward.models.embedding import Embedder

    return Embedder(files, _encoder(weights, files).vocabulary)


@cache
def _matcher(weights: Path, files: BaseFiles) -> "Matcher":
    from steward.models.matching import Matcher

    return Matcher(MATCHER, POINTS, WEIGHING, _embedder(weights, files))


@cache
def _checker(weights: Path, files: BaseFiles) -> "Checker":
    from steward.models.checking import Checker

    return Checker(CHECKER, _embedder(weights, files))
