"""Where deciding meets the database, the clock and the outside."""
