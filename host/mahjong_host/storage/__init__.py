"""Where matches are kept: in memory, or in a journal on SQLite or PostgreSQL."""
