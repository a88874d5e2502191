"""APPLY and its modifiers, which are taken out of a mail before the rest of it is read."""

import re
from dataclasses import dataclass, replace

from steward.core.tokens import tokens_in
from steward.desks.budget.acts import Apply, Modify
from steward.desks.budget.requests import ALLOW_LINES, Modifiers
from steward.language.spans import Span
from steward.language.words import bare, blanked, plain

_KEYS = r"(?:allow|restore|phase|token)"
_MODIFIER = re.compile(
    rf"(?<![\w\"'“`])(?P<key>{_KEYS})[ \t]{{0,3}}:[ \t]{{0,3}}"
    rf"(?P<value>[^\n.!?;]{{0,80}}?)(?=[ ,]{{1,3}}(?:{_KEYS}[ ]?:|apply [abc]\b)|[\n.!;]|$)"
)
_PROTECTION = r"(?:protected|safety ?net)"
_ALLOWANCES = re.compile(rf"{_PROTECTION}(?: (?:and )?{_PROTECTION})*(?: (?:please|thanks))?")
_BEFORE_A_MODIFIER = re.compile(
    r"[\s*•-]*(?:(?:and|with|plus|please|yes|ok) )*|[^>]*(?:\d\w*|short|due|apply [abc])"
    r"(?: and| with)? +"
)
_APPLY = re.compile(
    r"\bap{1,2}l{1,2}y:?\s+(?:option |plan )?(?P<choice>[abc]|(?<=option )[123])\b"
    r"(?:\s+(?:token )?<?(?P<token>(?=[a-z]*\d)[a-z0-9]{4,32}|(?![a-z]*[aeiou][a-z]*[aeiou][a-z]*"
    r"[aeiou])[a-z]{8,32})\b>?)?(?: ?<mailto:[^>\s]{0,2000}>)?"
)
_POLITE = r"(?:yes|yep|yeah|ok|okay|sure|please|pls|so|then|just|now|let's|go ahead and|thanks)"
_BEFORE_APPLY = re.compile(
    rf"(?:^|[\n.!;,]|\s[-–—]|(?:approved|answer|choice|steward):)[\s*_]*(?:{_POLITE} )*$"
)
_AFTER_APPLY = re.compile(
    r"[*_]*(?: (?:please|pls|now|then|for (?:me|us)))* *"
    r"(?:$|[\n.!;,](?!\.)|[-–—]|(?:and )?than|thx|[^\x00-\x7f])"
)
_LEADS_UP_TO_IT = re.compile(
    r"(?:\b(?:i|we|to|not|\w+n't|should|would|could|or|with|if)|:)\s*\n\s*$"
)
_MOST_DAYS = 366


@dataclass(frozen=True, slots=True)
class Commands:
    rest: str
    """The text at its own length. Modifiers are blanked out, and APPLY reads as "yes"."""
    modifiers: list[Modify]
    approvals: list[Apply]


def take_commands(text: str) -> Commands:
    modifiers = _modifiers(plain(text))
    rest = blanked(text, [one.span for one in modifiers])
    approvals, lowered = [], plain(rest)
    for match in _APPLY.finditer(lowered):
        before, span = lowered[: match.start()], Span(*match.span())
        stands_alone = _BEFORE_APPLY.search(before[-60:]) and _AFTER_APPLY.match(lowered, span.end)
        is_a_word = not match["token"] and re.match(r" +[a-z]{3,}", lowered[span.end :])
        if stands_alone or not is_a_word:  # Not so "apply a discount".
            letter = "ABC"["abc123".index(match["choice"]) % 3]
            is_cited = _LEADS_UP_TO_IT.search(before[-60:]) and "answer:" not in before
            is_plain = bool(stands_alone and not is_cited)
            approvals.append(
                Apply(span=span, letter=letter, token=match["token"], is_plain=is_plain)
            )
            rest = f"{rest[: span.start]}{'yes':>{span.end - span.start}}{rest[span.end :]}"
    named = {one.token for one in approvals} | {one.token for one in modifiers} | {*tokens_in(text)}
    if len({one.letter for one in approvals}) > 1 or len(named - {None}) > 1:
        approvals = [replace(one, is_plain=False) for one in approvals]
    return Commands(rest, modifiers, approvals)


def _modifiers(lowered: str) -> list[Modify]:
    """One that is quoted, negated or asked about does not count."""
    found, position = [], 0
    for match in _MODIFIER.finditer(lowered):
        lead = re.split(r"[\n,.;!?]", lowered[position : match.start()])[-1]
        if _BEFORE_A_MODIFIER.fullmatch(lead) and not re.search(r"\bno|n't|\bif\b", lead):
            found.append(_modifier(Span(*match.span()), match["key"], bare(match["value"])))
            position = match.end()
    return found


def _modifier(span: Span, key: str, value: str) -> Modify:
    days = re.fullmatch(r"(?:within |in )?(\d{1,4}) ?(?:d|days?)?", value)
    if key == "token" and value.isalnum():
        return Modify(span=span, token=value)
    if key == "allow" and _ALLOWANCES.fullmatch(value):
        named = frozenset(kind for kind in ALLOW_LINES if kind.value.split()[0] in value)
        return Modify(span=span, modifiers=Modifiers(named))
    if key == "restore" and days and 1 <= int(days[1]) <= _MOST_DAYS:
        return Modify(span=span, modifiers=Modifiers(restore_days=int(days[1])))
    if key == "phase" and value:
        return Modify(span=span, modifiers=Modifiers(phase=value))
    return Modify(span=span, misread=key.upper())
