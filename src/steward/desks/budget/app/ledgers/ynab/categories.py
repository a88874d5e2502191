"""Reads YNAB's categories as envelopes, and their targets as needs."""

from collections import Counter
from collections.abc import Mapping
from datetime import date

from steward.desks.budget.app.ledgers.base import free_to_give
from steward.desks.budget.app.ledgers.ynab.responses import Category, Group, Month, money
from steward.desks.budget.deposits import LAST_DAY
from steward.desks.budget.envelopes import Budget, Envelope
from steward.desks.budget.transactions import CARD_PAYMENT, INCOME

_CARD_GROUP = "Credit Card Payments"
"""No field marks a card's category. Its group's name is the only clue."""
_MONTHLY, _WEEKLY = 1, 2


def names_in(month: Month, groups: Mapping[str, Group]) -> dict[str, str]:
    """By id, each unlike any other. A hidden category never changes a visible one's name."""
    own = [c for c in month.categories if not c.deleted and _is_own(c, groups)]
    shown = Counter(_plain(c, groups).casefold() for c in own if _is_shown(c, groups))
    names = {c.id: INCOME for c in month.categories if c.internal and c.name.startswith("Inflow")}
    taken = {INCOME.casefold()}
    for category in sorted(own, key=lambda c: (not _is_shown(c, groups), c.id)):
        name = _plain(category, groups)
        if shown[name.casefold()] > 1 or name.casefold() in taken:
            name = f"{groups[category.category_group_id].name}: {name}"
        while name.casefold() in taken:
            name += " (another)"
        taken.add(name.casefold())
        names[category.id] = name
    return names


def budget_in(month: Month, groups: Mapping[str, Group], currency: str) -> Budget:
    names = names_in(month, groups)
    envelopes = tuple(
        Envelope(
            names[category.id],
            money(category.balance, currency),
            money(_needs(category), currency),
            money(0, currency),
            _due_day(category, month.month),
            is_a_target=category.goal_type is not None,
        )
        for category in month.categories
        if not category.deleted and _is_own(category, groups) and _is_shown(category, groups)
    )
    pool = free_to_give(month.to_be_budgeted, month.ready_later)
    return Budget(envelopes, money(pool, currency), pool_name="Ready to Assign")


def _is_own(category: Category, groups: Mapping[str, Group]) -> bool:
    group = groups.get(category.category_group_id)
    return group is not None and (not category.internal or group.name == _CARD_GROUP)


def _is_shown(category: Category, groups: Mapping[str, Group]) -> bool:
    return not (category.hidden or groups[category.category_group_id].hidden)


def _plain(category: Category, groups: Mapping[str, Group]) -> str:
    name = " ".join(category.name.split())
    return name + CARD_PAYMENT if groups[category.category_group_id].name == _CARD_GROUP else name


def _needs(category: Category) -> int:
    """The balance that it takes to be on track. Only what is funded beyond a target is spare."""
    if category.goal_type is None:
        return 0
    if category.goal_under_funded and not category.goal_snoozed_at:
        return max(category.balance + category.goal_under_funded, 0)
    target = (category.goal_target or 0) * (5 if category.goal_cadence == _WEEKLY else 1)
    beyond = max((category.goal_overall_funded or 0) - target, 0)
    return max(category.balance - beyond, 0)


def _due_day(category: Category, month: date) -> int | None:
    if category.goal_type is None or category.goal_snoozed_at:
        return None
    if category.goal_cadence == _MONTHLY and (category.goal_cadence_frequency or 1) == 1:
        return category.goal_day or LAST_DAY
    due = category.goal_target_date
    return due.day if due and due.replace(day=1) == month else None
