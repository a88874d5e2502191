"""The parts of the property desk that use the database, the network, a terminal or a browser."""
