"""Connects the pure deciding code to the database, the clock and the outside world."""
