"""Reads a look-up: which figure a mail asks for, if it asks for no change."""

import re
from enum import StrEnum

from steward.desks.budget.gate import vocabulary as words
from steward.desks.budget.gate.requests import Request, Want
from steward.desks.budget.gate.vocabulary import NAME, any_of

_BALANCE = r"bal[ae]?n[cs]es?(?! (?:\w+ ){0,2}out\b)"
HOW_MUCH = any_of(
    rf"{_BALANCE}|bal|left|remain(?:s|ing)?|available|status|update|figure(?! out)"
    r"|can (?:i|we) afford|any (?:money|left) in|how much(?! (?:is|are) \S+ (?:short|over))"
    r"|where (?:does|do|is|are) (?:\S+ ){1,3}(?:stand|at)|(?:any|is there) room"
    r"|(?:what(?:'s|s| is)|what do (?:we|i) have) in|how (?:are we|am i) fixed"
    r"|how(?:'s|s| is| are)? \S+(?: \S+)? (?:doing|looking|holding up)"
    r"|(?:do (?:i|we) have|have (?:i|we) got|is there) enough"
    rf"|(?:is|are) (?:the |our )?{NAME}+ (?:covered|funded|paid)"
)
_OF_ALL = any_of(
    rf"{_BALANCE}|how much (?:\S+ ){{0,4}}(?:left|have|in|unassigned|to assign)"
    r"|what(?:'s|s| is) (?:left|(?:in )?ready to assign)|where(?:'s| is) (?:all )?(?:the|our"
    r"|my) money"
    r"|overview|summary|rundown|snapshot|(?:full|whole|big) picture|where do (?:we|i|things) stand"
    r"|(?:show|list|send|see|give)(?: (?:me|us|all|of|the|my|our|every))* "
    r"(?:envelopes?|categories|budget|numbers|figures)"
)
_SPENT = any_of(
    r"(?:what|how much)(?:'s| \S+){0,4}? (?:spen[dt]|spending|(?:gone|went) (?:on|to|from))"
)
_TO_SPEND = any_of(r"(?:to|can (?:i|we)|(?:i|we) can)(?: still)? spend")
_BILLS = any_of(
    r"(?:what|which|any|upcoming|list|show)(?: (?:me|the|our|are))* bills|what(?:'s|s| is) due"
)
_FOR_A_PURCHASE = any_of(r"afford|room|enough")


class Figure(StrEnum):
    BALANCE = "balance"
    SPENDING = "spending"
    BILLS = "bills"


def figure_asked_for(rest: str, request: Request) -> Figure | None:
    """`rest` is the text in lower case, with names and amounts blanked out."""
    if _BILLS.search(rest) and not request.mentions:
        return Figure.BILLS
    if words.tells_of_trouble(rest):
        return None
    is_asked = HOW_MUCH.search(rest) if request.mentions else _OF_ALL.search(rest)
    if is_asked and _FOR_A_PURCHASE.search(rest) and (request.want is Want.FIX or "afford" in rest):
        return Figure.BALANCE
    if request.amount or request.want is not Want.FIX:
        return None
    if _SPENT.search(rest) and not _TO_SPEND.search(rest):
        return Figure.SPENDING
    return Figure.BALANCE if is_asked else None


def asks_plainly(rest: str) -> bool:
    """A question that is made of little but names and everyday words, whatever its idiom."""
    said = (word.partition("'")[0] for word in words.bare(rest).split())
    said = (word for word in said if not words.is_courtesy(word))
    strange = [word for word in said if word not in words.EVERYDAY_WORDS]
    is_an_order = words.TO_MOVE.search(rest.replace("give me", "")) or "why" in rest
    asks = words.ASKS.search(rest) or re.fullmatch(rf"\W*and {NAME}+\W*", rest)
    return bool(asks) and len(strange) <= 1 and not is_an_order
