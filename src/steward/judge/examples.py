"""Labelled mails, as the trainer takes them."""

import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from steward.core.errors import BadInput
from steward.judge.verdicts import Intent, Role

TRAINING = Path(__file__).parent / "training"


class Example(NamedTuple):
    intent: Intent
    role: Role
    subject: str
    text: str


def read_examples(folder: Path = TRAINING) -> list[Example]:
    """Every line of the folder's JSONL files. A file's name starts with its intent."""
    paths = sorted(folder.glob("*.jsonl"))
    if not paths:
        raise BadInput(f"{folder} holds no .jsonl files.")
    return [example for path in paths for example in _in_file(path)]


def read_dangers() -> dict[str, bool]:
    """Reports of present danger, and near misses. A subject becomes the first line."""
    return {
        line.replace("||", "\n").replace("\\n", "\n").strip(): path.name.startswith("present")
        for path in sorted((TRAINING / "danger").glob("*.txt"))
        for line in path.read_text(encoding="utf-8").splitlines()
    }


def fingerprint(examples: Iterable[Example]) -> str:
    """It covers the reports of danger too, which every training takes in."""
    everything = [sorted(set(examples)), read_dangers()]
    return hashlib.sha256(json.dumps(everything).encode()).hexdigest()


def _in_file(path: Path) -> Iterable[Example]:
    name = re.split(r"[-.]", path.name)[0]
    if name not in list(Intent):
        raise BadInput(f"The name of {path} must start with one of: {', '.join(Intent)}.")
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        try:
            if not (written := line.decode("utf-8-sig").strip()):
                continue
            match json.loads(written):
                case {"role": str(role), "subject": str(subject), "text": str(text)}:
                    yield Example(Intent(name), Role(role), subject, text)
                case _:
                    raise ValueError("it needs a role, a subject and a text")
        except ValueError as error:
            raise BadInput(f"{path}, line {number}: {error}.") from error
