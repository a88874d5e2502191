"""Reads the orders that list, stop, pause and resume rules."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from steward.desks.budget.gate.vocabulary import bare, is_a_question
from steward.desks.budget.rules.sentences import ASKING, THIS_PAYEE

_OURS = r"(?:(?:all|of|the|my|our|your|current|standing) )*"
_RULES = rf"{_OURS}(?:rules|auto\w*(?: (?:filing|categori\w+|rules))?|everything)"
_LIST = re.compile(
    rf"(?:(?:list|show|send|tell|see|view|give)(?: me| us)?(?: a list)? |(?:what|which)(?: are)? )?"
    rf"{_OURS}rules(?: (?:do|are|have) .*)?|what do you (?:file|handle|do) "
    r"(?:automatically|on your own)"
)
# A pause takes autonomy away, so whatever follows the word, it is safe to obey.
_PAUSE = re.compile(rf"(?:pause|suspend)\b.*|(?:stop|turn off) {_RULES}(?: for now)?")
_RESUME = re.compile(rf"(?:resume|unpause)(?: {_RULES}| filing| all)?|turn (?:back )?on {_RULES}")
_HANDLE = r"(?:auto ?)?(?:handl|fil|categori[sz]|do|putt?|auto)\w*(?: filing)?(?: for)?"
_STOP = re.compile(
    rf"(?:(?:stop|quit|never|no more|(?:i )?(?:don't|do not)(?: want you to)?)"
    rf"(?: always| automatically)? {_HANDLE}|(?:always )?ask(?: me| us)?(?: again)? about"
    r"|(?:stop|forget|remove|delete|drop|cancel|revoke|end|disable|turn off)"
    r"(?: the| my| our| that| this)?(?: rule(?: for| on| about)?\b|(?=.* rules?$))) ?"
    r"(?P<payee>.*?)(?: (?:as|under|in) (?P<category>.+?))?"
    r"(?: (?:rule|automatically|for me|for us|on your own|any ?more|again|from now on|charges"
    r"|transactions))*"
)

_NO_PAYEE = re.compile(
    r"(?:it|that|this|them|so|anything|yet)\b.*\b(?:yet|now|until|till|before|unless|if|without)\b"
)
"""As in "Don't do it until Friday", which is about what its thread asked."""


class Switch(Enum):
    LIST = auto()
    PAUSE = auto()
    RESUME = auto()


@dataclass(frozen=True, slots=True)
class Stop:
    payee: str | None = None
    """None is the payee of the thread."""
    category: str | None = None
    is_for_all: bool = False


def switch_in(sentence: str) -> Switch | Stop | None:
    said = re.sub(r"(?: (?:please|thanks|thank you|now)){1,3}$", "", bare(sentence[:300]))
    said = ASKING.sub("", said)
    if _LIST.fullmatch(said):
        return Switch.LIST
    if is_a_question(sentence):
        return None
    for pattern, switch in ((_PAUSE, Switch.PAUSE), (_RESUME, Switch.RESUME)):
        if pattern.fullmatch(said):
            return switch
    if said in ("stop", "stop it", "stop that", "stop this"):
        return Stop()
    stop = _STOP.fullmatch(said)
    if stop is None or _NO_PAYEE.match(stop["payee"]):
        return None
    if re.fullmatch(rf"{_RULES}|anything", stop["payee"]):
        return Stop(is_for_all=True)
    return Stop(None if THIS_PAYEE.fullmatch(stop["payee"]) else stop["payee"], stop["category"])
