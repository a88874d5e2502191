"""Turns an owner's words into a typed reading. No other part of the desk sees prose."""
