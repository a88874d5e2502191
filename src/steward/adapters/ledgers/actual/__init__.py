"""Actual Budget, on the household's own server."""

from steward.adapters.ledgers.actual.ledger import Actual, plans

__all__ = ["Actual", "plans"]
