"""The one reader of record files, behind every command that takes one."""

import os
from collections.abc import Callable, Iterator

from mcr_rulepack.botzone import Log, LogError
from mcr_rulepack.botzone.files import lines_of, scan_lines, sift
from mcr_rulepack.botzone.json_logs import logs_in
from mcr_rulepack.records.duplicate import DuplicateHand
from mcr_rulepack.records.hands import PlayedHand, WrittenGame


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
    return logs_in(value, file, line, DuplicateHand.from_json)
