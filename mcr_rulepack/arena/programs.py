"""Outside programs, run as Botzone runs them."""

import json
import os
import shlex
import sys
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Final

from mahjong_textio.json_files import JsonError, decode_json
from mcr_rulepack.arena.processes import FailureError, Process
from mcr_rulepack.botzone import Reply
from mcr_rulepack.errors import McrError
from mcr_rulepack.notation import quote

TIME_LIMIT: Final = 6.0
MAX_TIME_LIMIT: Final = 3600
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
        words = shlex.shlex(self.command, posix=True)
        words.whitespace_split, words.commenters = True, ""
        if sys.platform == "win32":  # where a backslash or an apostrophe is part of a path
            words.escape, words.quotes = "", '"'
        try:
            return list(words)
        except ValueError as error:
            raise McrError("bad_program", f"{quote(self.command)}: {error}") from None

    def __str__(self) -> str:
        return self.command if isinstance(self.command, str) else shlex.join(self.arguments)


class Conversation:
    """One program in one seat, for one hand. ``close`` it."""

    def __init__(self, program: Program) -> None:
        self.failure = ""
        """Why the last reply has a verdict other than OK."""
        self._program = program
        self._transcript: list[str] = []
        self._stored: dict[str, object] = {"data": "", "globaldata": ""}
        self._process: Process | None = None

    def ask(self, request: str) -> Reply:
        program = self._program
        limit = program.time_limit * (1 if self._transcript else 2)
        self._transcript.append(request)
        if self._process:
            message = request if program.text else json.dumps(request)
        else:
            self._process = Process(program.arguments, one_turn=program.restart)
            message = self._whole_input()
        try:
            lines, running = self._process.exchange(message, limit)
            response = self._read_text(lines) if program.text else self._read_json(lines)
        except FailureError as error:
            verdict, self.failure = error.args
            self.close()
            return Reply("", verdict)
        except (OSError, ValueError) as error:
            cause = f"cannot run {quote(str(program))}: {getattr(error, 'strerror', error)}"
            raise McrError("bad_program", cause) from None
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
            output = decode_json(text, dict[str, object])
        except JsonError:
            cause = f"it printed {quote(text)}, which is not a JSON object"
            raise FailureError("NJ", cause) from None
        self._stored.update({key: output[key] for key in self._stored if key in output})
        response = output.get("response")
        return response if isinstance(response, str) else json.dumps(response)
