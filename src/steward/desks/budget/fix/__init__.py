"""The matter of one fix: from a request, through an offer and its approval, to the ledger."""
