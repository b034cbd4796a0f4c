"""The one error that the client reports."""

from collections.abc import Iterator
from contextlib import contextmanager


class MjaiError(ValueError):
    """Input that is malformed or impossible, or a connection that failed."""


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put the place in the input before the message of an `MjaiError`."""
    try:
        yield
    except MjaiError as error:
        raise MjaiError(f"{where}: {error}") from error
