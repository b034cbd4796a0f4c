"""Noticing when a pack reaches outside its arguments.

Audit events give away files, sockets and processes at no cost. Clocks and randomness raise no
such events, and a patched function is missed by whoever imported it earlier, so those are caught
by a profile function. That is slow, and is therefore on for only some calls.
"""

import io
import os
import random
import sys
import time
from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any, Final

_FILE_EVENTS: Final = frozenset(
    {"open", "sqlite3.connect"}
    | {f"os.{name}" for name in ("listdir", "scandir", "mkdir", "remove", "rename", "rmdir")}
)
_OUTSIDE_EVENTS: Final = (
    "socket.",
    "subprocess.",
    "os.system",
    "os.exec",
    "os.fork",
    "os.posix_sp",
)
_WRITING: Final = os.O_WRONLY | os.O_RDWR | os.O_CREAT

_CLOCKS: Final = frozenset(
    {"datetime.now", "datetime.utcnow", "datetime.today", "date.today", "times", "sleep"}
    | {"localtime", "gmtime", "ctime"}
    | {
        name + unit
        for name in ("time", "monotonic", "perf_counter", "process_time", "clock_gettime")
        for unit in ("", "_ns")
    }
)
_ENTROPY: Final = frozenset({"urandom", "getrandom", "getpid"})
_SYSTEM_MODULES: Final = (None, time.__name__, os.name)
_SHARED_GENERATOR: Final = getattr(random.random, "__self__", None)
_SEED: Final = random.Random.seed.__code__
_GETENV: Final = type(os.environ).__getitem__.__code__


class Deed(Enum):
    """What a pure call never does."""

    FILE = auto()
    SOCKET = auto()
    OUTPUT = auto()
    CLOCK = auto()
    RANDOMNESS = auto()
    UNPICKLING = auto()


class Watch:
    """Reports each deed that is done while a call is under way, with a few words on it."""

    active: "Watch | None" = None

    def __init__(self, report: Callable[[Deed, str], None]) -> None:
        self._report = report
        _install_audit_hook()

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _FILE_EVENTS:
            reads = event in ("os.listdir", "os.scandir") or (
                event == "open" and not arguments[2] & _WRITING
            )
            if not (reads and _is_packaged(arguments[0])):
                self._notice(Deed.FILE, f"{event} {arguments[0]}")
        elif event.startswith(_OUTSIDE_EVENTS):
            self._notice(Deed.SOCKET, event)
        elif event == "pickle.find_class":
            self._notice(Deed.UNPICKLING, f"unpickles {arguments[0]}.{arguments[1]}")

    def profile(self, frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call":
            name = function.__qualname__
            if name in _CLOCKS and function.__module__ in _SYSTEM_MODULES:
                self._notice(Deed.CLOCK, f"calls {name}")
            elif name in _ENTROPY and function.__module__ in _SYSTEM_MODULES:
                self._notice(Deed.RANDOMNESS, f"calls {name}")
            elif function.__self__ is _SHARED_GENERATOR:
                self._notice(Deed.RANDOMNESS, "uses the random module's shared generator")
        elif event == "call":
            if frame.f_code is _SEED and frame.f_locals["a"] is None:
                self._notice(Deed.RANDOMNESS, "makes a Random without a seed")
            elif frame.f_code is _GETENV:
                self._notice(Deed.RANDOMNESS, f"reads ${frame.f_locals['key']}")

    def printed(self, text: str) -> None:
        self._notice(Deed.OUTPUT, f"prints {text!r}")

    def _notice(self, deed: Deed, words: str) -> None:
        # A module that is imported late may do whatever one that is imported early may.
        frame: FrameType | None = sys._getframe()
        while frame and not frame.f_code.co_filename.startswith("<frozen importlib._bootstrap"):
            frame = frame.f_back
        if frame is None:
            self._report(deed, words)


class WatchedOutput(io.StringIO):
    """Stands in for standard output."""

    def write(self, text: str) -> int:
        if Watch.active:
            Watch.active.printed(text)
        return len(text)


@cache
def _install_audit_hook() -> None:
    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if watch := Watch.active:
            Watch.active = None  # judging an event raises events of its own
            try:
                watch.audit(event, arguments)
            finally:
                Watch.active = watch

    sys.addaudithook(hook)


def _is_packaged(name: object) -> bool:
    """Whether a path lies in an imported package, or is the archive that holds one."""
    if not isinstance(name, str | bytes | os.PathLike):
        return False
    path = Path(os.fsdecode(name)).resolve()
    folders = (
        Path(folder).resolve()
        for module_name, module in list(sys.modules.items())
        if "." not in module_name
        for folder in getattr(module, "__dict__", {}).get("__path__") or ()
    )
    archive = path.is_file()
    return any(path.is_relative_to(f) or (archive and f.is_relative_to(path)) for f in folders)
