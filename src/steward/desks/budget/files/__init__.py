"""What `import` reads for a budget desk."""

from steward.desks.budget.files.envelopes import EnvelopeRow, read_envelopes
from steward.desks.budget.files.rows import TransactionRow
from steward.desks.budget.files.transactions import read_history, read_transactions

__all__ = ["EnvelopeRow", "TransactionRow", "read_envelopes", "read_history", "read_transactions"]
