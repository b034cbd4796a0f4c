"""Files of match logs, as JSON or as the IJCAI data set's text."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Final, TypeVar

from mahjong_textio.files import display_name, read_lines
from mcr_rulepack.botzone.ijcai_logs import scan_ijcai
from mcr_rulepack.botzone.json_logs import MAX_SIZE, log_from_json, logs_in, scan_json
from mcr_rulepack.botzone.log import Log, LogError
from mcr_rulepack.notation import quote

_T = TypeVar("_T")
_RIICHI: Final = re.compile(
    r'\[?\s*\{\s*"type"\s*:\s*"(hello|start_game)"|<mjloggm|\{.*"log"\s*:\s*\[\s*\[\s*\['
)
_START: Final = re.compile(r'(?i)match\s|[\[{].*"(INIT|script|step)"')
_MOST_SKIPPED: Final = 1000
"""Lines searched for the next log, in a file whose first has lost its beginning."""


def read_logs(
    path: str | os.PathLike[str],
    on_error: Callable[[LogError], object] | None = None,
    *,
    encoding: str | None = None,
) -> Iterator[Log]:
    """Stream the logs of a file, or of stdin for ``-``.

    A log that cannot be read raises ``LogError``, or goes to ``on_error`` and is skipped.
    """
    return sift(scan_lines(*lines_of(path, encoding), partial(logs_in, read=_placed)), on_error)


def lines_of(
    path: str | os.PathLike[str], encoding: str | None
) -> tuple[Iterator[tuple[int, str]], str]:
    """A file's numbered lines, and what to call it."""
    path = os.fspath(path)
    return read_lines(path, encoding=encoding, max_length=MAX_SIZE), display_name(path)


def scan_lines(
    lines: Iterator[tuple[int, str]],
    name: str,
    from_json: Callable[[object, str, int], Iterable[_T | LogError]],
) -> Iterator[_T | Log | LogError]:
    """What the lines hold, or why a part cannot be read. The first tells the format.

    ``from_json`` is given each JSON value, with the file's name and the value's line.
    """
    first = next(lines, None)
    if first is None:
        yield LogError("the file is empty", name, 1)
    elif _RIICHI.match(first[1][:4096]):
        yield LogError(
            "this is a Riichi log, from Tenhou or Mjai: try `rulepack check`", name, first[0]
        )
    elif first[1][0] in "[{":
        for found in scan_json(chain([first], lines), name):
            if isinstance(found, LogError):
                yield found
            else:
                yield from from_json(found[1], name, found[0])
    elif first[1][:5].lower() == "match":
        yield from scan_ijcai(chain([first], lines), name)
    else:
        # What is left of another site's JSON may begin with a player's account or address.
        begins = "the line" if '":' in first[1] else quote(first[1])
        cause = f"{begins} begins neither a JSON match log nor an IJCAI one ('Match ...')"
        yield LogError(cause, name, first[0])
        for line in islice(lines, _MOST_SKIPPED):
            if _START.match(line[1]):
                yield from scan_lines(chain([line], lines), name, from_json)


def sift(
    scanned: Iterable[_T | LogError], on_error: Callable[[LogError], object] | None
) -> Iterator[_T]:
    for found in scanned:
        if not isinstance(found, LogError):
            yield found
        elif on_error:
            on_error(found)
        else:
            raise found


def _placed(value: object, file: str, line: int) -> Log:
    return log_from_json(value)._replace(file=file, line=line)
