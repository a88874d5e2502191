"""Training text for the budget desk, and the households that it is set in."""
