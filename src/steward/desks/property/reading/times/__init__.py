"""Days and times as people write them, and as we write them back."""
