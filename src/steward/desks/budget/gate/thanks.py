"""Tells thanks and passing remarks, which get no answer, from mail that wants one."""

import re

from steward.desks.budget.gate import vocabulary as words
from steward.desks.budget.gate.requests import Request
from steward.desks.budget.gate.vocabulary import any_of

_REACTS = any_of(
    r"great|perfect|awesome|cool|nice|good|lovely|brilliant|excellent|wonderful|super|amazing"
    r"|fantastic|sweet|yay|woohoo|phew|relief|star|legend|lifesaver|love it|the best|better"
    r"|ok|okay|k+|alright|noted|fair enough|makes sense|ouch|oof|yikes|wow|haha|lol"
)
_WANTS_MORE = any_of(
    r"but|not|no(?! (?:worries|problem))|never|\w+n't|still|again|please|pls|need|want|should"
    r"|help me|undo|apply|option|do (?:it|that|the|this)|go (?:ahead|with|for)|instead|other"
)


def gives_only_thanks(rest: str, request: Request) -> bool:
    """Thanks may come with chat, but with nothing that could be a request or a complaint."""
    # It also signs a request off, so beside a name it has to come first.
    thanks = words.GRATITUDE.search(rest.partition(words.NAME)[0])
    has_figures = request.amount or request.unclear_amount or words.MOVED.search(rest)
    has_trouble = words.tells_of_trouble(rest) or words.WISH_TO_FIX.search(rest)
    return bool(thanks) and not (has_figures or has_trouble or _may_want_more(rest))


def is_a_reaction(text: str) -> bool:
    """Whether a reply in which no request was found is only an ok, an emoji or a remark."""
    if words.ACKNOWLEDGEMENT.fullmatch(words.bare(text) or "ok"):
        return "?" not in text
    lowered = words.plain(text)
    return bool(_REACTS.search(lowered)) and not _may_want_more(lowered)


def _may_want_more(lowered: str) -> bool:
    patterns: tuple[re.Pattern[str], ...] = (words.ASKS, words.TO_MOVE, words.SCAN, _WANTS_MORE)
    return any(pattern.search(lowered) for pattern in patterns)
