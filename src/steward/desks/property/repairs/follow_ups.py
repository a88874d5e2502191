"""What a later mail means for an order that is already there."""

import re
from collections.abc import Sequence
from datetime import timedelta

from steward.core.present import Present
from steward.desks.property.directory import Trade
from steward.desks.property.reading import repairs as reading
from steward.desks.property.reading.manners import is_bare_thanks
from steward.desks.property.reading.plain import plain
from steward.desks.property.reading.repairs import Problem
from steward.desks.property.reading.sentences import sentences, standing_alone
from steward.desks.property.reading.words.trades import THINGS
from steward.desks.property.repairs.orders import WorkOrder

_OVERDUE = timedelta(days=3)
_ANOTHER = re.compile(
    r"\b(?:also|another|as well|besides|separate|unrelated|different|new (?:problem|issue)"
    r"|tambi[eé]n|otr[oa])\b",
    re.IGNORECASE,
)
_QUALIFIED = re.compile(
    r"\?|\b(?:but|still|however|except|although|though|mostly|partly|for now|instead|once|unless"
    r"|until|when|after (?:the|they|he|she)|if(?! (?:it|anything) (?:comes|changes|happens))"
    r"|(?:mind|forget) (?:about|what|the|that part)|just fix|re-?schedul\w+|appointment"
    r"|cancel (?:the )?(?:visit|\w+day|tomorrow)|pero|todav[ií]a)\b",
    re.IGNORECASE,
)
_WORSE = re.compile(
    r"\b(?:worse|worsen\w*|spreading|bigger|peor|unacceptable|my own (?:plumber|\w+ician"
    r"|contractor)"
    r"|(?:came|was here|left)\b.{0,40}\b(?:still|again|same)"
    r"|(?:nobody|no one|never) (?:has |ever )?(?:came|come|show(?:ed|n)))",
    re.IGNORECASE,
)
_RUNS_AGAIN = re.compile(r"\b(?:running|runs) again\b", re.IGNORECASE)
_RUNS_ON = re.compile(
    r"\b(?:keeps?|kept|stop|still|always|constantly|continuously|is|been) running\b"
    r"|\brunning (?:toilet|all|non|con)|\btoilet (?:running|runs)\b"
    r"|\bruns (?:all|non|con|on\b|and runs|forever)",
    re.IGNORECASE,
)
_ACCEPTS = re.compile(
    r"(?:(?:yes|yep|ok(?:ay)?|sure|great|perfect|thanks|thank you|confirmed|sounds (?:good|great)"
    r"|(?:that |it )?(?:works|suits)(?: fine| great)?(?: for)? (?:me|us)"
    r"|that(?: time| day)? works|that(?:['’]?s| is) (?:fine|good|great|perfect|ok(?:ay)?)"
    r"|(?:i|we)(?:['’]ll| will) be (?:home|here|there)(?: then)?|see (?:you|them) then)"
    r"\b[\s,.!]*)++",
    re.IGNORECASE,
)
_JOINT = re.compile(r"[,;] (?:and |but )?| (?:and|but|plus|y) ", re.IGNORECASE)
_MOST_CLAUSES = 30


def is_qualified(text: str) -> bool:
    """An order is closed only on words that nothing beside them takes back or puts off."""
    return bool(_QUALIFIED.search(text) or _ANOTHER.search(text))


def is_back(text: str, orders: Sequence[WorkOrder]) -> bool:
    """ "It's running again" is good news of a fridge, and bad of a toilet that kept running."""
    ran_on = any(_RUNS_ON.search(order.problem) for order in orders)
    return reading.says_not_fixed(text) or (ran_on and bool(_RUNS_AGAIN.search(text)))


def accepts_a_date(text: str) -> bool:
    return bool(_ACCEPTS.fullmatch(text.strip())) and not is_bare_thanks(text)


def is_another(problem: Problem, in_thread: Sequence[WorkOrder]) -> bool:
    if any(reading.is_same_problem(order.problem, problem.words) for order in in_thread):
        return False
    # After a visit people speak of what was mended, and say "now" of what is new.
    is_new = bool(re.search(r"\b(?:but|and) now\b|^now\b", problem.words, re.IGNORECASE))
    at_work = (order.trade for order in in_thread if order.is_open or not is_new)
    is_same_trade = problem.trade in (Trade.GENERAL, *at_work)
    return not is_same_trade or bool(_ANOTHER.search(problem.words))


def successor(order: WorkOrder, known: Sequence[WorkOrder]) -> WorkOrder:
    """People answer old mail, so a closed order stands for the open one on the same fault."""
    again = (
        one
        for one in ([] if order.is_open else known)
        if one.is_open and one.group == order.group and one.opened_at >= order.opened_at
        if one.problem.startswith(order.problem)
        or reading.is_same_problem(order.problem, one.problem)
    )
    return next(again, order)


def further_faults(order: WorkOrder, text: str, known: Sequence[WorkOrder]) -> str:
    """What a repeat names for the same trade that no open order has, in the sender's words."""
    reports = [one.problem for one in (order, *known) if one.is_open]
    logged = [*reports, *(fault for report in reports for fault in _faults(report, order.trade))]
    return " ".join(
        f"{standing_alone(fault).rstrip('.')}."
        for fault in _faults(text, order.trade)
        if not any(reading.is_same_problem(earlier, fault) for earlier in logged)
    )


def is_mended_in_part(order: WorkOrder, text: str) -> bool:
    """Whether it names one of the order's faults, and leaves out another."""
    faults, said = _faults(order.problem, order.trade), _clauses(text)
    named = [any(reading.is_same_problem(fault, one) for one in said) for fault in faults]
    return any(named) and not all(named)


def _clauses(text: str) -> list[str]:
    return [part for sentence in sentences(text) for part in _JOINT.split(sentence)][:_MOST_CLAUSES]


def _faults(text: str, trade: Trade) -> list[str]:
    """Each names a fixture of its own. "It won't drain" only says more about another."""
    fixtures = [thing.phrases for thing in THINGS if thing.trade is trade and not thing.is_vague]
    return [
        clause
        for clause in _clauses(text)
        if any(fixture.search(plain(clause)) for fixture in fixtures)
        and reading.names_a_problem(clause)
        and reading.trade_of(clause) is trade
    ]


def why_a_person(order: WorkOrder, text: str, is_chasing: bool, present: Present) -> str | None:
    """Where the order's status is not answer enough."""
    if _WORSE.search(text):
        return f"The sender says that things stand worse with {order.id}."
    waited = present.now - order.opened_at
    is_late = order.visit_day < present.today if order.visit_day else waited > _OVERDUE
    return (
        f"The sender is chasing {order.id}, which is overdue." if is_chasing and is_late else None
    )
