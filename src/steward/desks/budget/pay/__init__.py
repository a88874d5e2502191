"""Pay: the transactions that are pay, the deposits that share it out, and paydays without it."""
