"""Leads: vacancies and tours."""
