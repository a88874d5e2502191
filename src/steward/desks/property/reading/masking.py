"""Shows the model a colleague's mail with names that it knows how to read.

A mask is as long as what it hides, so the labels fit the mail as it was written.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import replace

from steward.desks.property.reading.references import with_addresses_as_words
from steward.language.spans import Span
from steward.models.labels import Labelled

_PLAIN_NAMES = ("Marco", "Mike", "Bob", "Al")


def with_plain_names(
    text: str, firms: Collection[str], label: Callable[[str], Labelled | None]
) -> Labelled | None:
    """The model knows no home's vendors, and may take "Volt" for a thing and not a name.

    If it leaves one unmarked, the mail is read again with a person's name in that place.
    Each address is shown as one word, so that no clause or name ends inside one.
    """
    text = with_addresses_as_words(text)
    labelled = label(text)
    names = {one for firm in firms for one in (firm, firm.partition(" ")[0]) if one[1:]}
    if labelled is None or not names:
        return labelled
    named = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(names, reverse=True)))})(?!\w)")
    spans = [Span(*found.span()) for found in named.finditer(text)]
    marked = [role.span for one in labelled.clauses for role in one.having("who", "not", "words")]
    if all(any(map(span.overlaps, marked)) for span in spans):
        return labelled
    again = label(named.sub(lambda found: _plain_name(len(found[0])), text))
    if again is None:
        return labelled

    def whole(span: Span) -> Span:
        return Span(span.start, max([span.end, *(one.end for one in spans if one.overlaps(span))]))

    clauses = (
        replace(
            clause,
            span=whole(clause.span),
            roles=tuple(replace(role, span=whole(role.span)) for role in clause.roles),
        )
        for clause in again.clauses
    )
    return replace(again, clauses=tuple(clauses))


def _plain_name(length: int) -> str:
    return next(name for name in _PLAIN_NAMES if len(name) <= length).ljust(length)
