"""The text of a PDF, within fixed limits."""

import io
import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING

from steward.mail.mime import Attachment

if TYPE_CHECKING:
    from pypdf import PageObject

MOST_PDFS = 3
MOST_BYTES = 5 * 1024 * 1024
MOST_PAGES = 10
MOST_DRAWING = 512 * 1024
"""Bytes of drawing commands once unpacked, with which the time to read them grows."""
_MOST_UNPACKED = 4 * 1024 * 1024


@dataclass(frozen=True, slots=True)
class Pdf:
    """It has either its text, or the `problem` that kept it from being read."""

    file: Attachment
    text: str = field(default="", repr=False)
    problem: str = ""


def is_pdf(file: Attachment) -> bool:
    """Shops often send one as application/octet-stream."""
    return b"%PDF-" in file.content[:1024]


def open_pdfs(files: Iterable[Attachment]) -> tuple[Pdf, ...]:
    """Open the first few of these files that are PDFs."""
    return tuple(map(_opened, islice(filter(is_pdf, files), MOST_PDFS)))


def _opened(file: Attachment) -> Pdf:
    if len(file.content) > MOST_BYTES:
        return Pdf(file, problem=f"a PDF larger than {MOST_BYTES >> 20} MiB")
    from pypdf import PdfReader, apply_configuration
    from pypdf.errors import FileNotDecryptedError

    logging.getLogger("pypdf").setLevel(logging.ERROR)  # Its warnings quote the file.
    try:
        with apply_configuration(
            zlib_maximum_output_length=_MOST_UNPACKED,
            lzw_maximum_output_length=_MOST_UNPACKED,
            array_based_stream_maximum_output_length=_MOST_UNPACKED,
        ):
            pages = PdfReader(io.BytesIO(file.content)).pages
            if len(pages) > MOST_PAGES:
                return Pdf(file, problem=f"a PDF of more than {MOST_PAGES} pages")
            if sum(map(_drawing_size, pages)) > MOST_DRAWING:
                return Pdf(file, problem="a PDF with too much on its pages")
            text = "\n".join(_text(page) for page in pages if _drawing_size(page))
    except FileNotDecryptedError:
        return Pdf(file, problem="a PDF locked with a password")
    except Exception:  # A damaged file can make pypdf raise an error of any kind.
        return Pdf(file, problem="a damaged PDF")
    return (
        Pdf(file, text) if text.strip() else Pdf(file, problem="a PDF with no text, as a scan is")
    )


def _drawing_size(page: "PageObject") -> int:
    contents = page.get_contents()
    return 0 if contents is None else len(contents.get_data())


def _text(page: "PageObject") -> str:
    """Only the layout keeps a label on the line of its price, but it misses text in forms."""
    return page.extract_text(extraction_mode="layout").strip() or page.extract_text()
