"""Models that label. They pick from closed lists, and code decides what follows."""
