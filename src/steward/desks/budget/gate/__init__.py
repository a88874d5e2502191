"""Reads what an owner wants from their newest words. It never calls the ledger."""
