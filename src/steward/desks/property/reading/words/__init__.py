"""The words that the readers know, written for text that `plain` has been over."""
