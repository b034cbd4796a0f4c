"""Files of match logs, in either format."""

import os
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Final

from mahjong_textio.files import display_name, read_lines
from mcr_rulepack.botzone.ijcai_logs import scan_ijcai
from mcr_rulepack.botzone.json_logs import MAX_SIZE, scan_json
from mcr_rulepack.botzone.log import Log, LogError
from mcr_rulepack.notation import quote

_MJAI: Final = re.compile(r'\[?\s*\{\s*"type"\s*:\s*"(hello|start_game)"')


def scan_logs(
    path: str | os.PathLike[str], encoding: str | None = None
) -> Iterator[Log | LogError]:
    """Each log of a file, or the reason why it cannot be read."""
    name = display_name(os.fspath(path))
    return scan_lines(read_lines(os.fspath(path), encoding=encoding, max_length=MAX_SIZE), name)


def scan_lines(lines: Iterator[tuple[int, str]], name: str) -> Iterator[Log | LogError]:
    """As ``scan_logs``, for the numbered lines of a file. The first tells the format."""
    first = next(lines, None)
    if first is None:
        yield LogError("the file is empty", name, 1)
    elif _MJAI.match(first[1]):
        yield LogError("this is an Mjai log, of Riichi: see mjai-bot", name, first[0])
    elif first[1][0] in "[{":
        yield from scan_json(chain([first], lines), name)
    elif first[1][:5].lower() == "match":
        yield from scan_ijcai(chain([first], lines), name)
    else:
        cause = f"{quote(first[1])} begins neither a JSON match log nor an IJCAI one ('Match ...')"
        yield LogError(cause, name, first[0])


def read_logs(
    path: str | os.PathLike[str],
    on_error: Callable[[LogError], object] | None = None,
    *,
    encoding: str | None = None,
) -> Iterator[Log]:
    """Stream the logs of a file, or of stdin for ``-``.

    A log that cannot be read raises ``LogError``, or goes to ``on_error`` and is skipped.
    """
    for found in scan_logs(path, encoding):
        if isinstance(found, Log):
            yield found
        elif on_error:
            on_error(found)
        else:
            raise found
