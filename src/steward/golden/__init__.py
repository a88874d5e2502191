"""Proves a desk on mail that has already come: golden sets, replay, and the gate."""
