"""Finds problems and plans their cure: pure, deterministic, in exact money."""
