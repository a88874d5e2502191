"""What a later mail means for an order that is already there."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from steward.desks.property.directory import Trade
from steward.desks.property.reading import repairs as reading
from steward.desks.property.reading.repairs import Problem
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
    r"|(?:came|was here|left)\b.{0,40}\b(?:still|again|same)|(?:nobody|no one|never) (?:came"
    r"|showed))",
    re.IGNORECASE,
)


def is_qualified(text: str) -> bool:
    """An order is closed only on words that nothing beside them takes back or puts off."""
    return bool(_QUALIFIED.search(text) or _ANOTHER.search(text))


def is_another(problem: Problem, in_thread: Sequence[WorkOrder]) -> bool:
    if any(reading.is_same_problem(order.problem, problem.words) for order in in_thread):
        return False
    is_same_trade = problem.trade in (Trade.GENERAL, *(order.trade for order in in_thread))
    return not is_same_trade or bool(_ANOTHER.search(problem.words))


def why_a_person(order: WorkOrder, text: str, is_chasing: bool, now: datetime) -> str | None:
    """Where the order's status is not answer enough."""
    if _WORSE.search(text):
        return f"The sender says that things stand worse with {order.id}."
    is_late = order.visit_day < now.date() if order.visit_day else now - order.opened_at > _OVERDUE
    return (
        f"The sender is chasing {order.id}, which is overdue." if is_chasing and is_late else None
    )
