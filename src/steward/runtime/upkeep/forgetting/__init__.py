"""Erases a person from a home's tables. Rows that others refer to are emptied, not deleted."""
