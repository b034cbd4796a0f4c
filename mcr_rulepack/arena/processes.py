"""A running program, which can neither hold up the arena nor outlive it."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import IO, Final, TypeAlias

from mcr_rulepack.botzone.replies import KEEP_RUNNING

MAX_OUTPUT: Final = 1 << 20
"""Bytes a turn. Botzone lets a bot store 100 KB twice over."""
_LAST_WORDS: Final = 200
"""Bytes of stderr that are kept."""

_Output: TypeAlias = tuple[list[str], bool]


class FailureError(Exception):
    """Its arguments are Botzone's verdict, and what happened in words."""


class Process:
    """A thread starts the program and owns its pipes, so that no signal can come between.

    With ``one_turn``, its input ends after the first message. ``stop`` it.
    """

    def __init__(self, arguments: Sequence[str], *, one_turn: bool) -> None:
        self._arguments, self._one_turn = arguments, one_turn
        self._messages: SimpleQueue[str | None] = SimpleQueue()
        self._outcomes: SimpleQueue[_Output | Exception] = SimpleQueue()
        self._talker = Thread(target=self._talk, daemon=True)
        self._starting = Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._stopped = False
        self._errors = b""

    def exchange(self, message: str, limit: float) -> _Output:
        """Send a turn's input. Gives the lines printed, and whether it asks to keep running.

        Raises ``FailureError``, or ``OSError`` if it cannot be started.
        """
        self._messages.put(message)
        if self._talker.ident is None:
            self._talker.start()
        try:
            outcome = self._outcomes.get(timeout=limit)
        except Empty:
            cause = f"in {limit:g} s it neither ended nor asked to keep running"
            raise FailureError("TLE", cause) from None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def stop(self) -> None:
        with self._starting:
            self._stopped = True
        if self._child:
            if sys.platform == "win32":
                self._child.kill()
            else:
                with suppress(ProcessLookupError, PermissionError):  # all have ended already
                    os.killpg(self._child.pid, signal.SIGKILL)
            self._child.wait()
        self._messages.put(None)

    def _talk(self) -> None:
        try:
            with self._starting:
                if self._stopped:
                    return
                self._child = child = subprocess.Popen(
                    self._arguments,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    start_new_session=True,  # so that its own children can be stopped with it
                )
            self._converse(child)
        except Exception as error:  # to be raised in the thread that waits
            self._outcomes.put(error)

    def _converse(self, child: subprocess.Popen[bytes]) -> None:
        assert child.stdin
        assert child.stdout
        drain = Thread(target=self._drain, args=(child.stderr,), daemon=True)
        drain.start()
        try:
            while (message := self._messages.get()) is not None:
                with suppress(OSError):  # it has gone unread; its output and status tell the rest
                    child.stdin.write(message.encode() + b"\n")
                    child.stdin.flush()
                    if self._one_turn:
                        child.stdin.close()
                lines, running = _listen(child.stdout)
                if not running and (status := child.wait()):
                    drain.join(0.25)  # a child of its own may hold the pipe open
                    last = self._errors.decode(errors="replace").strip().splitlines()[-1:]
                    raise FailureError("RE", ": ".join([f"it ended with status {status}", *last]))
                self._outcomes.put((lines, running))
        finally:
            with suppress(OSError), child.stdout:
                child.stdin.close()

    def _drain(self, errors: IO[bytes]) -> None:
        with errors:
            while chunk := os.read(errors.fileno(), 1 << 16):
                self._errors = (self._errors + chunk)[-_LAST_WORDS:]


def _listen(output: IO[bytes]) -> _Output:
    lines: list[str] = []
    room = MAX_OUTPUT
    while raw := output.readline(room + 1):
        room -= len(raw)
        if room < 0:
            raise FailureError("OLE", f"it printed more than {MAX_OUTPUT:,} bytes")
        line = raw.decode("utf-8-sig", "replace").strip()
        if line == KEEP_RUNNING:
            return lines, True
        if line or lines:
            lines.append(line)
    return lines, False
