"""Teaches the model whether a policy answers a question."""
