"""How much evidence it takes to trust a lane, for the gate and for a record of drafts alike."""

ENOUGH = 20
"""The fewest counted cases on which a lane can pass or fail."""

PRECISION = 0.95
RECALL = 0.90
