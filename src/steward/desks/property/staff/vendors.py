"""Whom a colleague wants sent, in the same breath as the fault."""

import re
from dataclasses import dataclass

from steward.core.records import Shelf
from steward.desks.property.directory import Vendor
from steward.desks.property.reading.repairs import names_a_problem
from steward.desks.property.reading.sentences import sentences

_CALLS_FOR = re.compile(
    r"(?:\b(?:and|then|please|just|let['’]s|(?:can|could|would) you) )*"
    r"(?P<not>(?:don['’]?t|do not|never) )?"
    r"\b(?:(?P<sends>(?:send|give|assign|dispatch) (?:(?:it|this|that)(?: one)? )?to"
    r"|send|dispatch)|call|get|use|have|ask)"
    r" (?:out )?(?P<name>[\w&'’-]+(?: [\w&'’-]+){0,3})",
    re.IGNORECASE,
)
_NOBODY = re.compile(
    r"\b(?:(?:don['’]?t|do not|no need to) (?:dispatch|(?:send|call) "
    r"(?:(?:any|some)(?:one|body)|it\b|(?:a|the) (?:vendor|contractor|plumber|\w+ician|handyman)))"
    r"|no (?:vendor|dispatch)|just log it"
    r"|i(?:['’]ll| will) (?:\w+ ){1,4}myself)",
    re.IGNORECASE,
)
_ENDS = re.compile(r"(?:,? (?:out|over|please|thanks))*\s*(?:[.!?\n]\s*|$)", re.IGNORECASE)
_A_NAME = re.compile(
    r"((?!\w+day|Tomorrow|Some|Maintenance|Plumber|Electrician)[A-Z][a-z'’]+(?: [A-Z&][\w'’]*)*)"
    r"(?: out| over| please| thanks)*"
)
_LONGEST = 4000


@dataclass(frozen=True, slots=True)
class Sending:
    problem: str
    """Without a sentence that only says whom to send."""
    vendor: Vendor | str | None = None
    """Or why nobody is to be called. With None, it is the usual one for the trade."""


def read_sending(words: str, shelf: Shelf) -> Sending:
    held = None
    for called in _CALLS_FOR.finditer(words[:_LONGEST]):
        vendor, length = _named(called["name"], shelf)
        if vendor and called["not"]:
            held = f"{vendor.name} is not to be sent, so no vendor was called."
        elif vendor:
            ends = _ENDS.match(words, called.start("name") + length)
            rest = words[: called.start()] + words[ends.end() :] if ends else words
            return Sending(rest.strip(" ,;-\n") if names_a_problem(rest) else words, vendor)
        elif called["sends"] and (unknown := _A_NAME.fullmatch(called["name"])):
            name = unknown[1]
            held = f'I cannot tell which vendor on file "{name}" is, so none was called.'
    if _NOBODY.search(words[:_LONGEST]):
        kept = (one for one in sentences(words) if names_a_problem(one) or not _NOBODY.search(one))
        return Sending(
            " ".join(kept) or words, "It was to be logged only, so no vendor was called."
        )
    return Sending(words, held)


def _named(words: str, shelf: Shelf) -> tuple[Vendor | None, int]:
    """The one firm whose name, or a part of it, opens the words, and that part's length."""
    vendors = [one for one in shelf.records(Vendor) if one.email]
    said = words.split()
    for count in range(len(said), 0, -1):
        name = " ".join(said[:count])
        found = [one for one in vendors if f" {name} ".casefold() in f" {one.name} ".casefold()]
        # "They have air in the pipes" does not call for Ember Air.
        is_a_name = name[0].isupper() or any(one.name.casefold() == name for one in found)
        if is_a_name and len({one.name for one in found}) == 1:
            return found[0], len(name)
    return None, 0
