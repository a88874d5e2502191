"""Which of a household's records a mailed file holds, by its columns and its values."""

from collections.abc import Collection
from pathlib import Path

from steward.core.files.states import KINDS, FileQuestion, Holding, Option
from steward.desks.budget.files.envelopes import ENVELOPE_COLUMNS
from steward.desks.budget.files.transactions import CATEGORY_SYNONYMS
from steward.tables import Column, Hints, sniffing
from steward.tables.cells import Worksheet
from steward.tables.columns import Header, find_header, squeezed
from steward.tables.grid import layout_of, looks_like_a_record
from steward.tables.statements.column_roles import find_columns
from steward.tables.statements.titles import COLUMNS

_STATEMENT = (*COLUMNS, Column("category", synonyms=CATEGORY_SYNONYMS))
_OPTIONS = {
    kind: Option(kind, meaning, {KINDS: [kind]})
    for kind, meaning in (
        ("envelopes", "each row sets the balance of an envelope, or adds one"),
        ("history", "they are past, so I only learn from them and change no balance"),
        ("transactions", "they are new, so each counts against its envelope"),
    )
}
_OF_AN_ENVELOPE = ("needs", "per_deposit", "protection", "group")
_SAMPLE = 200


def recognise(
    path: Path, hints: Hints, envelopes: Collection[str], *, is_report: bool
) -> Holding | None:
    """None if it holds no records. Any table in a report is worth one question."""
    names, found = {squeezed(name) for name in envelopes}, []
    for sheet in sniffing.sheets_of(path, [_STATEMENT, ENVELOPE_COLUMNS], hints):
        header, layout = find_columns(sheet, _STATEMENT, hints)
        holding = _envelopes(sheet, names) or _statement(sheet, header, layout, names)
        if holding is None and is_report and (line := sniffing.likely_header(sheet)):
            question = FileQuestion("What does it hold?", tuple(_OPTIONS.values()))
            holding = Holding(layout_of(line), question=question)
        answered = sniffing.as_answered(sheet, hints, layout)
        # One export may be history today and news next month, so what is plain outranks the answer.
        if answered and not (answered.kinds and holding and holding.kinds):
            holding = answered
        found += [(sheet, holding)] if holding else []
    return sniffing.joined(found, list(_OPTIONS))


def _statement(sheet: Worksheet, header: Header, layout: str, names: set[str]) -> Holding | None:
    rows = sum(map(looks_like_a_record, sheet.lines[:_SAMPLE]))
    is_named = not header.missing and (header.is_in_file or not header.line.number)
    if not (is_named or rows > 1) or sniffing.is_a_bill(sheet, header):
        return None
    filed = [one for one in _values(sheet, header, "category") if one]
    # With no envelopes yet, any category may be one of those that are about to be loaded.
    are_ours = 2 * sum(one in names or not names for one in filed) > len(filed)
    if not are_ours and "categorygroup" not in map(squeezed, header.line.cells):
        return Holding(layout, ("transactions",))
    question = FileQuestion(
        "Are its transactions past or new?",
        (_OPTIONS["history"], _OPTIONS["transactions"]),
        "Its rows have categories already.",
    )
    return Holding(layout, question=question)


def _envelopes(sheet: Worksheet, names: set[str]) -> Holding | None:
    header = find_header(sheet, ENVELOPE_COLUMNS, {})
    if header.missing or not header.line.number or sniffing.is_a_bill(sheet, header):
        return None
    # A statement has a date in each row, and often a category and a balance too.
    dated = find_header(sheet, _STATEMENT, {}).places.keys() & {"date", "payee"} == {
        "date",
        "payee",
    }
    is_dated = dated and "due_day" not in header.places
    rows = sheet.lines[header.span.stop :][:_SAMPLE]
    has_details = not header.places.keys().isdisjoint(_OF_AN_ENVELOPE)
    is_of_amounts = squeezed(header.title("balance")) == "amount"
    if (is_dated or any(map(looks_like_a_record, rows))) and (
        is_of_amounts or "month" not in header.places
    ):
        return None
    layout = layout_of(sheet.lines[header.span.start])
    listed = _values(sheet, header, "name")
    are_ours = 2 * sum(one in names for one in listed) > len(listed)
    is_named = squeezed(header.title("name")).startswith(("envelope", "pod"))
    if not is_of_amounts and (has_details or is_named or are_ours):
        return Holding(layout, ("envelopes",))
    if is_of_amounts and not (has_details or is_named or are_ours):
        return None
    question = FileQuestion(
        "What does it hold?", (_OPTIONS["envelopes"],), "It has a name and a sum in each row."
    )
    return Holding(layout, question=question)


def _values(sheet: Worksheet, header: Header, column: str) -> list[str]:
    if (at := header.places.get(column)) is None:
        return []
    lines = sheet.lines[header.span.stop :][:_SAMPLE]
    return [squeezed(line.cells[at]) for line in lines if at < len(line.cells)]
