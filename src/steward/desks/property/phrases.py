"""How dates, lists and names are put into words, the same in every mail."""

from collections.abc import Sequence
from datetime import date


def dated(when: date) -> str:
    return f"{when:%B} {when.day}, {when.year}"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def opening(text: str) -> str:
    """Fit to begin a sentence."""
    return text[:1].upper() + text[1:]


def shortened(text: str, most: int) -> str:
    line = " ".join(text[: most * 4].split())
    return line if len(line) <= most else f"{line[: most - 3].rstrip()}..."
