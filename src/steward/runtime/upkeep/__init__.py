"""Looking after a home: backup, restore, moving it, and erasing what it should not keep."""
