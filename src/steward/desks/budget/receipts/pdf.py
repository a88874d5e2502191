"""The text of a PDF, within fixed limits."""

import io

from steward.mail import Attachment

MOST_BYTES = 5 * 1024 * 1024
MOST_PAGES = 10
MOST_DRAWING = 1024 * 1024
"""Bytes of drawing commands once unpacked, with which the time to read them grows."""


def is_pdf(file: Attachment) -> bool:
    """Shops often send one as application/octet-stream."""
    return b"%PDF-" in file.content[:1024]


def text_of_pdf(content: bytes) -> str:
    """Empty for a scan, and for a file that is locked, broken or past a limit."""
    if len(content) > MOST_BYTES:
        return ""
    from pypdf import PdfReader

    try:
        pages = PdfReader(io.BytesIO(content)).pages
        if len(pages) > MOST_PAGES:
            return ""
        drawn = 0
        for page in pages:
            contents = page.get_contents()
            drawn += 0 if contents is None else len(contents.get_data())
            if drawn > MOST_DRAWING:
                return ""
        # Only the layout keeps a label on the line of a price that was drawn after it.
        return "\n".join(
            page.extract_text(extraction_mode="layout").strip() or page.extract_text()
            for page in pages
            if "/Contents" in page
        )
    except Exception:  # A damaged file can make pypdf raise an error of any kind.
        return ""
