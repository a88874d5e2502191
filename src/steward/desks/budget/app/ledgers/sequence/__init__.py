"""Sequence, whose pods are envelopes that hold real money."""

from steward.desks.budget.app.ledgers.sequence.ledger import Pods

__all__ = ["Pods"]
