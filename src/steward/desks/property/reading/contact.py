"""What a sender is called, and how else they can be reached."""

import re

_PHONE = (
    r"(?<![\w$#/.-])(?:\+\d[\d ().-]{7,16}\d|(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])?\d{3}[.-]\d{4})"
)
_GIVEN = re.compile(
    r"(?:^\W{0,3}(?:(?:cell|mobile|contact|home) ?)?(?:phone|tel(?:ephone|[eé]fono)?|cell|mobile)"
    r"(?: number| no\.?| #)?|\b(?:call|text|reach) (?:me|us)(?: at| on)?"
    r"|\bmy (?:cell|phone|number|phone number)(?: is)?)[\s:*]{0,4}"
    r"(\+?\(?\d[\d ().-]{5,17}\d)",
    re.IGNORECASE | re.MULTILINE,
)
_ANYWHERE = re.compile(rf"({_PHONE})(?![\w-])")
_NAME = re.compile(r"[^\W\d_][^\W\d_'’.-]*(?:[ '’.-]{1,2}[^\W\d_]+){0,4}\.?")
_DIGITS = re.compile(r"\d(?:[ ().-]*+\d){6}")


def is_a_name(signed: str) -> bool:
    return (
        len(signed) <= 60 and bool(_NAME.fullmatch(signed)) and not re.search(r"\w\w\.\w\w", signed)
    )


def phone_in(text: str, *, is_all_theirs: bool) -> str:
    """A listing site adds numbers of its own, so there only one given as the renter's counts."""
    if not _DIGITS.search(text):  # Far quicker than the patterns, and most mail ends here.
        return ""
    found = _GIVEN.search(text) or (_ANYWHERE.search(text) if is_all_theirs else None)
    return found[1] if found and sum(map(str.isdigit, found[1])) >= 7 else ""
