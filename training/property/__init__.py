"""Training text for the property desk, and the households that it is set in."""
