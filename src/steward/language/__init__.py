"""Plain language, read once for every desk: clauses, amounts, times, names, yes and no."""
