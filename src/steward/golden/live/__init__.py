"""Sends golden cases as real mail to a bench desk, and looks for the real reply or silence."""
