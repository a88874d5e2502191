"""Importing a file: choose it, look over how it is read, answer what is open, and import."""

from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import APIRouter, Response

from steward.console import uploads
from steward.console.page_context import Visit
from steward.core.errors import BadInput
from steward.runtime import activity, importing, work
from steward.runtime.commit import committing
from steward.runtime.records import FileKind
from steward.tables.hints import Hints, Unsettled
from steward.tables.previews import Preview, PreviewRecorder

router = APIRouter()

MOST_COLUMNS = 60
"""So many of a file's columns can be given a meaning on the page."""

_CHOICES = {
    "date_order": {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"},
    "decimal": {"point": "A point, as in 1,234.50", "comma": "A comma, as in 1.234,50"},
    "spending": {"negative": "Spending is negative", "positive": "Spending is positive"},
}
_LONGEST_NAME = 100


@router.get("/import")
def choose(visit: Visit, kind: str = "", imported: bool = False) -> Response:
    return _first_page(visit, kind, imported=imported)


@router.post("/import")
def upload(visit: Visit) -> Response:
    file, kind = visit.upload, visit.field("kind")
    if kind not in visit.hosted.records.importers:
        return _first_page(visit, kind, "Choose what the file holds.")
    if file is None:
        return _first_page(visit, kind, "Choose a file.")
    name = "".join(filter(str.isprintable, file.name))[-_LONGEST_NAME:]
    return _read(visit, visit.seat.uploads.hold(uploads.Upload(name, file.content)), dry_run=True)


@router.post("/import/preview")
def preview(visit: Visit) -> Response:
    return _read(visit, visit.field("ticket"), dry_run=True)


@router.post("/import/finish")
def finish(visit: Visit) -> Response:
    """If an answer was changed since the preview, the file is shown again first."""
    is_as_shown = visit.field("shown") == _digest(_hints(visit))
    return _read(visit, visit.field("ticket"), dry_run=not is_as_shown)


def _first_page(visit: Visit, kind: str, error: str = "", *, imported: bool = False) -> Response:
    records = visit.hosted.records
    with visit.view() as view:
        changes = activity.latest(view, visit.home.today(), *records.importers)
    return visit.page(
        "import",
        400 if error else 200,
        kinds=records.file_kinds,
        kind=kind,
        ledger=records.outside_ledger,
        imported=imported,
        largest=uploads.LARGEST_MEGABYTES,
        changes=[one for one in changes if one.text.startswith("imported ")],
        error=error,
    )


def _read(visit: Visit, ticket: str, *, dry_run: bool) -> Response:
    kind, hints, keeper = visit.field("kind"), _hints(visit), PreviewRecorder(keeps_rows=dry_run)
    file, imported, trouble = visit.seat.uploads.find(ticket), None, None
    with TemporaryDirectory() as folder:
        path = Path(folder) / "upload"
        path.write_bytes(file.content)
        try:
            imported = importing.import_file(
                visit.home, visit.hosted, kind, path, hints, keeper, dry_run=dry_run
            )
        except BadInput as error:
            trouble = error

    def worded(text: str) -> str:
        """The readers speak of a path, and of the option that the page has as a field."""
        text = text.replace("Pass --as-of", "Give that day").replace("--as-of ", "")
        return text.replace(str(path), file.name)

    if imported and not dry_run:
        visit.seat.uploads.drop(ticket)
        with committing(visit.home, visit.hosted) as commit:
            text = f"imported {file.name}. {worded(imported.summary)}"
            activity.note(commit, kind, text, visit.person.address)
        if visit.seat.sandbox:  # It has no service to take in what is new.
            work.tick(visit.home)
        if page := visit.hosted.records.file_kinds[kind].page:
            return visit.go(page, done="imported")
        return visit.go("/import", imported=1)
    question = trouble if isinstance(trouble, Unsettled) else None
    return visit.page(
        "import_preview",
        400 if trouble and not question else 200,
        ticket=ticket,
        kind=kind,
        file_kind=visit.hosted.records.file_kinds.get(kind, FileKind("")),
        file_name=file.name,
        hints=hints,
        shown=_digest(hints),
        choices=_CHOICES,
        found=keeper.found,
        most_columns=MOST_COLUMNS,
        question=question,
        problem=worded(question.problem if question else str(trouble or "")),
        imported=imported,
        summary=worded(imported.summary) if imported else "",
        preview=Preview.of(imported.table) if imported else None,
    )


def _hints(visit: Visit) -> Hints:
    chosen: dict[str, Any] = {name: visit.field(name) or None for name in _CHOICES}
    if any(value not in (None, *_CHOICES[name]) for name, value in chosen.items()):
        raise BadInput("Choose one of the answers that the page offers.")
    try:
        as_of = date.fromisoformat(visit.field("as_of")) if visit.field("as_of") else None
    except ValueError:
        raise BadInput("Write the day like 2026-04-01.") from None
    typed = (visit.field(f"column-{at}").partition("=") for at in range(MOST_COLUMNS))
    columns = {name: title for name, _, title in typed if name}
    return Hints(**chosen, column=columns, sheet=visit.field("sheet") or None, as_of=as_of)


def _digest(hints: Hints) -> str:
    return ascii((hints.answers, hints.sheet, str(hints.as_of)))
