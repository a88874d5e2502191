"""The files in which a home keeps what `steward golden teach` has taught it."""

from pathlib import Path

TAUGHT_FOLDER = "classifier"
LESSONS = "lessons.json"
LESSONS_AS_READ = "lessons.npz"
_OLD_WEIGHTS = "taught-*.npz"
"""The last release trained weights on a home's verdicts. Its golden sets still say on which."""


def taught_files(home: Path) -> list[Path]:
    patterns = (LESSONS, LESSONS_AS_READ, _OLD_WEIGHTS)
    return [file for pattern in patterns for file in sorted((home / TAUGHT_FOLDER).glob(pattern))]
