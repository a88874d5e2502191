"""The parts of the budget desk that use the database, the network, a terminal or a browser."""
