"""A person at the table, in a terminal. It works from any pack's views, offers and events."""
