"""Any kind of file as lines of cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from steward.core.errors import BadInput
from steward.mail.charsets import decode_text
from steward.tables import limits, ofx, workbooks
from steward.tables.cells import Cell, Line, Worksheet, quoted
from steward.tables.formulas import restored
from steward.tables.hints import Hints, ReadObserver

Fit: TypeAlias = Callable[[Worksheet], tuple[int, ...]]

SEPARATORS = ",;\t|"
HEAD_LINES = 100
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202b\u202c\u2060\x1a"))
SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n ])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]+)?[eE][+-]0[0-9]")
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
OTHER_FORMATS = {
    "a web page or XML": re.compile(r"\s*<(?:!doctype|html|table|\?xml|meta|head)", re.IGNORECASE),
    "a QIF file": re.compile(r"\s*!(?:type:|account)", re.IGNORECASE),
}
SAVE_AGAIN = "Save it as CSV (UTF-8) or xlsx."


def read_sheets(path: Path, fit: Fit, hints: Hints) -> list[Worksheet]:
    """A workbook's visible sheets, an archive's files, or the one sheet of a text file.

    Text is split at the separator that `fit` rates best.
    """
    data, witness = _read_bytes(path) if hints.content is None else hints.content, hints.witness
    if len(data) > limits.MAX_MEGABYTES * 2**20:
        raise limits.too_large(path, f"{limits.MAX_MEGABYTES} MB")
    if not data.startswith((workbooks.ZIP, workbooks.OLD_EXCEL)):
        return [_text_sheet(str(path), data, fit, witness)]
    if (files := workbooks.packed_files(path, data)) is None:
        found = workbooks.workbook_sheets(path, data)
        return [Worksheet(_lines(rows, witness), name=name) for name, rows in found]
    limits.check_area(path, sum(content.count(b"\n") for content in files.values()), 1)
    return [
        replace(_text_sheet(f"{path}, {quoted(name)}", content, fit, witness), name=name)
        for name, content in files.items()
    ]


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limits.MAX_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def _text_sheet(source: str, data: bytes, fit: Fit, witness: ReadObserver) -> Worksheet:
    text = _as_text(source, data)
    if ofx.is_ofx(text):
        return ofx.ofx_sheet(source, text)
    for name, opening in OTHER_FORMATS.items():
        if opening.match(text[:1000]):
            raise BadInput(f"{source} is {name}, not a table. {SAVE_AGAIN}")
    limits.check_area(source, max(text.count("\n"), text.count("\r")), 1)
    separators = SEPARATORS
    if declared := SEPARATOR_LINE.match(text):
        separators, text = declared[1] + SEPARATORS, text[declared.end() :]
    separator = max(separators, key=lambda separator: fit(_head(text, separator)))
    if text.count(separator) > limits.MAX_CELLS:
        raise limits.too_large(source, f"{limits.MAX_CELLS:,} cells")
    records = _records(source, text, separator)
    limits.check_area(source, len(records), max(map(len, records), default=0))
    return Worksheet(_lines(records, witness), separator=separator)


def _as_text(source: str, data: bytes) -> str:
    if data.startswith(b"%PDF"):
        raise BadInput(f"{source} is a PDF, not a table. Export CSV or xlsx instead.")
    text = decode_text(data).rstrip("\0")
    if "\0" in text:
        raise BadInput(f"{source} is neither text nor a spreadsheet. {SAVE_AGAIN}")
    if not text.isascii() or "\x1a" in text:
        text = unicodedata.normalize("NFC", text.translate(INVISIBLE))
    # Python's csv module writes this on Windows when it is given a file in text mode.
    return COLOUR_CODE.sub("", text.replace("\r\r\n", "\n"))


def _split(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline=None)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _head(text: str, separator: str) -> Worksheet:
    records = filter(any, _split(text[:100_000], separator, strict=False))
    return Worksheet(_lines(list(islice(records, HEAD_LINES)), ReadObserver()))


def _records(source: str, text: str, separator: str) -> list[list[str]]:
    # Stray quotes are harmless until one swallows the rows after it.
    with suppress(csv.Error):
        records = list(_split(text, separator, strict=True))
        if '"' not in text or not any(_holds_rows(record, separator) for record in records):
            return records
    records = []
    with suppress(csv.Error):
        for record in _split(text, separator, strict=False):
            if any("\n" in cell for cell in record):
                break
            records.append(record)
        else:
            return records
    raise BadInput(
        f"{source}, row {len(records) + 1}: a quotation mark is never closed, or a cell is far too "
        "long. Close or remove the mark."
    )


def _holds_rows(record: list[str], separator: str) -> bool:
    """Whether a cell of several lines has just the separators that so many rows would have."""
    cells = (cell for cell in record if "\n" in cell and len(record) > 2)
    return any(
        cell.count(separator) - cell.count(f"{separator} ") == cell.count("\n") * (len(record) - 1)
        for cell in cells
    )


def _lines(records: Sequence[Sequence[object]], witness: ReadObserver) -> list[Line]:
    numbered = enumerate(witness.track(records, "Reading", len(records)), 1)
    lines = (Line(n, list(map(_cell, record))) for n, record in numbered)
    return [line for line in lines if line.cells.count("") < len(line.cells)]


def _cell(value: object) -> Cell:
    if isinstance(value, str):
        if not value.isascii():
            value = unicodedata.normalize("NFC", value.translate(INVISIBLE).replace("\xa0", " "))
        text = value.strip()
        if SCIENTIFIC.fullmatch(text):
            return Decimal(text.replace(",", "."))
        # Exporters write ="007" to keep Excel from dropping the zeros.
        return text[2:-1] if text.startswith('="') and text.endswith('"') else restored(text)
    if isinstance(value, datetime):
        return value.date()
    if isinstance(value, date):
        return value
    if isinstance(value, int | float) and not isinstance(value, bool):
        # Excel keeps 15 digits; the rest, like the crumbs of a sum, is binary noise.
        return Decimal(f"{round(value, 9):.15g}")
    return str(value)
