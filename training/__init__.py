"""The text and the scripts that make the reader. None of this is in the wheel."""
