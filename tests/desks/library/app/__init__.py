"""The parts of the library desk that use the database, a terminal or a browser."""
