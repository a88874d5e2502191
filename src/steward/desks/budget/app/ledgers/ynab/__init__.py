"""YNAB, through its API."""

from steward.desks.budget.app.ledgers.ynab.ledger import Ynab, plans

__all__ = ["Ynab", "plans"]
