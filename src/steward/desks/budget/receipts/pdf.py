"""The text of a PDF, within fixed limits."""

import io
import logging
from typing import TYPE_CHECKING

from steward.mail import Attachment

if TYPE_CHECKING:
    from pypdf import PageObject

MOST_BYTES = 5 * 1024 * 1024
MOST_PAGES = 10
MOST_DRAWING = 512 * 1024
"""Bytes of drawing commands once unpacked, with which the time to read them grows."""
_MOST_UNPACKED = 4 * 1024 * 1024


def is_pdf(file: Attachment) -> bool:
    """Shops often send one as application/octet-stream."""
    return b"%PDF-" in file.content[:1024]


def text_of_pdf(content: bytes) -> str:
    """Empty for a scan, and for a file that is locked, broken or past a limit."""
    if len(content) > MOST_BYTES:
        return ""
    from pypdf import PdfReader, apply_configuration

    logging.getLogger("pypdf").setLevel(logging.ERROR)  # Its warnings quote the file.
    try:
        with apply_configuration(
            zlib_maximum_output_length=_MOST_UNPACKED,
            lzw_maximum_output_length=_MOST_UNPACKED,
            array_based_stream_maximum_output_length=_MOST_UNPACKED,
        ):
            pages = PdfReader(io.BytesIO(content)).pages
            if len(pages) > MOST_PAGES or sum(map(_drawing_size, pages)) > MOST_DRAWING:
                return ""
            return "\n".join(_text(page) for page in pages if _drawing_size(page))
    except Exception:  # A damaged file can make pypdf raise an error of any kind.
        return ""


def _drawing_size(page: "PageObject") -> int:
    contents = page.get_contents()
    return 0 if contents is None else len(contents.get_data())


def _text(page: "PageObject") -> str:
    """Only the layout keeps a label on the line of its price, but it misses text in forms."""
    return page.extract_text(extraction_mode="layout").strip() or page.extract_text()
