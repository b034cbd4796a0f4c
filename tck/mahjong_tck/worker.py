"""The process in which a pack runs. Its one argument is the folder shared with the supervisor."""

import gc
import json
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Final

from mahjong_spi import RulePackError
from mahjong_tck.pulse import Pulse
from mahjong_tck.runner import Job, Runner
from mahjong_textio.json_files import decode_json

MAX_MEMORY: Final = 4 << 30


def main(folder: Path) -> None:
    order = decode_json((folder / "job").read_bytes())
    _die_with_supervisor()
    _limit_resources()
    gc.set_threshold(50_000)  # views are many small tuples, which would keep the collector busy
    # A pack's text may hold lone surrogates, which are not UTF-8.
    with (folder / "messages").open("a", encoding="utf-8", errors="replace") as messages:

        def tell(kind: str, **fields: object) -> None:
            print(json.dumps([kind, fields], ensure_ascii=False), file=messages, flush=True)

        try:
            plugin = resolve_name(order["finder"])(*order["args"])
        except RulePackError as error:
            tell("refused", reason=str(error))
        else:
            Runner(plugin, Job(**order["job"]), Pulse.shared(folder / "pulse"), tell).run()
            tell("finished")
    # Not a plain return, which would wait for any thread that the pack has left running.
    os._exit(0)


def _die_with_supervisor() -> None:
    """Standard input is a pipe that closes when the supervisor is gone."""
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(pipe, 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        for limit, value in (resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, MAX_MEMORY):
            with suppress(ValueError, OSError):  # a lower limit is already in force
                resource.setrlimit(limit, (value, value))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
