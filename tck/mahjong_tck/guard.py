"""The pack as clauses call it: every call is announced, watched and kept from raising."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import walk_tb
from typing import Any, Final

from mahjong_spi import Descriptor, RulePack, optional_method
from mahjong_tck.judge import Raised
from mahjong_tck.pulse import Pulse
from mahjong_tck.watch import Watch

_LAZY: Final = ("scenarios", "read_records", "export")
"""These may do their work only as their answer is read."""
_SINCE_1_1: Final = ("notes", "picks", "remembered", "recognises", "read_records", "export")


class Guarded:
    def __init__(self, pack: RulePack[Any], static: Descriptor, pulse: Pulse, watch: Watch) -> None:
        self.descriptor = static
        """What a host goes by. One clause compares it with the running pack's."""
        self.running: object = getattr(pack, "descriptor", None)
        self.calls = self.profiled_calls = 0
        self.interrupted: set[object] = set()
        """The places in its code at which another thread has been let in."""
        self._pack, self._pulse, self._watch = pack, pulse, watch
        self._profiling = False

    def call(self, method: str, *arguments: object) -> Any:
        """The method's answer. Any exception becomes ``Raised``."""
        self._pulse.beat(method)
        self.calls += 1
        profiling, outer = self._profiling, sys.getprofile()
        collecting = gc.isenabled()
        gc.disable()  # other people's finalizers and callbacks are not the pack's doing
        Watch.active = self._watch
        try:
            if profiling:
                self.profiled_calls += 1
                sys.setprofile(self._watch.profile)
            return self._answer(method, arguments)
        finally:
            if profiling:
                sys.setprofile(outer)
            Watch.active = None
            if collecting:
                gc.enable()

    def call_unwatched(self, method: str, *arguments: object) -> Any:
        """As ``call``, for threads that run at once: the watch serves one call at a time."""
        self._pulse.beat(method)
        return self._answer(method, arguments)

    def overrides(self, method: str) -> bool:
        return getattr(self._method(method), "__func__", None) is not getattr(RulePack, method)

    def _method(self, name: str) -> Any:
        if name in _SINCE_1_1 and isinstance(self.running, Descriptor):
            return optional_method(self._pack, getattr(RulePack, name))
        return getattr(self._pack, name)

    def _answer(self, method: str, arguments: tuple[object, ...]) -> Any:
        try:
            answer = self._method(method)(*arguments)
            return tuple(answer) if method in _LAZY else answer
        except BaseException as error:
            frame, line = list(walk_tb(error.__traceback__))[-1]
            raise Raised(method, error, f"{Path(frame.f_code.co_filename).name}:{line}") from error

    @contextmanager
    def profiled(self, on: bool = True) -> Iterator[None]:
        """Watch for clocks and ambient randomness too."""
        before, self._profiling = self._profiling, on
        try:
            yield
        finally:
            self._profiling = before
