"""Makes whole mails to a property desk out of the written lines."""

import random
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from steward.desks.property.reading.labels import (
    LABELS,
)
from training import notation
from training.notation import Line, Piece
from training.property.blanks import FILLERS
from training.property.mixing import LONG, Mixer
from training.property.whole_labels import is_grave, kind_of, labelled

BLANKS = tuple(FILLERS)
__all__ = ["BLANKS", "LABELS", "apart", "mails"]
_TEXT = Path(__file__).parent / "text"
_ASSENT = _TEXT.parent.parent / "assent" / "text"
_PADDING = ("greetings", "stories", "signatures", "pleas", "reassurances", "patience")
_ASKING = ("yesno", "yesno", "repair", "account", "tour")
_ASSENT_SHARE = 0.08
_FAULTS_SHARE = 0.1
"""Of the stream, the share of lists of short faults, each of which keeps its own trade."""
_BURIED_SHARE = 0.05
"""Of the stream, the share of long calm mails with one more clause somewhere inside."""
_WHOLE_SHARE = 0.09
"""Of the stream, the share of lines that have only labels of the whole mail."""
_BUSY = {"job": 1.3, "repair": 1.4, "tour": 1.3, "account": 1.5, "team": 1.2}
"""Contexts in which more mail comes than was written."""
_GRAVE = (1.1, 2.0)
"""The weight of danger among the lines with clauses, and among those without."""


def mails(rng: random.Random) -> Iterator[Line]:
    """Never ends."""
    lines = [line for line in _written() if not _is_apart(line)]
    tagged = [line for line in lines if line.segments[0].act]
    whole = [line for line in lines if not line.segments[0].act]
    assent = _read(_ASSENT.glob("*.txt"))
    padding = {name: _read(_TEXT.glob(f"{name}*.txt")) for name in _PADDING}
    mixer = Mixer(rng, tagged, whole, padding)
    pools = [(pool, list(accumulate(map(_weight, pool)))) for pool in (tagged, whole)]
    while True:
        if rng.random() < _ASSENT_SHARE:
            line = rng.choice(assent)
            is_plain = all(segment.act != "other" for segment in line.segments)
            yield replace(line, context=rng.choice(_ASKING) if is_plain else line.context)
        elif rng.random() < _FAULTS_SHARE:
            yield _filled(mixer.mixed(mixer.list_of_faults()), rng)
        elif rng.random() < _BURIED_SHARE:
            yield _filled(mixer.buried(), rng)
        else:
            pool, weights = pools[rng.random() < _WHOLE_SHARE]
            (line,) = rng.choices(pool, cum_weights=weights)
            yield _filled(mixer.mixed(line), rng)


def apart(rng: random.Random) -> list[Line]:
    """The lines that are kept out of training, to calibrate the model's confidence."""
    kept = [*filter(_is_apart, _written()), *_read(_TEXT.with_name("apart").glob("*.txt"))]
    return [_as_written(line, rng) for line in kept]


def by_file(rng: random.Random) -> dict[str, list[Line]]:
    """The lines that may be trained on, each as it was written, by the name of their file."""
    return {
        path.stem: [_as_written(line, rng) for line in _read([path]) if not _is_apart(line)]
        for path in sorted(_TEXT.glob("*.txt"))
    }


def _as_written(line: Line, rng: random.Random) -> Line:
    return _filled(labelled(line) if line.segments[0].act else line, rng)


def _written() -> list[Line]:
    return _read(path for path in _TEXT.glob("*.txt") if not path.name.startswith(_PADDING))


def _read(paths: Iterable[Path]) -> list[Line]:
    return [line for path in sorted(paths) for line in notation.read(path, LABELS, BLANKS)]


def _is_apart(line: Line) -> bool:
    return zlib.crc32(line.text.encode()) % 25 == 0


def _weight(line: Line) -> float:
    if line.context in ("stranger", "tenant") and kind_of(line) in ("lead", "renewal"):
        return 1.5
    usual = 2.0 if "unclear" in line.mail else _BUSY.get(line.context, 1.0)
    usual = _GRAVE[line.segments[0].act is None] if is_grave(line) else usual
    return min(1.0, (LONG / len(line.text)) ** 0.5) * usual


def _filled(line: Line, rng: random.Random) -> Line:
    def fill(piece: Piece) -> str:
        return notation.filled(piece.text, lambda blank: FILLERS[blank](rng))

    return replace(line, segments=tuple(segment.rewritten(fill) for segment in line.segments))
