"""Shows how a file is read: progress meanwhile, and for `--dry-run` what became of its columns."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import tzinfo
from typing import TYPE_CHECKING, TypeVar

from steward.cli.output import say, show_records
from steward.tables import Table, Witness
from steward.tables.cells import quoted

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")

SHOWN_ROWS = 5
SHOWN_SKIPS = 10


class Watcher(Witness):
    table: Table

    def __init__(self, progress: "Progress | None", keeps_rows: bool) -> None:
        self._progress, self._keeps_rows = progress, keeps_rows

    def saw(self, table: Table) -> None:
        """A large file's cells are let go before its records are stored."""
        empty = replace(table, rows=[], grid=replace(table.grid, body=[]))
        self.table = table if self._keeps_rows else empty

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
def watching(*, keeps_rows: bool = False) -> Iterator[Watcher]:
    """With a progress bar if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield Watcher(None, keeps_rows)
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        progress.add_task("Working", total=None)
        yield Watcher(progress, keeps_rows)


def options(table: Table, hints: Iterable[str]) -> str:
    return " ".join(f"--{hint.replace('_', '-')} {table.settled[hint]}" for hint in hints)


def preview(table: Table, zone: tzinfo) -> None:
    header = table.header
    where = f"the header is in row {header.line.number}" if header.line.number else "no header"
    say(f"{table.source}: {where}.\n")
    names = {at: name for name, at in header.places.items()}
    names |= {at: column.name for column in table.grid.columns for at in header.repeats_of(column)}
    titles = [(at, title) for at, title in enumerate(header.line.cells) if title != ""]
    mapping = [{"column": title, "read as": names.get(at, "(ignored)")} for at, title in titles]
    show_records(mapping, as_json=False, zone=zone)
    if table.settled:
        say(f"\nRead as with {options(table, table.settled)}.")
    read = {row.line.number for row in table.rows}
    skipped = [line for line in (*table.grid.titles, *table.grid.body) if line.number not in read]
    say(f"\nRows read: {len(read):,}. Skipped: {len(skipped):,}.")
    for line in skipped[:SHOWN_SKIPS]:
        say(f"  Skipped row {line.number}: {quoted(' '.join(map(str, line.cells)).strip())}")
    if table.rows:
        say()
        first = [{"row": row.line.number, **row.values} for row in table.rows[:SHOWN_ROWS]]
        show_records(first, as_json=False, zone=zone)
