"""Erases a person from a home's tables. Rows stay where others count on them, but are emptied."""
