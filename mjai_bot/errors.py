"""The one error that the client reports."""


class MjaiError(ValueError):
    """Input that is malformed or impossible, or a connection that failed."""
