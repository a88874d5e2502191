"""The built-in ledger, kept in Steward's own database."""

from steward.desks.budget.app.ledgers.builtin.ledger import BuiltInLedger

__all__ = ["BuiltInLedger"]
