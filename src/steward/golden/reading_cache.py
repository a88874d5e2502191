"""Keeps what the model and the costliest rules read in each mail, for the next replay."""

import hashlib
import sqlite3
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

from pydantic import TypeAdapter

from steward.models.labels import Labelled, Labels, Mark, Model
from steward.runtime.home import HostedDesk

T = TypeVar("T")

_LABELLED: TypeAdapter[Labelled | None] = TypeAdapter(Labelled | None)
_LIKENESS: TypeAdapter[list[float] | None] = TypeAdapter(list[float] | None)
_POINTS: TypeAdapter[dict[str, float] | None] = TypeAdapter(dict[str, float] | None)
_STEPS = 100_000


def fingerprint_of(hosted: HostedDesk) -> str:
    """It changes with anything that could change a reading. Asking loads the model."""
    is_loaded = hosted.records.context.model.caution is None
    digest = hashlib.sha256(f"{hosted.records.edition} {is_loaded}".encode())
    for file in sorted(Path(__file__).parent.parent.rglob("*.py")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def prepare_cache(file: Path, fingerprint: str) -> bool:
    """Drops what another model read, and a file that is damaged. False if there can be none."""
    for _ in range(2):
        try:
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            file.touch(mode=0o600)
            kept = sqlite3.connect(file, isolation_level=None)
            try:
                kept.execute("PRAGMA journal_mode = WAL")
                kept.execute(
                    "CREATE TABLE IF NOT EXISTS readings (key BLOB PRIMARY KEY, model, reading)"
                )
                kept.execute("DELETE FROM readings WHERE model != ?", [fingerprint])
            finally:
                kept.close()
        except (OSError, sqlite3.OperationalError):
            return False
        except sqlite3.DatabaseError:
            file.unlink()
        else:
            return True
    return False


class ReadingCache:
    """A `Model`. Each process opens its own, on a file that `prepare_cache` has made ready."""

    def __init__(self, model: Model, file: Path, fingerprint: str) -> None:
        self.seconds = 0.0
        """The CPU time that the model itself took."""
        self._model, self._fingerprint = model, fingerprint
        self._cache = sqlite3.connect(file, isolation_level=None, timeout=30)
        self._cache.execute("PRAGMA synchronous = OFF")

    def label(
        self, labels: Labels, context: str, text: str, marks: Sequence[Mark] = ()
    ) -> Labelled | None:
        def ask() -> Labelled | None:
            return _smaller(self._timed(self._model.label, labels, context, text, marks))

        return self._recall((labels.desk, *labels.checks, context, text, marks), _LABELLED, ask)

    def likeness(self, text: str, others: Sequence[str]) -> list[float] | None:
        ask = partial(self._timed, self._model.likeness, text, others)
        return self._recall((text, list(others)), _LIKENESS, ask)

    def fit(self, question: str, policies: Sequence[tuple[str, str]]) -> list[float] | None:
        ask = partial(self._timed, self._model.fit, question, policies)
        return self._recall(("fit", question, list(policies)), _LIKENESS, ask)

    def points(self, question: str) -> dict[str, float] | None:
        ask = partial(self._timed, self._model.points, question)
        return self._recall(("points", question), _POINTS, ask)

    def recall(self, reading: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        asked = (reading.__qualname__, arguments)
        shape: TypeAdapter[T] = _shape_of(reading)
        return self._recall(asked, shape, lambda: reading(*arguments))

    def close(self) -> None:
        self._cache.close()

    def _timed(self, ask: Callable[..., T], *arguments: object) -> T:
        start = time.process_time()
        reading = ask(*arguments)
        self.seconds += time.process_time() - start
        return reading

    def _recall(self, asked: object, shape: TypeAdapter[T], ask: Callable[[], T]) -> T:
        key = hashlib.sha256(f"{self._fingerprint}{asked!a}".encode()).digest()[:20]
        # Trouble with a cache, such as a full disk, only costs time.
        with suppress(sqlite3.DatabaseError, ValueError):
            for (kept,) in self._cache.execute("SELECT reading FROM readings WHERE key = ?", [key]):
                return shape.validate_json(kept)
        reading = ask()
        with suppress(sqlite3.DatabaseError, ValueError):
            row = (key, self._fingerprint, shape.dump_json(reading))
            self._cache.execute("INSERT OR REPLACE INTO readings VALUES (?, ?, ?)", row)
        return reading


def _smaller(labelled: Labelled | None) -> Labelled | None:
    """Most chances are next to nothing, and the summary has served its turn."""

    def cut(chances: Mapping[str, float]) -> dict[str, float]:
        return {
            name: steps / _STEPS for name, one in chances.items() if (steps := int(one * _STEPS))
        }

    if labelled is None:
        return None
    clauses = tuple(replace(clause, chances=cut(clause.chances)) for clause in labelled.clauses)
    return Labelled(clauses, cut(labelled.chances))


@cache
def _shape_of(reading: Callable[..., Any]) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(reading)["return"])
