"""Errors for input that the rules refuse."""


class McrError(ValueError):
    """Input was refused. ``code`` is stable, for programs; the message is for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class NotationError(McrError):
    """Text that does not spell a hand."""


class HandError(McrError):
    """Tiles that no player can hold."""


class ContextError(McrError):
    """A way of winning that cannot happen."""


class StateError(McrError):
    """A wall, hand in play or game that the rules cannot reach."""
