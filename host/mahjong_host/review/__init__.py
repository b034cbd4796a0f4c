"""One seat's moves, judged by a bot that sees only what that seat saw. See docs/playing.md."""
