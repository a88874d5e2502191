"""`steward import`, `list`, `deposit` and `edit`."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from steward.cli.output import say, show_records, write_bytes, write_csv
from steward.core.errors import BadInput
from steward.core.settings import Mode
from steward.desks.budget import phrases
from steward.runtime import queue, review
from steward.runtime.budget import BudgetRecords, entries
from steward.runtime.budget.books import Books
from steward.runtime.home import Home
from steward.runtime.records import calendars_of, common_listers, earlier_answers, remember_answers
from steward.runtime.surveying import start_routine

if TYPE_CHECKING:
    from steward.tables import Hints

T = TypeVar("T")


def import_file(
    home: Home, desk: str, kind: str, file: Path, hints: "Hints", dry_run: bool
) -> None:
    from steward.cli.previews import options, preview, watching

    post = home.post(desk)
    importer = _of_kind(post.records.importers, desk, "imports", kind)
    with (
        watching(keeps_rows=dry_run) as watcher,
        home.database.rehearsal() if dry_run else nullcontext(),
    ):
        hints = replace(hints, earlier=earlier_answers(home.database, desk), witness=watcher)
        summary = importer(file, home.today(), hints)
    table = watcher.table
    summary = " ".join([summary, *table.notes])
    if dry_run:
        preview(table, home.zone)
        return say(f"\nNothing was stored. The import would say: {summary}")
    if hints.answers:
        remember_answers(home.database, desk, table.grid.layout, hints.answers)
    say(summary)
    if table.recalled:
        say(f"Read with {options(table, table.recalled)}, as you said for a file like this.")
    return start_routine(home, post)


def list_records(home: Home, desk: str, kind: str, form: str | None) -> None:
    """`form` is `json`, `csv` or `ics`, or None for a table."""
    post = home.post(desk)
    listers = {**post.records.listers, **common_listers(home.database, desk, post.mode)}
    listers["queue"] = partial(queue.rows, home, post)
    listers["drafts"] = partial(review.listing, home, post, as_text=form != "json")
    lister = _of_kind(listers, desk, "lists", kind)
    if form == "ics":
        calendars = calendars_of(post.records)
        if kind not in calendars:
            cure = f"--ics is for: {', '.join(calendars)}." if calendars else "Use --csv."
            raise BadInput(f"{desk} has no calendar of {kind}. {cure}")
        write_bytes(calendars[kind]())
    elif form == "csv":
        write_csv(lister(), home.zone)
    else:
        show_records(lister(), form == "json", home.zone)


def record_deposit(home: Home, desk: str, amount: str | None) -> None:
    change, after = entries.deposit(_books(home, desk), amount)
    if home.post(desk).mode is Mode.SHADOW:
        say(f"{desk} is in shadow mode, so nothing was recorded. It would be shared out so:")
    rows = [
        {"to": phrases.place(c.place), "amount": c.amount, "balance": after.balance(c.place)}
        for c in change.credits
    ]
    show_records(rows, as_json=False, zone=home.zone)


def edit_transaction(home: Home, desk: str, id_: str, edit: entries.Edit) -> None:
    show_records([entries.edit(_books(home, desk), id_, edit)], as_json=False, zone=home.zone)


def _books(home: Home, desk: str) -> Books:
    records = home.post(desk).records
    if not isinstance(records, BudgetRecords):
        raise BadInput(f"{desk} is not a budget desk. Name one that is.")
    return records.books


def _of_kind(known: Mapping[str, T], desk: str, verb: str, kind: str) -> T:
    if kind not in known:
        raise BadInput(
            f"{desk} has no records of the kind {kind!r}. It {verb}: {', '.join(known)}."
        )
    return known[kind]
