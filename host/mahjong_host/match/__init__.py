"""One match as values and pure functions: its terms, its history, and how a move advances it."""
