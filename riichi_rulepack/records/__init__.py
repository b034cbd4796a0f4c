"""Other sites' records of Riichi games, read into one form. The pack then replays them."""

import re
from collections.abc import Callable, Iterator
from typing import Final, TextIO

from mahjong_spi import RecordError
from mahjong_textio.files import put_back
from riichi_rulepack.records.log import MAX_GAME_LENGTH, GameLog, HandLog
from riichi_rulepack.records.mjlog import read_mjlog
from riichi_rulepack.records.mjson import read_mjson
from riichi_rulepack.records.tenhou_json import read_tenhou_json

__all__ = ["GameLog", "HandLog", "read_logs", "recognises"]

_Reader = Callable[[TextIO], Iterator[GameLog]]
_SIGNS: Final[dict[_Reader, re.Pattern[str]]] = {
    read_mjlog: re.compile(r"\s*<.*?(?<=<)mjloggm\b", re.DOTALL),
    read_mjson: re.compile(r'\s*[\[{].*?"type"\s*:\s*"start_(game|kyoku)"', re.DOTALL),
    read_tenhou_json: re.compile(r'\s*[\[{].*?"log"\s*:\s*\[\s*\[\s*\[\s*\d', re.DOTALL),
}


def recognises(head: str) -> bool:
    return _reader_of(head) is not None


def read_logs(text: TextIO) -> Iterator[GameLog]:
    """Each game of a file in any of the three formats. Raises `RecordError`."""
    head = ""
    while len(head) < MAX_GAME_LENGTH and (more := text.read(len(head) + 4096)):
        head += more
        if reader := _reader_of(head):
            return reader(put_back(head, text))
    raise RecordError("unknown format: it is not a Tenhou mjlog, tenhou.net/6 JSON or mjson")


def _reader_of(head: str) -> _Reader | None:
    return next((reader for reader, sign in _SIGNS.items() if sign.match(head)), None)
