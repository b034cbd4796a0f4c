"""The one reader of record files, behind every command that takes one."""

import os
import re
from collections.abc import Callable, Iterator
from typing import Final

from mcr_rulepack.botzone import Log, LogError
from mcr_rulepack.botzone.files import lines_of, scan_lines, sift
from mcr_rulepack.botzone.json_logs import logs_in
from mcr_rulepack.records.duplicate import DuplicateHand
from mcr_rulepack.records.hands import PlayedHand, WrittenGame
from mcr_rulepack.records.own import is_own, own_games_in
from mcr_rulepack.records.tziakcha import is_tziakcha, sessions_in

_SIGNS: Final = re.compile(
    r"""(?mx)
    "action"\s*:\s*"(INIT|DEAL)" | "canHu" | "keep_running" | walltiles  # Botzone
    | (?i:^[ \t]*match\b.*\n\s*wind\s)  # IJCAI
    | "(script|belongs|periods)"\s*: | "step"\s*:\s*\{  # tziakcha
    | "w"\s*:\s*"[0-9a-f]{288}" | "a"\s*:\s*\[\s*\[\s*[0-9]  # its hand with nothing around it
    | "format"\s*:\s*"mcr-game"  # our own
    """
)


def recognises(head: str) -> bool:
    """Whether a file that begins so is in one of our formats."""
    return _SIGNS.search(head) is not None


def read_hands(
    path: str | os.PathLike[str],
    on_error: Callable[[LogError], object] | None = None,
    *,
    encoding: str | None = None,
) -> Iterator[PlayedHand]:
    """Stream the hands of a file in any format, or of stdin for ``-``, each played on our engine.

    A hand that cannot be read raises ``LogError``, or goes to ``on_error`` and is skipped.
    One that is read but breaks the rules is yielded, with its ``problems``.
    """
    for game in sift(scan_games(*lines_of(path, encoding)), on_error):
        yield from game.play()


def scan_games(lines: Iterator[tuple[int, str]], file: str) -> Iterator[WrittenGame | LogError]:
    """Each game in the numbered lines of a file, or the reason why it cannot be read."""
    for found in scan_lines(lines, file, _games_in):
        yield DuplicateHand(found) if isinstance(found, Log) else found


def _games_in(value: object, file: str, line: int) -> Iterator[WrittenGame | LogError]:
    if is_own(value):
        return own_games_in(value, file, line)
    if is_tziakcha(value):
        return sessions_in(value, file, line)
    return logs_in(value, file, line, DuplicateHand.from_json)
