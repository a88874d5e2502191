"""Everything that the desk reads from a mail about a repair, danger aside."""

from steward.desks.property.reading.faults import (
    Problem,
    is_common_area,
    is_same_problem,
    names_a_problem,
    problems_in,
    trade_of,
)
from steward.desks.property.reading.progress import (
    asks_for_status,
    permission_to_enter,
    says_fixed,
    says_not_fixed,
)
from steward.desks.property.reading.units import unit_named

__all__ = [
    "Problem",
    "asks_for_status",
    "is_common_area",
    "is_same_problem",
    "names_a_problem",
    "permission_to_enter",
    "problems_in",
    "says_fixed",
    "says_not_fixed",
    "trade_of",
    "unit_named",
]
