"""How dates and other people's words are put, the same in every mail."""

import re
from datetime import date

from steward.language.sentences import without_greeting

_JOINING = re.compile(r"^(?:(?:and|also|oh|plus|btw|by the way|quick question)\b[\s,:-]*)+", re.I)


def dated(when: date) -> str:
    return f"{when:%B} {when.day}, {when.year}"


def ordinal(number: int) -> str:
    ending = (
        "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    )
    return f"{number}{ending}"


def opening(text: str) -> str:
    """Fit to begin a sentence."""
    return text[:1].upper() + text[1:]


def shortened(text: str, most: int) -> str:
    line = " ".join(text[: most * 4].split())
    return line if len(line) <= most else f"{line[: most - 3].rstrip()}..."


def standing_alone(words: str) -> str:
    """Without the "also" that joined it to what came before."""
    return opening(_JOINING.sub("", without_greeting(words)) or words)
