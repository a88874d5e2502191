"""`ALLOW:`, `RESTORE:`, `PHASE:` and `TOKEN:`, taken out before the rest of a text is read."""

import re
from dataclasses import dataclass, replace

from steward.desks.budget.envelopes import Protection
from steward.desks.budget.gate.vocabulary import bare, plain

_KEYS = r"(?:allow|restore|phase|token)"
_MODIFIER = re.compile(
    rf"(?<![\w\"'“`])(?P<key>{_KEYS})[ \t]{{0,3}}:[ \t]{{0,3}}"
    rf"(?P<value>[^\n.!?;]{{0,80}}?)(?=[ ,]{{1,3}}(?:{_KEYS}[ ]?:|apply [abc]\b)|[\n.!?;]|$)"
)
_PROTECTION = r"(?:protected|safety ?net)"
_ALLOWANCES = re.compile(rf"{_PROTECTION}(?: (?:and )?{_PROTECTION})*(?: (?:please|thanks))?")
_MAY_PRECEDE = re.compile(
    r"[\s*•-]*(?:(?:and|with|plus|please|yes|ok) )*|.*(?:\d\w*|short|due|apply [abc])"
    r"(?: and| with)? +"
)
_NOT_MEANT = re.compile(r"\b(?:not|no|never|without|if|what|why|should|maybe|said)\b|n't|>")
_MOST_DAYS = 366

ALLOW_LINES = {Protection.PROTECTED: "ALLOW: protected", Protection.SAFETY_NET: "ALLOW: SafetyNet"}


@dataclass(frozen=True, slots=True)
class Modifiers:
    allowed: frozenset[Protection] = frozenset()
    restore_days: int | None = None
    phase: str | None = None

    def __bool__(self) -> bool:
        return bool(self.allowed) or self.reshape_a_plan

    @property
    def reshape_a_plan(self) -> bool:
        return self.restore_days is not None or self.phase is not None

    def over(self, earlier: "Modifiers") -> "Modifiers":
        return Modifiers(
            self.allowed | earlier.allowed,
            self.restore_days or earlier.restore_days,
            self.phase or earlier.phase,
        )


@dataclass(frozen=True, slots=True)
class Marked:
    rest: str
    modifiers: Modifiers = Modifiers()
    token: str | None = None
    misread: str | None = None
    """The key of a modifier whose value made no sense."""


def take_modifiers(text: str) -> Marked:
    lowered, marked, kept, position = plain(text), Marked(""), [], 0
    for match in _MODIFIER.finditer(lowered):
        clause = re.split(r"[\n,.;!?]", lowered[position : match.start()])[-1]
        is_question = lowered[match.end() : match.end() + 1] == "?"
        if is_question or _NOT_MEANT.search(clause) or not _MAY_PRECEDE.fullmatch(clause):
            continue
        marked = _with(marked, match["key"], bare(match["value"]))
        kept.append(text[position : match.start()])
        position = match.end()
    return replace(marked, rest="\n".join([*kept, text[position:]]).strip())


def _with(marked: Marked, key: str, value: str) -> Marked:
    found = marked.modifiers
    days = re.fullmatch(r"(?:within |in )?(\d{1,4}) ?(?:d|days?)?", value)
    if key == "token" and value.isalnum():
        return replace(marked, token=value)
    if key == "allow" and _ALLOWANCES.fullmatch(value):
        named = {kind for kind in ALLOW_LINES if kind.value.split()[0] in value}
        return replace(marked, modifiers=replace(found, allowed=found.allowed | named))
    if key == "restore" and days and 1 <= int(days[1]) <= _MOST_DAYS:
        return replace(marked, modifiers=replace(found, restore_days=int(days[1])))
    if key == "phase" and value:
        return replace(marked, modifiers=replace(found, phase=value))
    return replace(marked, misread=key.upper())
