"""Workbooks, and archives of text files such as YNAB's export."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import TypeAlias
from xml.etree import ElementTree

from steward.core.errors import BadInput
from steward.tables import limits

Errors: TypeAlias = dict[tuple[int, int], str]

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}
TEXT_FILES = {".csv", ".tsv", ".txt", ".ofx", ".qfx"}
FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]{0,200}(?<!/)>""")
ERROR_CELL = re.compile(
    rb'<c r="([A-Z]{1,3})([1-9]\d{0,6})"[^<>]{0,60} t="e"[^<>]{0,60}>'
    rb"(?:<f[^<]{0,1500}(?:</f>)?)?<v>([^<]{1,20})"
)
BOOK, LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
CHUNK = 2**20


def packed_files(path: Path, data: bytes) -> dict[str, bytes] | None:
    """An archive's text files by name, or None if it is a workbook."""
    if not data.startswith(ZIP):
        return None
    with _opened(path, data) as archive:
        if WORKBOOK_PARTS.intersection(archive.namelist()):
            return None
        parts = [part for part in archive.infolist() if _is_text_file(part.filename)]
        if not parts:
            raise BadInput(f"{path} holds no CSV, TSV or OFX file. Unpack it, and name the file.")
        if sum(part.file_size for part in parts) > limits.MAX_MEGABYTES * 2**20:
            raise limits.too_large(path, f"{limits.MAX_MEGABYTES} MB unpacked")
        return {part.filename: b"".join(_chunks(archive, part)) for part in parts}


def workbook_sheets(path: Path, data: bytes) -> Iterator[tuple[str, Sequence[Sequence[object]]]]:
    """Each visible sheet's name and rows."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    errors: dict[str, Errors] = {}
    if data.startswith(ZIP):
        with _opened(path, data) as archive:
            errors = _by_sheet_name(archive, _survey(path, archive))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                limits.check_area(path, sheet.total_height, sheet.total_width)
                rows = sheet.to_python(skip_empty_area=False)
                for (row, column), error in errors.get(about.name, {}).items():
                    if row < len(rows) and column < len(rows[row]):
                        rows[row][column] = error
                yield about.name, rows
    except (CalamineError, RuntimeError):
        raise _damaged(path) from None


def _damaged(path: Path) -> BadInput:
    return BadInput(
        f"{path} is no workbook or zip file, or is damaged or locked with a password. "
        "Save it as CSV (UTF-8) or xlsx."
    )


@contextmanager
def _opened(path: Path, data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            if len(parts) > limits.MAX_PARTS:
                raise limits.too_large(path, f"{limits.MAX_PARTS:,} packed files")
            if sum(part.file_size for part in parts) > limits.MAX_UNPACKED_MEGABYTES * 2**20:
                raise limits.too_large(path, f"{limits.MAX_UNPACKED_MEGABYTES} MB unpacked")
            # zipfile cannot unpack the other methods a piece at a time.
            if any(
                p.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in parts
            ):
                raise _damaged(path)
            yield archive
    except (
        zipfile.BadZipFile,
        zlib.error,
        RuntimeError,
        EOFError,
        ValueError,
        KeyError,
        SyntaxError,
    ):
        raise _damaged(path) from None


def _is_text_file(name: str) -> bool:
    file = PurePosixPath(name)
    return file.suffix.lower() in TEXT_FILES and not file.name.startswith(".")


def _chunks(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[bytes]:
    """Stops at the declared size, so a part that understates it fails its checksum."""
    with archive.open(part) as file:
        while chunk := file.read(CHUNK):
            yield chunk


def _survey(path: Path, archive: zipfile.ZipFile) -> dict[str, Errors]:
    """Check how far the sheets reach, and return their errors by file name.

    calamine loads a sheet as a full rectangle, so one stray far-off cell can take all memory. And
    it gives `#REF!` as a blank, which would be read as nothing owed.
    """
    area = 0
    errors: dict[str, Errors] = defaultdict(dict)
    for part in archive.infolist():
        column, row, tail = b"", 0, b""
        for chunk in _chunks(archive, part):
            if "worksheets/" in part.filename and (cells := FILLED_CELL.findall(tail + chunk)):
                columns, rows = map(set, zip(*cells, strict=True))
                column = max(column, *columns, key=_column_number)
                row = max(row, *map(int, rows))
                if area + _column_number(column) * row > limits.MAX_CELLS or row > limits.MAX_ROWS:
                    raise BadInput(
                        f"{path} has a sheet that reaches cell {column.decode()}{row}, over the "
                        f"limit of {limits.MAX_ROWS:,} rows and {limits.MAX_CELLS:,} cells. "
                        "Delete the unused rows and columns, or split it into smaller files."
                    )
            for letters, number, error in (
                ERROR_CELL.findall(tail + chunk) if b't="e"' in tail + chunk else ()
            ):
                place = int(number) - 1, _column_number(letters) - 1
                errors[PurePosixPath(part.filename).name][place] = error.decode("ascii", "replace")
            tail = chunk[-2000:]
        area += _column_number(column) * row
    return errors


def _by_sheet_name(archive: zipfile.ZipFile, errors: dict[str, Errors]) -> dict[str, Errors]:
    if not errors:
        return {}
    links, book = (ElementTree.fromstring(archive.read(name)) for name in (LINKS, BOOK))
    files = {link.get("Id"): PurePosixPath(link.get("Target", "")).name for link in links}
    return {
        sheet.get("name", ""): errors.get(files.get(value, ""), {})
        for sheet in book.iterfind(".//{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**at for at, letter in enumerate(letters.upper()[::-1]))
