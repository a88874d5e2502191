"""`steward import` and `list`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from steward.cli.output import say, show_records, write_bytes, write_csv
from steward.core.errors import BadInput
from steward.runtime import queue, review
from steward.runtime.common_lists import common_listers
from steward.runtime.home import Home

if TYPE_CHECKING:
    from steward.tables import Hints


def import_file(
    home: Home, desk: str, kind: str, file: Path, hints: "Hints", dry_run: bool
) -> None:
    from steward.cli.previews import options, preview, watching
    from steward.runtime import importing

    hosted = home.hosted(desk)
    with watching(keeps_rows=dry_run) as watcher:
        imported = importing.import_file(home, hosted, kind, file, hints, watcher, dry_run=dry_run)
    if dry_run:
        preview(watcher, home.zone)
        say(f"\nNothing was stored. The import would say: {imported.summary}")
        return
    say(imported.summary)
    if (table := imported.table).recalled:
        say(f"Read with {options(table, table.recalled)}, as you said for a file like this.")


def list_records(home: Home, desk: str, kind: str, form: str | None) -> None:
    """`form` is `json`, `csv` or `ics`, or None for a table."""
    hosted = home.hosted(desk)
    listers = {**hosted.records.listers, **common_listers(home.database, desk, hosted.mode)}
    listers["queue"] = partial(queue.rows, home, hosted)
    listers["drafts"] = partial(review.listing, home, hosted, as_text=form != "json")
    if (lister := listers.get(kind)) is None:
        raise BadInput(
            f"{desk} has no records of the kind {kind!r}. It lists: {', '.join(listers)}."
        )
    if form == "ics":
        calendars = hosted.records.calendars
        if kind not in calendars:
            cure = f"--ics is for: {', '.join(calendars)}." if calendars else "Use --csv."
            raise BadInput(f"{desk} has no calendar of {kind}. {cure}")
        write_bytes(calendars[kind]())
    elif form == "csv":
        write_csv(lister(), home.zone)
    else:
        show_records(lister(), form == "json", home.zone)
