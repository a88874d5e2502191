"""What a home's verdicts have taught it, and where that is kept."""

import hashlib
import io
import json
import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zipfile import BadZipFile

from steward.adapters.mailboxes.atomic_files import locked, write_whole
from steward.mail import base_subject, readable
from steward.models.labels import Labelled, Labels, Mark
from steward.models.local import LocalModel
from steward.runtime.taught_files import LESSONS, LESSONS_AS_READ, TAUGHT_FOLDER, taught_files

if TYPE_CHECKING:
    from steward.desks.property.reading.corrections import Correction, EmbeddedCorrections

log = logging.getLogger(__name__)


class CorrectedModel:
    """A `Model` for a property desk. Without `lessons` it has the home's, read on first use."""

    def __init__(
        self, model: LocalModel, home: Path, lessons: "Sequence[Correction] | None" = None
    ) -> None:
        self._model, self._home, self._on_trial = model, home, lessons
        self._lock = threading.Lock()
        self._learnt: list[EmbeddedCorrections | None] = []

    @property
    def edition(self) -> str:
        """Changes with the model or the lessons. Asking loads no model."""
        return _edition(self._model, lessons_of(self._home))

    def label(
        self, labels: Labels, context: str, text: str, marks: Sequence[Mark] = ()
    ) -> Labelled | None:
        labelled = self._model.label(labels, context, text, marks)
        if labelled is None:
            return None
        with self._lock:
            self._learnt = self._learnt or [self._learn()]
        (learnt,) = self._learnt
        return learnt.applied_to(labelled, context, text, self._model) if learnt else labelled

    def likeness(self, text: str, others: Sequence[str]) -> list[float] | None:
        return self._model.likeness(text, others)

    def fit(self, question: str, policies: Sequence[tuple[str, str]]) -> list[float] | None:
        return self._model.fit(question, policies)

    def points(self, question: str) -> dict[str, float] | None:
        return self._model.points(question)

    def _learn(self) -> "EmbeddedCorrections | None":
        """Reading the lessons takes seconds, so it is done once for each release."""
        import numpy as np

        from steward.desks.property.reading.corrections import EmbeddedCorrections

        if self._on_trial is not None:
            return EmbeddedCorrections.by(self._model, self._on_trial)
        if not (lessons := lessons_of(self._home)):
            return None
        file, edition = self._home / TAUGHT_FOLDER / LESSONS_AS_READ, _edition(self._model, lessons)
        with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile), np.load(file) as kept:
            if str(kept["edition"]) == edition:
                return EmbeddedCorrections(lessons, kept["summaries"], kept["chances"])
        if learnt := EmbeddedCorrections.by(self._model, lessons):
            content = io.BytesIO()
            np.savez(content, edition=edition, summaries=learnt.summaries, chances=learnt.chances)
            with suppress(OSError), locked(file.parent):
                write_whole(file, content.getvalue())
        return learnt


def keep_lessons(home: Path, lessons: "Sequence[Correction]") -> None:
    with locked(home / TAUGHT_FOLDER):
        write_whole(home / TAUGHT_FOLDER / LESSONS, json.dumps([*map(asdict, lessons)]).encode())


def lessons_of(home: Path) -> "list[Correction]":
    """A file that is damaged stops no mail. The shipped model reads it, and the log says so."""
    if not taught_files(home):
        return []
    from steward.desks.property.reading.corrections import Correction

    file = home / TAUGHT_FOLDER / LESSONS
    try:
        if file.exists():
            return [Correction(**lesson) for lesson in json.loads(file.read_bytes())]
        if not (lessons := list(_taught_by_the_last_release(home))):
            raise ValueError("no golden set holds the cases that it was taught")
    except (OSError, ValueError, LookupError, TypeError) as error:
        log.warning("%s is not used: %s. Run `steward golden teach`.", file.parent, error)
        return []
    with suppress(OSError):
        keep_lessons(home, lessons)
    return lessons


def lesson_of(raw: bytes, role: str, intent: str | None) -> "Correction | None":
    """For a mail that starts a thread. None if its label is no kind of mail."""
    from steward.desks.property.reading.corrections import Correction
    from steward.desks.property.reading.labels import LABELS
    from steward.desks.property.reading.reader import as_labelled

    kind = "maintenance" if intent == "emergency" else intent
    if kind is None or kind not in LABELS.mail["kind"]:
        return None
    if (mail := readable(raw)) is None:
        return None
    subject, words = base_subject(mail.subject)[:300], mail.words or mail.text
    return Correction(role, as_labelled(subject, words), kind) if words.strip() else None


def _taught_by_the_last_release(home: Path) -> "Iterator[Correction]":
    """From golden sets of format 1."""
    for folder in sorted(home.glob("golden/*/")):
        verdicts = {
            label["case"]: label["intent"]
            for label in _lines(folder / "labels.jsonl")
            if label["source"] == "person" and label.get("intent") and label.get("round") != "blind"
        }
        for name, case in {case["id"]: case for case in _lines(folder / "cases.jsonl")}.items():
            if case.get("taught") and not case.get("thread"):
                raw = (folder / "mail" / f"{Path(case['mail']).name}.eml").read_bytes()
                yield from filter(
                    None, [lesson_of(raw, case.get("role", "stranger"), verdicts.get(name))]
                )


def _lines(file: Path) -> list[Any]:
    lines = file.read_bytes().splitlines() if file.exists() else []
    return [json.loads(line) for line in lines if line.strip()]


def _edition(model: LocalModel, lessons: "Sequence[Correction]") -> str:
    return hashlib.sha256(f"{model.edition}{lessons!a}".encode()).hexdigest()[:20]
