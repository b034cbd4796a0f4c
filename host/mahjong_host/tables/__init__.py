"""Matches at work: a live table, the audit of a stored one, and what clients are sent."""
