"""Calling a pack so that no exception of its own gets out, since the text may quote a hand."""

from types import TracebackType
from typing import Any

from mahjong_spi import PackError, RulePack


class Guard:
    """``with Guard(pack, "choosing a move"):`` turns whatever is raised into a ``PackError``.

    The message is safe to show to a player. The host finds the original in ``__cause__``.
    """

    __slots__ = ("_doing", "_pack")

    def __init__(self, pack: RulePack[Any], doing: str) -> None:
        self._pack, self._doing = pack, doing

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> None:
        if isinstance(error, Exception | SystemExit):
            pack = self._pack.descriptor
            raise PackError(
                f"pack {pack.id} {pack.version} raised {type(error).__name__} while {self._doing}"
            ) from error
