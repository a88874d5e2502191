"""Runs the trained reader: our layers and heads, over the pretrained model's word vectors."""

import ctypes
import hashlib
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from steward.models.base import BaseFiles, NoModel, brief
from steward.models.decoding import Floats, decode
from steward.models.heads import mail_heads, output_name, temperature_name, word_heads
from steward.models.labels import Labelled, Labels, Mark
from steward.models.pieces import Vocabulary, Window, context_hint, mark_hint


class Encoder:
    """Threads may share it."""

    def __init__(self, weights: Path, base: BaseFiles) -> None:
        with np.load(weights) as stored:
            self._stored = {name: stored[name] for name in stored.files}
        with base.network.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != str(self._stored["base"]):
                raise NoModel(f"{base.network} is not the model that the reader was trained over")
        # The file is known to the byte, so its table is mapped, and only the rows in use are read.
        offset, *shape = self._stored["table"].tolist()
        self._table = np.memmap(base.network, np.uint8, "r", offset, tuple(shape))
        try:
            self.vocabulary = Vocabulary(base.vocabulary)
        except Exception as error:  # The library's errors have no narrower base class.
            raise NoModel(f"{base.vocabulary} could not be loaded ({brief(error)})") from error
        self._session = open_session(self._stored.pop("network").tobytes())
        self._hints = dict(zip(self._stored["hint_names"], self._stored["hints"], strict=True))
        names, temperatures = self._stored["temperature_names"], self._stored["temperatures"]
        self._temperatures = dict(zip(names, temperatures, strict=True))
        self._outputs = {name: at for at, name in enumerate(self._stored["output_names"])}

    def label(self, labels: Labels, context: str, text: str, marks: Sequence[Mark]) -> Labelled:
        windows = list(self.vocabulary.windows(labels, text, marks))
        if not windows:
            return Labelled(())
        states = [self._encode(window, labels, context) for window in windows]
        parts = [self._by_word(w, s, labels, context) for s, w in zip(states, windows, strict=True)]
        by_word = {head: np.concatenate([part[head] for part in parts]) for head in parts[0]}
        words = [word for window in windows for word in window.words]
        summaries = np.array([one.mean(axis=0) for one in states])
        by_window = self._chances(summaries, labels, mail_heads(labels))
        chances = {
            output_name(name, value): chance
            for name, rows in zip(labels.mail, by_window.values(), strict=True)
            for at in [rows[:, 0].argmin() if name in labels.anywhere else 0]
            for value, chance in zip(labels.mail[name], rows[at].tolist(), strict=True)
        }
        unit = (summaries[0] / np.linalg.norm(summaries[0])).tolist()
        return Labelled(decode(text, words, by_word, labels), chances, unit)

    def _by_word(
        self, window: Window, states: Floats, labels: Labels, context: str
    ) -> dict[str, Floats]:
        sums = self._chances(states[window.firsts], labels, word_heads(labels))
        counts = np.ones((len(window.words), 1), np.float32)
        for other in self.vocabulary.framings(window) if labels.is_read_thrice else ():
            own = self._encode(other, labels, context)[other.firsts]
            for head, chances in self._chances(own, labels, word_heads(labels)).items():
                sums[head][: len(own)] += chances
            counts[: len(own)] += 1
        return {head: chances / counts for head, chances in sums.items()}

    def _encode(self, window: Window, labels: Labels, context: str) -> Floats:
        scale, zero = self._stored["table_scale"]
        vectors = (self._table[window.ids].astype(np.float32) - zero) * scale
        vectors += self._hints.get(context_hint(labels, context), 0)
        for at, mark in window.hints:
            vectors[at] += self._hints.get(mark_hint(labels, mark), 0)
        states: Floats = self._session.run(None, {"vectors": np.asarray(vectors)[None]})[0][0]
        return states

    def _chances(
        self, states: Floats, labels: Labels, heads: dict[str, list[str]]
    ) -> dict[str, Floats]:
        """A choice that the weights were not trained with gets no chance at all."""
        logits = states @ self._stored["outputs"].T + self._stored["output_bias"]
        logits = np.pad(logits, ((0, 0), (0, 1)), constant_values=-30)
        chances = {}
        for head, choices in heads.items():
            own = logits[:, [self._outputs.get(output_name(head, one), -1) for one in choices]]
            own /= self._temperatures.get(temperature_name(labels, head), 1)
            odds = np.exp(own - own.max(axis=1, keepdims=True))
            chances[head] = odds / odds.sum(axis=1, keepdims=True)
        return chances


def open_session(network: bytes | Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # It would keep the memory of the longest mail for good.
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
    session.disable_fallback()
    session._model_bytes = None  # Its copy of the network served only that fallback.
    _give_memory_back()
    return session


def _give_memory_back() -> None:
    """Loading frees more than it keeps, and glibc holds on to that unless it is asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
