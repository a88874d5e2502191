"""Reads a whole mailbox once, and keeps what a sample needs to know of each mail."""
