"""Telling other systems of work orders, tours and renewals."""
