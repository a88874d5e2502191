"""Runs the trained reader and the optional LLM. Both only label; code decides."""
