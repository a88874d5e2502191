"""What training produces, and how it turns a text into a probability for each intent."""

import zlib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from steward.core.errors import BadInput
from steward.judge.embedding import Encoded, Floats
from steward.judge.signs import signs
from steward.judge.text import grams
from steward.judge.verdicts import Intent, Role

FORMAT = 6
"""Raise it when features change, so that older weights are refused instead of misread."""
INTENTS = tuple(Intent)
ROLES = tuple(Role)
PROBE = "Is the two bedroom flat still available?"
HALVED = (
    *("grams.rarity", "grams.by_gram", "meaning.cues"),
    *("danger_grams.rarity", "danger_grams.by_gram", "danger.cues"),
)
"""Stored at half precision, to keep the package small."""

Hashes = NDArray[np.uint32]
Sparse = tuple[NDArray[np.intp], Floats]


def hashed(text: str) -> list[Hashes]:
    return [
        np.unique(np.array([zlib.crc32(gram.encode()) for gram in group], dtype=np.uint32))
        for group in grams(text)
    ]


def weighted(groups: list[Hashes], vocabulary: Hashes, rarity: Floats) -> Sparse:
    """TF-IDF. Unknown n-grams count toward the length, so a foreign text gives weak evidence."""
    columns, values = [], []
    for group in groups:
        at = np.searchsorted(vocabulary, group).clip(max=len(vocabulary) - 1)
        is_known = vocabulary[at] == group
        weight = np.where(is_known, rarity[at], rarity.max())
        columns.append(at[is_known])
        values.append(weight[is_known] / (np.linalg.norm(weight) or 1))
    return np.concatenate(columns), np.concatenate(values).astype(np.float32)


def flagged(text: str) -> Floats:
    flags = np.array(signs(text), dtype=np.float32)
    return flags / np.linalg.norm(flags)


def softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


class Meaning(NamedTuple):
    """A model on top of the embedding model. Its arrays are empty if trained without that."""

    by_topic: Floats
    cues: Floats
    """A column for each thing that a token may signal. The last row is their offsets."""
    by_cue: Floats

    def of(self, text: Encoded) -> tuple[Floats, Floats]:
        """What the topic says, and what the strongest sign of each cue says."""
        strongest = (text.tokens.astype(np.float32) @ self.cues[:-1]).max(axis=0) + self.cues[-1]
        return text.embedding @ self.by_topic, strongest.clip(min=0) @ self.by_cue


class Grams(NamedTuple):
    """A regression on n-grams."""

    vocabulary: Hashes
    rarity: Floats
    by_gram: Floats

    def of(self, text: str) -> Floats:
        columns, values = weighted(hashed(text), self.vocabulary, self.rarity)
        return values @ self.by_gram[columns]


PARTS: dict[str, type[Meaning | Grams]] = {
    "grams": Grams,
    "meaning": Meaning,
    "danger_grams": Grams,
    "danger": Meaning,
}


@dataclass(frozen=True)
class Weights:
    grams: Grams
    by_sign: Floats
    meaning: Meaning
    danger_grams: Grams
    danger: Meaning
    """The two classes of both are no danger and danger."""
    danger_bar: Floats
    by_role: Floats
    """The log of each role's share of an intent's mail."""
    blends: Floats
    """The trust in n-grams, signs, topic and cues: a row without the model, a row with it."""
    bars: Floats
    """The same two rows of `Bars`."""
    probe: Floats
    """The embedding of `PROBE`, by which the model that was trained with is recognised."""
    source: str
    """A hash of the examples."""

    def wording(self, text: str) -> tuple[Floats, Floats]:
        """What the n-grams say, and what the families of words say."""
        return self.grams.of(text), flagged(text) @ self.by_sign

    def chances(self, role: Role, *evidence: Floats) -> Floats:
        """From the wording, or from the wording and the meaning."""
        trust = self.blends[int(len(evidence) > 2), : len(evidence)]
        return softmax(trust @ np.array(evidence) + self.by_role[ROLES.index(role)])

    def save(self, path: Path) -> None:
        """Replaces the file whole, so that a running service never reads half of it."""
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        for name in PARTS:
            arrays |= {f"{name}.{part}": each for part, each in arrays.pop(name)._asdict().items()}
        for name in HALVED:
            arrays[name] = arrays[name].astype(np.float16)
        draft = path.with_name(f"{path.name}.new")
        with draft.open("wb") as file:
            np.savez_compressed(file, format=FORMAT, **arrays)
        draft.replace(path)

    @classmethod
    def load(cls, path: Path) -> "Weights":
        try:
            with path.open("rb") as file, np.load(file) as stored:
                if stored["format"] != FORMAT:
                    raise ValueError("they are from another version of Steward")
                arrays = {name: stored[name] for name in stored.files if name != "format"}
        except (
            OSError,
            ValueError,
            KeyError,
            TypeError,
            EOFError,
            BadZipFile,
            zlib.error,
        ) as error:
            raise BadInput(
                f"The classifier's weights in {path} cannot be read: {error}. Train them again."
            ) from error
        for name in HALVED:
            arrays[name] = arrays[name].astype(np.float32)
        for name, kind in PARTS.items():
            arrays[name] = kind._make(arrays.pop(f"{name}.{part}") for part in kind._fields)
        arrays["source"] = str(arrays["source"])
        return cls(**arrays)
