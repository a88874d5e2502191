"""Reads the orders that list, stop, pause and resume rules."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from steward.desks.budget.gate import vocabulary
from steward.desks.budget.gate.follow_ups import is_a_question
from steward.desks.budget.rules.sentences import ASKING, THIS_PAYEE, sentences_in

_RULES = (
    r"(?:(?:the|my|our|your|all|all the|all my) )?"
    r"(?:rules?|auto\w*(?: (?:filing|categori\w+|rules))?|everything)"
)
_LIST = re.compile(
    r"(?:(?:list|show|send|tell|see|view|give)(?: me| us)?"
    r"(?: (?:all|of|the|my|our|your|current|standing|a list))*"
    r"|(?:what|which)(?: are)?(?: (?:the|my|our|your|current))*|my|our) ?rules\b.*|rules"
    r"|what do you (?:file|handle|do) (?:automatically|on your own)"
)
_PAUSE = re.compile(
    rf"(?:pause|suspend)(?: (?:all )?{_RULES}| filing| all| steward)?(?: for now)?|"
    rf"(?:stop|turn off) {_RULES}"
)
_RESUME = re.compile(
    rf"(?:resume|unpause)(?: (?:all )?{_RULES}| filing| all| steward)?|turn (?:back )?on {_RULES}"
)
_STOP = re.compile(
    r"(?:(?:stop|quit|don't|do not|never)(?: (?:always|automatically))? (?:auto ?)?"
    r"(?:handl|fil|categori[sz]|do|putt?|auto)\w*(?: for)?|(?:always )?ask(?: me| us)?"
    r"(?: again)? about"
    r"|(?:stop|forget|remove|delete|drop|cancel|revoke|end|disable|turn off)"
    r"(?: the| my| our| that| this)?(?: rules?(?: for| on| about)?|(?=.* rules?$))) ?(?P<payee>.*?)"
    r"(?: (?:as|under|in) (?P<category>.+?))?"
    r"(?: (?:rules?|automatically|for me|for us|on your own|any ?more|again|from now on|charges"
    r"|transactions))*"
)


class Switch(Enum):
    LIST = auto()
    PAUSE = auto()
    RESUME = auto()


@dataclass(frozen=True, slots=True)
class Stop:
    payee: str | None
    """None is the payee of the thread."""
    category: str | None


def find_switch(text: str) -> Switch | Stop | None:
    for sentence in sentences_in(text):
        said = re.sub(r"(?: (?:please|thanks|thank you|now))+$", "", vocabulary.bare(sentence))
        said = ASKING.sub("", said)
        if _LIST.fullmatch(said):
            return Switch.LIST
        if is_a_question(sentence):
            continue
        for pattern, switch in ((_PAUSE, Switch.PAUSE), (_RESUME, Switch.RESUME)):
            if pattern.fullmatch(said):
                return switch
        if stop := _STOP.fullmatch(said):
            payee = None if THIS_PAYEE.fullmatch(stop["payee"]) else stop["payee"]
            return Stop(payee, stop["category"])
    return None
