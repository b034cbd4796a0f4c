"""Outside programs, run as Botzone runs them."""

import json
import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from tempfile import TemporaryFile
from threading import Thread
from typing import Final

from mcr_rulepack.botzone import Reply
from mcr_rulepack.botzone.replies import KEEP_RUNNING
from mcr_rulepack.errors import McrError
from mcr_rulepack.notation import quote

TIME_LIMIT: Final = 6.0
MAX_TIME_LIMIT: Final = 3600
MAX_OUTPUT: Final = 1 << 20
"""Bytes a turn. Botzone lets a bot store 100 KB twice over."""

_MEMORY_LIMIT: Final = 256


@dataclass(frozen=True, slots=True)
class Program:
    """A bot that speaks Botzone's protocol on its standard input and output."""

    command: str | Sequence[str]
    """Its arguments, or a line of them quoted as for a shell. No shell runs it."""
    _: KW_ONLY
    text: bool = False
    """Speak simple text, not JSON."""
    time_limit: float = TIME_LIMIT
    """Seconds a turn, and twice that for a hand's first."""
    restart: bool = False
    """End its input after each turn's, and do not let it keep running."""

    def __post_init__(self) -> None:
        if not self.arguments:
            raise McrError("bad_program", "a program's command is empty")
        if not 0 < self.time_limit <= MAX_TIME_LIMIT:
            cause = f"above 0 and at most {MAX_TIME_LIMIT} seconds, not {self.time_limit}"
            raise McrError("bad_program", f"a time limit is {cause}")

    @property
    def arguments(self) -> list[str]:
        if not isinstance(self.command, str):
            return list(map(os.fspath, self.command))
        try:
            return shlex.split(self.command, posix=sys.platform != "win32")
        except ValueError as error:
            raise McrError("bad_program", f"{quote(self.command)}: {error}") from None

    def __str__(self) -> str:
        return self.command if isinstance(self.command, str) else shlex.join(self.arguments)


class _FailureError(Exception):
    """Its arguments are Botzone's verdict, and what happened in words."""


class Conversation:
    """One program in one seat, for one hand. ``close`` it."""

    def __init__(self, program: Program) -> None:
        self.failure = ""
        """Why the last reply has a verdict other than OK."""
        self._program = program
        self._transcript: list[str] = []
        self._stored: dict[str, object] = {"data": "", "globaldata": ""}
        self._process: _Process | None = None

    def ask(self, request: str) -> Reply:
        program = self._program
        limit = program.time_limit * (1 if self._transcript else 2)
        self._transcript.append(request)
        if self._process:
            message = request if program.text else json.dumps(request)
        else:
            self._process = _Process(program)
            message = self._whole_input()
        try:
            lines, running = self._process.exchange(message, limit)
            response = self._read_text(lines) if program.text else self._read_json(lines)
        except _FailureError as error:
            verdict, self.failure = error.args
            self.close()
            return Reply("", verdict)
        if program.restart or not running:
            self.close()
        self._transcript.append(response)
        return Reply(response)

    def close(self) -> None:
        if self._process:
            self._process.stop()
            self._process = None

    def _whole_input(self) -> str:
        transcript = self._transcript
        if self._program.text:
            return "\n".join(map(str, [len(transcript[::2]), *transcript, *self._stored.values()]))
        history = {"requests": transcript[::2], "responses": transcript[1::2]}
        limits = {"time_limit": self._program.time_limit, "memory_limit": _MEMORY_LIMIT}
        return json.dumps(history | self._stored | limits)

    def _read_text(self, lines: list[str]) -> str:
        """The reply may be followed by lines for debug text, ``data`` and ``globaldata``."""
        self._stored.update(zip(self._stored, lines[2:], strict=False))
        return lines[0] if lines else ""

    def _read_json(self, lines: list[str]) -> str:
        text = "\n".join(lines)
        try:
            output = json.loads(text)
        except (ValueError, RecursionError):
            output = None
        if not isinstance(output, dict):
            raise _FailureError("NJ", f"it printed {quote(text)}, which is not a JSON object")
        self._stored.update({key: output[key] for key in self._stored if key in output})
        response = output.get("response")
        return response if isinstance(response, str) else json.dumps(response)


class _Process:
    """A running program. A thread talks to it, so that no pipe can hold up the arena."""

    def __init__(self, program: Program) -> None:
        self._restart = program.restart
        self._errors = TemporaryFile()  # noqa: SIM115 (closed in stop)
        self._talker: Thread | None = None
        self._outcome: tuple[list[str], bool] | _FailureError | None = None
        try:
            self._child = subprocess.Popen(
                program.arguments,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                start_new_session=True,  # so that its own children can be stopped with it
            )
        except OSError as error:
            self._errors.close()
            cause = f"cannot run {quote(str(program))}: {error.strerror or error}"
            raise McrError("bad_program", cause) from None
        assert self._child.stdin
        assert self._child.stdout
        self._input, self._output = self._child.stdin, self._child.stdout

    def exchange(self, message: str, limit: float) -> tuple[list[str], bool]:
        """Send a turn's input. Gives the lines printed, and whether it asks to keep running."""
        self._talker = Thread(target=self._talk, args=(message,), daemon=True)
        self._talker.start()
        self._talker.join(limit)
        if self._talker.is_alive():
            cause = f"in {limit:g} s it neither ended nor asked to keep running"
            raise _FailureError("TLE", cause)
        assert self._outcome
        if isinstance(self._outcome, _FailureError):
            raise self._outcome
        return self._outcome

    def stop(self) -> None:
        if sys.platform == "win32":
            self._child.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):  # all have ended already
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()
        if self._talker:
            self._talker.join(1)
            if self._talker.is_alive():
                return  # a child that left the group holds a pipe, and closing it would block
        for file in (self._input, self._output, self._errors):
            with suppress(OSError):
                file.close()

    def _talk(self, message: str) -> None:
        with suppress(OSError):  # it has gone without reading; its output and status tell the rest
            self._input.write(message.encode() + b"\n")
            self._input.flush()
            if self._restart:
                self._input.close()
        try:
            self._outcome = self._listen()
        except _FailureError as error:
            self._outcome = error

    def _listen(self) -> tuple[list[str], bool]:
        lines: list[str] = []
        room = MAX_OUTPUT
        while raw := self._output.readline(room + 1):
            room -= len(raw)
            if room < 0:
                raise _FailureError("OLE", f"it printed more than {MAX_OUTPUT:,} bytes")
            line = raw.decode("utf-8-sig", "replace").strip()
            if line == KEEP_RUNNING:
                return lines, True
            if line or lines:
                lines.append(line)
        if status := self._child.wait():
            raise _FailureError("RE", f"it ended with status {status}{self._last_words()}")
        return lines, False

    def _last_words(self) -> str:
        size = self._errors.seek(0, os.SEEK_END)
        self._errors.seek(max(0, size - 200))
        lines = self._errors.read().decode(errors="replace").strip().splitlines()
        return f": {lines[-1]}" if lines else ""
