"""The IJCAI data set's text format, retold as the judge's steps and the bots' replies."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from mahjong_core.tiles import CODES, Tile, Wind
from mcr_rulepack.botzone.log import (
    DEALT,
    MAX_STEPS,
    PASS,
    SEATS,
    TILES,
    Log,
    LogError,
    Reply,
    Step,
)
from mcr_rulepack.notation import quote

_ALL_PASS: Final = (PASS,) * len(SEATS)
_SEAT_NAMES: Final = {str(seat): seat for seat in SEATS}
_NUMBER: Final = re.compile(r"[+-]?[0-9]{1,6}")
_CLAIMS: Final = ("CHI", "PENG", "GANG", "HU")


def scan_ijcai(lines: Iterable[tuple[int, str]], file: str) -> Iterator[Log | LogError]:
    """Read hand after hand. After a damaged one, reading goes on at the next ``Match``."""
    hand: _Hand | None = None
    skipping = False
    for number, line in lines:
        words = line.upper().split()
        if words[0] == "MATCH":
            if hand:
                yield hand.finish()
            hand, skipping = _Hand(file, number, " ".join(line.split()[1:]) or None), False
        elif not skipping:
            try:
                if hand is None:
                    raise LogError("expected 'Match' and an id")
                hand.read(words, f"line {number}")
            except LogError as error:
                yield LogError(f"{quote(line)}: {error.cause}", file, number)
                hand, skipping = None, True
            if hand and words[0] == "SCORE":
                yield hand.finish()
                hand = None
    if hand:
        yield hand.finish()


class _Hand:
    """The steps so far. A line that tells of a move also fills in the replies to the last step."""

    def __init__(self, file: str, line: int, match: str | None) -> None:
        self._file, self._line, self._match = file, line, match
        self._prevalent: Wind | None = None
        self._dealt: list[tuple[Tile, ...]] = []
        self._steps: list[Step] = []
        self._claim: tuple[int, str, str] | None = None  # a chow or pung before its discard
        self._flaw: str | None = None
        self._last_shown: str | None = None  # the last tile discarded or made a kong

    def finish(self) -> Log | LogError:
        if self._prevalent is None or len(self._dealt) < len(SEATS):
            return LogError("the hand ends before its deal does", self._file, self._line)
        steps = (*self._steps[:-1], self._steps[-1]._replace(replies=None))
        return Log(
            self._prevalent,
            tuple(self._dealt),
            steps,
            self._file,
            self._line,
            self._match,
            outranked_discards=False,
        )

    def read(self, words: list[str], where: str) -> None:
        if self._prevalent is None:
            if len(words) != 2 or words[0] != "WIND" or words[1] not in _SEAT_NAMES:
                raise LogError("expected 'Wind' and a number from 0 to 3")
            self._prevalent = Wind(int(words[1]))
            self._add(where, action="INIT")
        elif len(self._dealt) < len(SEATS):
            self._read_deal(words, where)
        elif words[0] == "PLAYER":
            self._read_move(words, where)
        elif words == ["HUANG"] and not self._claim:
            self._add(where, action="HUANG")
        elif words[0] == "FAN" and self._action == "HU" and _are_numbers(words[1:2], 1):
            last = self._steps[-1]
            self._steps[-1] = last._replace(display={**last.display, "fanCnt": int(words[1])})
        elif words[0] == "SCORE" and _are_numbers(words[1:], len(SEATS)):
            last = self._steps[-1]
            if self._action == "HU" and "fanCnt" not in last.display:
                raise LogError("the win has no 'Fan' line")
            if self._action in ("HU", "HUANG"):
                self._steps[-1] = last._replace(content=tuple(map(int, words[1:])))
        else:
            raise LogError("expected a move, 'Fan' after a win, 'Huang', or 'Score' and 4 numbers")

    @property
    def _action(self) -> object:
        return self._steps[-1].display["action"]

    def _add(self, where: str, **display: object) -> None:
        if len(self._steps) == MAX_STEPS:
            raise LogError("more moves than any hand has")
        self._steps.append(Step(where, display, None, _ALL_PASS, self._flaw))
        self._flaw = None

    def _reply(self, seat: int, response: str) -> None:
        last = self._steps[-1]
        replies = list(last.replies or _ALL_PASS)
        replies[seat] = Reply(response)
        self._steps[-1] = last._replace(replies=tuple(replies))

    def _read_deal(self, words: list[str], where: str) -> None:
        seat = len(self._dealt)
        if words[:3] != ["PLAYER", str(seat), "DEAL"] or len(words) != 3 + DEALT:
            raise LogError(f"expected 'Player {seat} Deal' and {DEALT} tiles")
        self._dealt.append(tuple(map(_tile, words[3:])))
        if seat == 0:
            self._add(where, action="DEAL")

    def _read_move(self, words: list[str], where: str) -> None:
        seat, verb, tile = _move(words[:4])
        if self._claim and (verb != "PLAY" or seat != self._claim[0]):
            raise LogError(f"expected player {self._claim[0]}'s discard after their claim")
        if len(words) > 5 * len(SEATS):
            raise LogError("more claims than there are players")
        claimants = {seat}
        for index in range(4, len(words), 5):
            other, claim, named = _move(words[index + 1 : index + 5])
            if words[index] != "IGNORE" or claim not in _CLAIMS or other in claimants:
                raise LogError("only 'Ignore' and another player's claim may follow a move")
            claimants.add(other)
            self._read_claim(other, claim, named)
        if verb in _CLAIMS:
            self._read_claim(seat, verb, tile)
            if verb in ("CHI", "PENG"):
                self._claim = (seat, verb, tile)
            elif verb == "GANG":
                self._add(where, action="GANG", player=seat, tile=tile)
            else:
                self._add(where, action="HU", player=seat)
        elif verb == "DRAW":
            self._add(where, action="DRAW", player=seat, tile=tile)
        elif verb in ("PLAY", "ANGANG", "BUGANG"):
            self._read_own_turn(where, seat, verb.removeprefix("AN"), tile)
        else:
            raise LogError(f"{quote(words[2])} is not a move")

    def _read_own_turn(self, where: str, seat: int, action: str, tile: str) -> None:
        shown: dict[str, object] = {"player": seat, "tile": tile}
        if self._claim:
            _, action, middle = self._claim
            if action == "CHI":
                shown["tileCHI"] = middle
        self._reply(seat, f"CHI {middle} {tile}" if action == "CHI" else f"{action} {tile}")
        self._add(where, action=action, **shown)
        self._claim, self._last_shown = None, tile

    def _read_claim(self, seat: int, verb: str, tile: str) -> None:
        self._reply(seat, f"CHI {tile}" if verb == "CHI" else verb)
        in_play = self._steps[-1].display.get("tile")
        # The original data set names the last discard even when the win is self-drawn.
        excused = verb == "HU" and self._action == "DRAW" and self._last_shown in (tile, None)
        if verb != "CHI" and tile != in_play and not excused:
            self._flaw = f"player {seat}'s {verb} names {tile}, but the tile in play is {in_play}"


def _are_numbers(words: list[str], count: int) -> bool:
    return len(words) == count and all(map(_NUMBER.fullmatch, words))


def _tile(code: str) -> Tile:
    if code not in TILES:
        raise LogError(f"{quote(code)} is not a tile")
    return TILES[code]


def _move(words: list[str]) -> tuple[int, str, str]:
    if len(words) != 4 or words[0] != "PLAYER" or words[1] not in _SEAT_NAMES:
        raise LogError("a move is 'Player', a number from 0 to 3, what they do, and a tile")
    return _SEAT_NAMES[words[1]], words[2], CODES[_tile(words[3])]
