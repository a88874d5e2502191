"""Steward, a self-hosted email agent."""
