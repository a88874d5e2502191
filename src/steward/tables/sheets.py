"""A text file or a workbook as lines of cells."""

import csv
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from itertools import islice
from pathlib import Path

from steward.core.errors import BadInput
from steward.tables.cells import Cell, Line, Sheet
from steward.tables.encoding import decode

MAX_MEGABYTES = 50
MAX_UNPACKED_MEGABYTES = 250
MAX_ROWS = 500_000
MAX_CELLS = 30_000_000
SEPARATORS = ",;\t|"
HEAD_LINES = 100
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202b\u202c\u2060\x1a"))
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
SCIENTIFIC = re.compile(r"-?\d[.,]\d+[eE][+-]0\d")
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
LAST_CELL = re.compile(r'<dimension ref="\w+:([A-Z]{1,3})(\d{1,8})"')
SAVE_AGAIN = "Save it as CSV (UTF-8) or xlsx."


def read_sheets(path: Path, fit: Callable[[Sheet], int]) -> list[Sheet]:
    """A workbook's visible sheets, or a text file split at the separator that `fit` rates best."""
    data = _read_bytes(path)
    if data.startswith((ZIP, OLD_EXCEL)):
        return _workbook_sheets(path, data)
    text = _as_text(path, data)
    separators = SEPARATORS
    if declared := SEPARATOR_LINE.match(text):
        separators, text = declared[1] + SEPARATORS, text[declared.end() :]
    separator = max(separators, key=lambda separator: fit(_head(text, separator)))
    return [Sheet(_lines(_records(path, text, separator)), separator=separator)]


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > MAX_MEGABYTES * 2**20:
        raise _too_large(path, f"{MAX_MEGABYTES} MB")
    return data


def _too_large(path: Path, limit: str) -> BadInput:
    return BadInput(f"{path} is over the limit of {limit}. Split it into smaller files.")


def _as_text(path: Path, data: bytes) -> str:
    if data.startswith(b"%PDF"):
        raise BadInput(f"{path} is a PDF, not a table. Export CSV or xlsx instead.")
    try:
        text = decode(data).rstrip("\0")
    except UnicodeError:
        raise BadInput(f"{path} is not text in any usual encoding. {SAVE_AGAIN}") from None
    if "\0" in text:
        raise BadInput(f"{path} is neither text nor a spreadsheet. {SAVE_AGAIN}")
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS:
        raise _too_large(path, f"{MAX_ROWS:,} rows")
    if not text.isascii() or "\x1a" in text:
        text = unicodedata.normalize("NFC", text.translate(INVISIBLE))
    # Python's csv module writes this on Windows when it is given a file in text mode.
    return COLOUR_CODE.sub("", text.replace("\r\r\n", "\n"))


def _split(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline=None)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _head(text: str, separator: str) -> Sheet:
    records = islice(_split(text[:100_000], separator, strict=False), HEAD_LINES)
    return Sheet([Line(n, list(map(_cell, record))) for n, record in enumerate(records, 1)])


def _records(path: Path, text: str, separator: str) -> list[list[str]]:
    try:
        return list(_split(text, separator, strict=True))
    except csv.Error:
        pass
    # Stray quotes are harmless until one swallows the rows after it.
    records: list[list[str]] = []
    try:
        for record in _split(text, separator, strict=False):
            if any("\n" in cell for cell in record):
                break
            records.append(record)
        else:
            return records
    except csv.Error:
        pass
    raise BadInput(
        f"{path}, row {len(records) + 1}: a quotation mark is never closed, or a cell is far too "
        "long. Close or remove the mark."
    )


def _workbook_sheets(path: Path, data: bytes) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        if data.startswith(ZIP):
            _check_unpacked_size(path, data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = []
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                if sheet.total_height > MAX_ROWS:
                    raise _too_large(path, f"{MAX_ROWS:,} rows")
                rows = sheet.to_python(skip_empty_area=False)
                sheets.append(Sheet(_lines(rows), name=about.name))
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise BadInput(
            f"{path} is no workbook, or is damaged or locked with a password. {SAVE_AGAIN}"
        ) from None
    return sheets


def _check_unpacked_size(path: Path, data: bytes) -> None:
    """A sheet is loaded as a full rectangle, so one stray far-off cell can take all memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
            raise _too_large(path, f"{MAX_UNPACKED_MEGABYTES} MB unpacked")
        for name in archive.namelist():
            if not name.startswith("xl/worksheets/sheet"):
                continue
            with archive.open(name) as part:
                corner = LAST_CELL.search(part.read(4096).decode("ascii", "replace"))
            if corner and _column_number(corner[1]) * int(corner[2]) > MAX_CELLS:
                raise BadInput(
                    f"{path} has a sheet that reaches cell {corner[1]}{corner[2]}, over the limit "
                    f"of {MAX_CELLS:,} cells. Delete the unused rows and columns."
                )


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**at for at, letter in enumerate(letters[::-1]))


def _lines(records: Iterable[Sequence[object]]) -> list[Line]:
    lines = (Line(n, list(map(_cell, record))) for n, record in enumerate(records, 1))
    return [line for line in lines if line.cells.count("") < len(line.cells)]


def _cell(value: object) -> Cell:
    if isinstance(value, str):
        text = value.strip()
        if SCIENTIFIC.fullmatch(text):
            return Decimal(text.replace(",", "."))
        # Exporters write ="007" to keep Excel from dropping the zeros.
        return text[2:-1] if text.startswith('="') and text.endswith('"') else text
    if isinstance(value, datetime):
        return value.date()
    if isinstance(value, date):
        return value
    if isinstance(value, int | float) and not isinstance(value, bool):
        # Excel keeps 15 digits; the rest, like the crumbs of a sum, is binary noise.
        return Decimal(f"{round(value, 9):.15g}")
    return str(value)
