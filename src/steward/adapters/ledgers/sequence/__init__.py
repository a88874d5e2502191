"""Sequence, whose pods are envelopes that hold real money."""

from steward.adapters.ledgers.sequence.ledger import Pods

__all__ = ["Pods"]
