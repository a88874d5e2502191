"""Makes the model's clauses ready to be acted on: whole roles, whole clauses, pooled chances."""

from collections.abc import Sequence

from steward.desks.budget.reading.clause_joining import joined, parted
from steward.desks.budget.reading.confidence import weighed
from steward.desks.budget.reading.roles import with_plain_roles, with_whole_values
from steward.models.labels import Clause, Mark


def tidied(
    clauses: Sequence[Clause], text: str, values: Sequence[Mark] = (), context: str = "new"
) -> list[Clause]:
    """`values` are the envelopes, payees and days that code has found in the text."""
    whole = joined([with_whole_values(one, text, values) for one in clauses], text)
    plain = [with_plain_roles(one, text) for one in whole]
    return [part for one in weighed(plain, text, context) for part in parted(one)]
