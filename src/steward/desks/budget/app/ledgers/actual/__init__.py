"""Actual Budget, on the household's own server."""

from steward.desks.budget.app.ledgers.actual.ledger import Actual, plans

__all__ = ["Actual", "plans"]
