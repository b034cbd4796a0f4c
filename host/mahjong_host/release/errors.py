"""The error of everything that concerns releases."""

from collections.abc import Iterator
from contextlib import contextmanager

from mahjong_spi import RulePackError


class ReleaseError(RulePackError):
    """A key, a signed document, a wheel or a download was refused."""


@contextmanager
def about(subject: object) -> Iterator[None]:
    """Put the name of the input in front of whatever is found wrong with it."""
    try:
        yield
    except (ReleaseError, ValueError) as error:
        raise ReleaseError(f"{subject}: {error}") from error
