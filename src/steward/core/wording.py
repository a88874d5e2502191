"""Small helpers for English wording that every desk shares."""

from collections.abc import Sequence

from steward.mail.document import MOST_LISTED


def listed(items: Sequence[str], last: str = "and") -> str:
    """Returns "a, b and c". Of a very long list it names the first items and counts the others."""
    if len(items) > MOST_LISTED:
        items = [*items[:MOST_LISTED], f"{len(items) - MOST_LISTED:,} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"
