"""Shows how a file is read: progress meanwhile, and for `--dry-run` what became of its columns."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import tzinfo
from typing import TYPE_CHECKING, TypeVar

from steward.cli.output import say, show_records
from steward.tables import Table
from steward.tables.cells import quoted
from steward.tables.previews import Preview, PreviewRecorder

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")


class ProgressWatcher(PreviewRecorder):
    def __init__(self, progress: "Progress | None", keeps_rows: bool) -> None:
        super().__init__(keeps_rows=keeps_rows)
        self._progress = progress

    def track(self, items: Iterable[T], stage: str, total: int) -> Iterable[T]:
        return self._tracked(self._progress, items, stage, total) if self._progress else items

    @staticmethod
    def _tracked(progress: "Progress", items: Iterable[T], stage: str, total: int) -> Iterator[T]:
        between = progress.task_ids[0]
        progress.update(between, visible=False)
        task = progress.add_task(stage, total=total)
        yield from progress.track(items, total, task_id=task)
        progress.remove_task(task)
        progress.update(between, visible=True)


@contextmanager
def watching(*, keeps_rows: bool = False) -> Iterator[ProgressWatcher]:
    """With a progress bar if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield ProgressWatcher(None, keeps_rows)
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        progress.add_task("Working", total=None)
        yield ProgressWatcher(progress, keeps_rows)


def options(table: Table, hints: Iterable[str]) -> str:
    return " ".join(f"--{hint.replace('_', '-')} {table.settled[hint]}" for hint in hints)


def preview(watcher: ProgressWatcher, zone: tzinfo) -> None:
    table = watcher.table
    header, shown = table.header, Preview.of(table)
    where = f"the header is in row {header.line.number}" if header.line.number else "no header"
    say(f"{table.source}: {where}.\n")
    names = watcher.found.names if watcher.found else {}
    titles = [(at, title) for at, title in enumerate(header.line.cells) if title != ""]
    mapping = [{"column": title, "read as": names.get(at, "(ignored)")} for at, title in titles]
    show_records(mapping, as_json=False, zone=zone)
    if table.settled:
        say(f"\nRead as with {options(table, table.settled)}.")
    say(f"\nRows read: {shown.read:,}. Skipped: {shown.skipped:,}.")
    for line in shown.first_skipped:
        say(f"  Skipped row {line.number}: {quoted(' '.join(map(str, line.cells)).strip())}")
    if shown.first_rows:
        say()
        show_records(shown.first_rows, as_json=False, zone=zone)
