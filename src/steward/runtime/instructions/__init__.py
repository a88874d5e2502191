"""Carries out what people want done with the queue, inside a commit, by mail or in the console."""
