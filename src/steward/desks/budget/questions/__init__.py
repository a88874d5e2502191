"""Answers questions from the ledger."""
