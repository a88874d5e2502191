"""Takes a person out of a home's golden sets, and out of all that was made from them."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from steward.adapters.mailboxes.atomic_files import locked, write_whole
from steward.mail import identify
from steward.runtime.taught_files import taught_files
from steward.runtime.upkeep.forgetting.desk_records import is_theirs
from steward.runtime.upkeep.person import ForgottenPerson

_CACHES = ("readings.db*", "sweep.db*")


@dataclass(slots=True)
class Traces:
    cases: int = 0
    is_taught: bool = False
    """The home was taught one of the cases."""
    is_swept: bool = False
    to_delete: list[Path] = field(default_factory=list)
    to_rewrite: dict[Path, list[Any]] = field(default_factory=dict)


def find_traces(home: Path, person: ForgottenPerson, our_mails: Collection[str]) -> Traces:
    """Also in the sets of desks that are no more. `our_mails` are the ids of those erased."""
    traces = Traces()
    for folder in sorted(home.glob("golden/*/")):
        _search(folder, person, set(our_mails), traces)
    return traces


def erase_traces(home: Path, person: ForgottenPerson, our_mails: Collection[str]) -> None:
    for folder in sorted(home.glob("golden/*/")):
        traces = Traces()
        with locked(folder):
            _search(folder, person, set(our_mails), traces)
            for file in taught_files(home) if traces.is_taught else ():
                file.unlink()
            for file, lines in traces.to_rewrite.items():
                write_whole(file, "".join(f"{_written(line)}\n" for line in lines).encode())
            for file in traces.to_delete:
                file.unlink(missing_ok=True)


def _search(folder: Path, person: ForgottenPerson, our_mails: set[str], traces: Traces) -> None:
    files = {file.stem: file for file in folder.glob("mail/*.eml")}
    theirs = {name for name, file in files.items() if concerns(file, person, our_mails)}
    cases = _lines(folder / "cases.jsonl")
    gone = [one for one in cases if person.is_in_data(one) or _mails_of(one) & theirs]
    ids = {one["id"] for one in gone if isinstance(one, dict) and "id" in one}
    kept = [one for one in cases if one not in gone and _field(one, "id") not in ids]
    in_use = set().union(*map(_mails_of, kept))
    unused = set().union(theirs, *map(_mails_of, gone)) - in_use
    traces.cases += len(ids)
    traces.is_taught |= any(_field(one, "taught") for one in gone)
    traces.to_delete += [files[name] for name in sorted(unused) if name in files]
    labels = _lines(folder / "labels.jsonl")
    others = [person.out_of(one) for one in labels if _field(one, "case") not in ids]
    rewritten = {folder / "cases.jsonl": (cases, kept), folder / "labels.jsonl": (labels, others)}
    for file in folder.glob("records/*.jsonl"):
        records = _lines(file)
        rest = [one for one in records if not is_theirs(_field(one, "data") or {}, person.address)]
        rewritten[file] = records, person.out_of(rest)
    traces.to_rewrite |= {file: now for file, (was, now) in rewritten.items() if now != was}
    for report in folder.glob("runs/*.json"):
        if person.is_in_data(lines := _lines(report)) or any(id_ in str(lines) for id_ in ids):
            traces.to_delete += report.parent.glob(f"{report.stem}.*")
    for index in folder.glob("sweep.db*"):
        traces.is_swept |= person.address.encode() in index.read_bytes()
    # One knows its mails only by their hashes, and both are made again when they are needed.
    traces.to_delete += [file for pattern in _CACHES for file in folder.glob(pattern)]


def concerns(file: Path, person: ForgottenPerson, our_mails: set[str]) -> bool:
    """Whether a mail names the person, or is or quotes one that we wrote of them."""
    raw = file.read_bytes()
    identity = identify(raw)
    is_in_thread = not our_mails.isdisjoint((identity.message_id, *identity.references))
    return is_in_thread or person.is_in_mail(raw)


def _lines(file: Path) -> list[Any]:
    """A line that somebody has damaged stays text, and is searched as that."""
    found = []
    text = file.read_text("utf-8-sig", errors="replace") if file.is_file() else ""
    for line in filter(str.strip, text.split("\n")):
        try:
            found.append(json.loads(line))
        except ValueError:
            found.append(line)
    return found


def _written(line: Any) -> str:
    return line if isinstance(line, str) else json.dumps(line)


def _field(line: Any, name: str) -> Any:
    return line.get(name) if isinstance(line, dict) else None


def _mails_of(case: Any) -> set[str]:
    named = (_field(one, "mail") for one in (case, *(_field(case, "thread") or ())))
    return {name for name in named if isinstance(name, str)}
