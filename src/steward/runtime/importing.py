"""Imports a file, or shows how it would be read. The command and the console both come here."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from steward.core.errors import BadInput
from steward.runtime.file_history import earlier_answers, remember_answers
from steward.runtime.home import Home, HostedDesk
from steward.runtime.polling import start_routine
from steward.runtime.records import Importer
from steward.tables import Hints, Table
from steward.tables.previews import PreviewRecorder


@dataclass(frozen=True, slots=True)
class ImportResult:
    summary: str
    table: Table
    removed: Sequence[str] = ()
    """On a dry run: the records on file that the import would remove, by name."""


def importer_of(hosted: HostedDesk, kind: str) -> Importer:
    known = hosted.records.importers
    if kind not in known:
        raise BadInput(
            f"{hosted.name} has no records of the kind {kind!r}. It imports: {', '.join(known)}."
        )
    return known[kind]


def import_file(
    home: Home,
    hosted: HostedDesk,
    kind: str,
    file: Path,
    hints: Hints,
    keeper: PreviewRecorder,
    *,
    dry_run: bool,
) -> ImportResult:
    """Imports all of a file or none of it. `keeper` records how it was read, even on failure."""
    importer = importer_of(hosted, kind)
    hints = replace(hints, earlier=earlier_answers(home.database, hosted.name), witness=keeper)
    if hosted.records.file_kinds[kind].needs_the_model:
        _ = home.model.caution  # Loads the model now: a rehearsal keeps every writer waiting.
    with home.database.rehearsal() if dry_run else nullcontext():
        before = _names(hosted, kind) if dry_run else []
        summary = importer(file, home.today(), hints)
        staying = set(_names(hosted, kind) if before else ())
        remarks = hosted.records.remarks_after_import([kind])
    table = keeper.table
    if not dry_run:
        if hints.answers:
            remember_answers(home.database, hosted.name, table.grid.layout, hints.answers)
        start_routine(home, hosted)
    removed = [name for name in dict.fromkeys(before) if name not in staying]
    return ImportResult(" ".join([summary, *table.notes, *remarks]), table, removed)


def _names(hosted: HostedDesk, kind: str) -> list[str]:
    field = hosted.records.file_kinds[kind].named_by
    return [str(one[field]) for one in hosted.records.listers[kind]()] if field else []
