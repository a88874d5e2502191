"""The words that the readers know, written for text that has been normalised."""
