"""Fitted tables as JSON holds them. Users may load their own, so nothing is trusted.

A variant declares its tables as a dataclass whose annotations carry the limits, and msgspec checks
them. It is the one library that the core uses.
"""

from dataclasses import dataclass
from typing import Annotated, Generic, TypeAlias, TypeVar

import msgspec
from msgspec import Meta

T = TypeVar("T")

# A whole number stays whole, so that a file is written back as it was read.
Probability: TypeAlias = Annotated[int, Meta(ge=0, le=1)] | Annotated[float, Meta(ge=0, le=1)]
Number: TypeAlias = (
    Annotated[int, Meta(ge=-(10**12), le=10**12)] | Annotated[float, Meta(ge=-1e12, le=1e12)]
)


class FittedTableError(ValueError):
    """Fitted tables that cannot be made or used. A variant reports it as an error of its own."""


@dataclass(frozen=True, slots=True)
class _Header:
    format: str = ""
    version: int | None = None


@dataclass(frozen=True, slots=True)
class TableFormat(Generic[T]):
    """One kind of file: its name and version, and the dataclass that it holds.

    Every earlier version is read too, so a member that a version adds must have a default.
    """

    name: str
    version: int
    tables: type[T]

    def read(self, stored: object) -> T:
        """Check decoded JSON. Raises `FittedTableError`, which names the place and the cause."""
        try:
            header = msgspec.convert(stored, _Header)
            if header.format != self.name:
                raise FittedTableError(f"not fitted tables: expected the format {self.name!r}")
            if header.version not in range(1, self.version + 1):
                raise FittedTableError(
                    f"tables of version {header.version} are not supported; expected {self.version}"
                )
            return msgspec.convert(stored, self.tables)
        except msgspec.ValidationError as error:
            raise FittedTableError(str(error)) from None

    def decode(self, packaged: bytes) -> T:
        return self.read(msgspec.json.decode(packaged))

    def write(self, tables: T) -> dict[str, object]:
        """The JSON that `read` reads."""
        members = msgspec.json.decode(msgspec.json.encode(tables))
        return {"format": self.name, "version": self.version, **members}
