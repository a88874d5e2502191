"""Everything that needs a person, as one list, and the daily reminder that is made from it."""
