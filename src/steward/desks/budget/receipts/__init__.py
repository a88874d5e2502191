"""Forwarded receipts: what they say, and which transactions they belong to."""
