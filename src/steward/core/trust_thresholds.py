"""The thresholds for trusting a lane, which the golden gate and review mode share."""

ENOUGH = 20
"""The fewest counted cases on which a lane can pass or fail."""

PRECISION = 0.95
RECALL = 0.90
