"""Follows a category that was renamed in the ledger, which is nobody's correction."""

from collections.abc import Mapping
from dataclasses import replace

from steward.core.matters import View
from steward.core.records import RecordChanges
from steward.desks.budget.ledger import RENAMED
from steward.desks.budget.rules.rules import granted_rules
from steward.desks.budget.transactions import Lines
from steward.desks.budget.triage.charges import Charge

Renames = Mapping[str, str]
"""Today's name, by each former one."""


def renames_in(view: View) -> Renames:
    return view.cached(RENAMED) or {}


def as_now_named(lines: Lines, renames: Renames) -> Lines:
    return tuple(replace(one, category=renames.get(one.category, one.category)) for one in lines)


def carry_rules_over(draft: RecordChanges, renames: Renames) -> None:
    """A rule's key holds its categories, so its filings have to learn the new one."""
    keys = {}
    for rule in granted_rules(draft) if renames else ():
        parts = tuple(replace(p, category=renames.get(p.category, p.category)) for p in rule.parts)
        if parts != rule.parts:
            draft.put(replace(rule, is_granted=False, is_carried_over=True))
            keys[rule.key] = draft.put(replace(rule, parts=parts)).key
    for charge in draft.records(Charge) if keys else ():
        if charge.rule in keys:
            draft.put(replace(charge, rule=keys[charge.rule]))
