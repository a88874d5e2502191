"""A golden set, as plain files in one folder. docs/golden-sets.md describes them."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import quote

from pydantic import ValidationError

from steward.adapters.mailboxes.atomic_files import locked, write_whole
from steward.core.errors import BadInput
from steward.golden.cases import Case
from steward.golden.labels import Label, Truth, truth_of
from steward.golden.line_model import LineModel

FORMAT = 1
"""Raise it only for a change that a default cannot cover, and go on reading the older ones."""

P = TypeVar("P", bound=LineModel)

_NAME = re.compile(r"\w[\w.-]{0,79}")


def name_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


class GoldenSet:
    """The folder is made by the first write. Several processes may write at once."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.runs = path / "runs"

    @classmethod
    def of(cls, home: Path, desk: str) -> Self:
        return cls(home / "golden" / quote(desk, safe="").replace(".", "%2E"))

    def cases(self) -> list[Case]:
        return list({case.id: case for case in self._read("cases.jsonl", Case)}.values())

    def add_cases(self, cases: Iterable[Case]) -> None:
        """One whose id is there already replaces it, and keeps its labels."""
        self._append("cases.jsonl", cases)

    def labels(self) -> dict[str, list[Label]]:
        """By case, oldest first."""
        found = defaultdict(list)
        for label in self._read("labels.jsonl", Label):
            found[label.case].append(label)
        return dict(found)

    def add_labels(self, labels: Iterable[Label]) -> None:
        self._append("labels.jsonl", labels)

    def truths(self, under_test: Collection[str] = ()) -> dict[str, Truth]:
        labels = self.labels()
        return {case.id: truth_of(labels.get(case.id, ()), under_test) for case in self.cases()}

    def keep_mail(self, raw: bytes) -> str:
        return self._keep("mail", ".eml", raw)

    def mail(self, name: str) -> bytes:
        return self._kept("mail", ".eml", name)

    def keep_records(self, records: Sequence[dict[str, Any]]) -> str:
        """Takes what `golden.records.snapshot` returns. Equal ones share a file."""
        return self._keep(
            "records", ".jsonl", "".join(f"{json.dumps(r)}\n" for r in records).encode()
        )

    def records(self, name: str) -> list[dict[str, Any]]:
        try:
            lines = self._kept("records", ".jsonl", name).splitlines()
            return [json.loads(line) for line in lines if line.strip()]
        except ValueError as error:
            raise BadInput(f"{self.path}/records/{name}.jsonl is damaged: {error}.") from None

    def _keep(self, folder: str, suffix: str, content: bytes) -> str:
        name = name_of(content)
        file = self.path / folder / f"{name}{suffix}"
        if not file.exists():
            with locked(self.path):
                self._begin()
                file.parent.mkdir(mode=0o700, exist_ok=True)
                write_whole(file, content)
        return name

    def _kept(self, folder: str, suffix: str, name: str) -> bytes:
        if not _NAME.fullmatch(name):
            raise BadInput(f"{self.path}: a case names {name!r}, which is no file in {folder}/.")
        file = self.path / folder / f"{name}{suffix}"
        try:
            return file.read_bytes()
        except OSError as error:
            raise BadInput(f"{file}: {error.strerror}. Put it back, or remove its case.") from None

    def _append(self, name: str, items: Iterable[LineModel]) -> None:
        lines = "".join(f"{item.model_dump_json(exclude_defaults=True)}\n" for item in items)
        with locked(self.path):
            self._begin()
            file = self.path / name
            before = file.read_bytes().rstrip() if file.exists() else b""
            write_whole(file, before + b"\n" * bool(before) + lines.encode())

    def _begin(self) -> None:
        self._check_format()
        if not (self.path / "set.json").exists():
            write_whole(self.path / "set.json", json.dumps({"format": FORMAT}).encode() + b"\n")

    def _check_format(self) -> None:
        file = self.path / "set.json"
        try:
            is_newer = json.loads(file.read_bytes())["format"] > FORMAT
        except (FileNotFoundError, NotADirectoryError):
            return
        except (OSError, ValueError, LookupError, TypeError):
            raise BadInput(f'{file} is damaged. It should read {{"format": {FORMAT}}}.') from None
        if is_newer:
            raise BadInput(f"{self.path} was written by a newer Steward. Upgrade to open it.")

    def _read(self, name: str, shape: type[P]) -> Iterator[P]:
        self._check_format()
        file = self.path / name
        if not file.is_file():
            return
        lines = file.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines()
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    yield shape.model_validate_json(line)
            except ValidationError as error:
                fault = error.errors()[0]
                field = "".join(f"{part}: " for part in fault["loc"][:1])
                raise BadInput(
                    f"{file}, line {number}: {field}{fault['msg']}. Mend or remove that line."
                ) from None
