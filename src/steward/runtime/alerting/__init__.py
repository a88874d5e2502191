"""How Steward tells people, and outside monitors, that it needs them."""
