"""The limits on a receipt's PDF."""

from steward.mail.pdf import MOST_BYTES, MOST_DRAWING, MOST_PAGES

__all__ = ["MOST_BYTES", "MOST_DRAWING", "MOST_PAGES"]
