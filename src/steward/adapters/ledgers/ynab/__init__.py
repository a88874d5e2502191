"""YNAB, through its API."""

from steward.adapters.ledgers.ynab.ledger import Ynab, plans

__all__ = ["Ynab", "plans"]
