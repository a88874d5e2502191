"""The built-in ledger, kept in Steward's own database."""

from steward.adapters.ledgers.builtin.ledger import BuiltInLedger

__all__ = ["BuiltInLedger"]
