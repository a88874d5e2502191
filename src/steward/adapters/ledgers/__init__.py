"""The ledgers that a budget desk can work on."""
