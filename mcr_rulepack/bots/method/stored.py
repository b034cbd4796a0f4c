"""Checks on fitted tables as JSON holds them. Users may load their own, so nothing is trusted."""

from typing import Final

from mcr_rulepack.errors import McrError

MAX_NUMBERS: Final = 10_000
_LARGEST: Final = 1e12


class TableError(McrError):
    """Fitted tables that cannot be used."""

    def __init__(self, message: str) -> None:
        super().__init__("bad_table", message)
        self.args = (message,)  # so that it pickles


def member(stored: object, key: str) -> object:
    """One member of a JSON object."""
    if not isinstance(stored, dict) or key not in stored:
        raise TableError(f"expected an object with {key!r}")
    return stored[key]


def number(stored: object, name: str, low: float = -_LARGEST, high: float = _LARGEST) -> float:
    if isinstance(stored, bool) or not isinstance(stored, int | float):
        raise TableError(f"{name}: expected a number")
    if not low <= stored <= high:  # also refuses NaN
        raise TableError(f"{name}: expected a number from {low:g} to {high:g}")
    return stored


def numbers(
    stored: object,
    name: str,
    low: float = -_LARGEST,
    high: float = _LARGEST,
    length: int | None = None,
) -> tuple[float, ...]:
    if not isinstance(stored, list) or not 0 < len(stored) <= MAX_NUMBERS:
        raise TableError(f"{name}: expected a list of 1 to {MAX_NUMBERS:,} numbers")
    if length is not None and len(stored) != length:
        raise TableError(f"{name}: expected {length} numbers, not {len(stored)}")
    return tuple(number(item, name, low, high) for item in stored)
