"""What mail programs and people write, in each language. Lists only, with no logic."""
