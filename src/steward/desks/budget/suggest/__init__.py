"""Suggesting a category from a household's own history."""

from steward.desks.budget.suggest.payees import is_mixed_merchant, payee_key, payee_name
from steward.desks.budget.suggest.suggester import Certainty, Suggester, Suggestion

__all__ = ["Certainty", "Suggester", "Suggestion", "is_mixed_merchant", "payee_key", "payee_name"]
