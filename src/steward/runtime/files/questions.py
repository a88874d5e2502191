"""Turns an ambiguity in a file into a question that a few words can answer."""

from collections.abc import Mapping
from typing import Any

from steward.core.files.states import FileQuestion, Option
from steward.tables.cells import quoted
from steward.tables.hints import TableLocation, Unsettled

_MOST_OPTIONS = 12
_ORDERS = (
    Option("month first", "03/04/26 is March 4, 2026", {"date_order": "mdy"}),
    Option("day first", "03/04/26 is April 3, 2026", {"date_order": "dmy"}),
)
_YEAR_FIRST = Option("year first", "26/03/04 is March 4, 2026", {"date_order": "ymd"})
_SIGNS = (
    Option("positive", "a purchase is 12.50, as on many cards", {"spending": "positive"}),
    Option("negative", "a purchase is -12.50", {"spending": "negative"}),
)


def question_for(
    error: Unsettled, found: TableLocation | None, given: Mapping[str, Any]
) -> FileQuestion | None:
    """Returns the question, or None if it was already answered and so the file is at fault."""
    hint = "date_order" if error.hint == "as_of" else error.hint
    if hint == "column":
        return _which_column(error, found, given.get("column", {}))
    if hint in given:
        return None
    if hint == "date_order":
        orders = (*_ORDERS, _YEAR_FIRST) if "the year" in error.problem else _ORDERS
        return FileQuestion("How are its dates written?", orders, error.problem)
    if hint == "spending":
        return FileQuestion("Which sign does spending have?", _SIGNS, error.problem)
    names = found.sheets[:_MOST_OPTIONS] if found and hint == "sheet" else ()
    sheets = tuple(Option(name, "I load this sheet alone", {"sheet": name}) for name in names)
    return FileQuestion("Which sheet is meant?", sheets, error.problem) if sheets else None


def _which_column(
    error: Unsettled, found: TableLocation | None, given: Mapping[str, str]
) -> FileQuestion | None:
    if error.column:
        name, titles = error.column[0], [error.column[1]]
    elif found and found.header.missing:
        name, titles = found.header.missing[0].name, found.header.unclaimed[:_MOST_OPTIONS]
    else:
        return None
    cells = found.sample[0].cells if found and found.sample else ()
    first = dict(zip(map(str, found.header.line.cells), cells, strict=False)) if found else {}
    options = tuple(
        Option(
            title, f"its first row has {quoted(first.get(title, ''))}", {"column": {name: title}}
        )
        for title in titles
    )
    question = FileQuestion(f"Which column holds the {name}?", options, error.problem)
    return question if options and name not in given else None
