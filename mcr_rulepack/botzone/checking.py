"""Checking a log: play its replies before our own judge, and compare all that the two say."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, Final, NamedTuple

from mahjong_core.tiles import CODES, Tile
from mcr_rulepack.botzone.announcing import NOT_COMPUTED
from mcr_rulepack.botzone.judge import Decision, Foul, Judge
from mcr_rulepack.botzone.log import SEATS, TILES, Log, LogError, Reply, Step
from mcr_rulepack.play import HandState, Wall
from mcr_rulepack.play.wall import BLOCK, DUPLICATE_SET

MAX_PROBLEMS: Final = 20

_PLAY_ACTIONS: Final = ("DEAL", "DRAW", "PLAY", "CHI", "PENG", "GANG", "BUGANG", "HU", "HUANG")
_EVENT_KEYS: Final = ("action", "player", "tileCHI", "tile")
_FIGURES: Final = {
    "tileCnt": ("tiles_left", "the walls hold"),
    "fanCnt": ("total", "the win's total is"),
    "score": ("payments", "the payments are"),
}


class Problem(NamedTuple):
    """A point at which a log and the engine disagree."""

    step: int
    where: str
    code: str
    message: str

    def __str__(self) -> str:
        return f"step {self.step} ({self.where}): {self.message}"


class Report(NamedTuple):
    """A log as our engine played it, up to where the two parted if they did."""

    problems: tuple[Problem, ...]
    scores: tuple[int, ...]
    """All zero if the hand was drawn, or did not reach its end."""
    state: HandState
    foul: Foul | None
    decisions: tuple[Decision, ...]

    @property
    def ok(self) -> bool:
        return not self.problems

    @property
    def total(self) -> int | None:
        """The winning hand's total, if there is one."""
        outcome = self.state.outcome
        return outcome.evaluation.total if outcome and outcome.evaluation else None


def check_log(log: Log, wall: Wall | None = None) -> Report:
    """Replay a log, on its ``wall`` if that is known.

    A foul is no problem if the log's judge saw it and scored it as ours does.
    """
    wall, impossible = (wall, None) if wall else _wall_of(log)
    judge = Judge(wall, log.prevalent)
    problems = tuple(_replay(log, judge, impossible))
    return Report(
        problems[:MAX_PROBLEMS], judge.scores, judge.state, judge.foul, tuple(judge.decisions)
    )


def decisions(log: Log) -> tuple[Decision, ...]:
    """The players' choices, in order. Raises ``LogError`` if the log does not replay clean."""
    report = check_log(log)
    if not report.ok:
        raise LogError(str(report.problems[0]), log.file, log.line)
    return report.decisions


def _wall_of(log: Log) -> tuple[Wall, Problem | None]:
    """A wall that deals and draws as the log says, up to any tile of which it has a fifth copy."""
    unused = Counter(DUPLICATE_SET)
    blocks: list[list[Tile]] = [[] for _ in SEATS]
    impossible = None
    for number, seat, tile in _taken(log):
        if not unused[tile]:
            message = f"player {seat} gets a fifth {CODES[tile]}"
            impossible = Problem(number, log.steps[number].where, "fifth_copy", message)
            break
        if len(blocks[seat]) < BLOCK:
            unused[tile] -= 1
            blocks[seat].append(tile)
    rest = unused.elements()
    for block in blocks:
        block += [next(rest) for _ in range(BLOCK - len(block))]
    return Wall.of(tile for block in blocks for tile in reversed(block)), impossible


def _taken(log: Log) -> Iterator[tuple[int, int, Tile]]:
    for seat, tiles in enumerate(log.dealt):
        for tile in tiles:
            yield 1, seat, tile
    for number, step in enumerate(log.steps):
        if step.display["action"] == "DRAW":
            player, code = step.display.get("player"), step.display.get("tile")
            if (
                isinstance(player, int)
                and player in SEATS
                and isinstance(code, str)
                and code in TILES
            ):
                yield number, player, TILES[code]


def _replay(log: Log, judge: Judge, impossible: Problem | None) -> Iterator[Problem]:
    """Figures that differ are noted and play goes on. Once the events differ, it cannot."""
    for number, step in enumerate(log.steps):
        following = log.steps[number + 1] if number + 1 < len(log.steps) else None
        ours, theirs = _event(judge.display), _event(step.display)
        if ours != theirs and judge.foul and step.display["action"] in _PLAY_ACTIONS:
            where = log.steps[number - 1].where
            yield Problem(number - 1, where, "illegal_reply", judge.foul.reason)
            return
        if impossible and impossible.step == number:
            yield impossible
            return
        if ours != theirs:
            yield Problem(number, step.where, "event", _event_differs(step.display, judge))
            return
        for code, message in _differences(step, judge):
            yield Problem(number, step.where, code, message)
        if judge.finished:
            if following or step.replies:
                yield Problem(number, step.where, "after_the_end", "the log goes on past the end")
            elif step.content is None:
                yield Problem(number, step.where, "unfinished", "the log has no scores")
            return
        if step.replies:
            replies = step.replies
            if not log.outranked_discards:
                replies = tuple(with_outranked_discards(replies, judge))
            judge.answer(replies, blame=following and following.display.get("player"))
        if not following:
            yield Problem(number, step.where, "unfinished", "the log ends before the hand does")


def _event(display: Mapping[str, object]) -> list[object]:
    return list(map(display.get, _EVENT_KEYS))


def _event_differs(display: Mapping[str, Any], judge: Judge) -> str:
    def told(shown: Mapping[str, Any]) -> str:
        action, player, *tiles = _event(shown)
        words = [
            each if isinstance(each, str) else _show(each) for each in (action, *tiles) if each
        ]
        return " ".join(words)[:60] + ("" if player is None else f" by player {_show(player)}")

    # A tile that the log never draws is the wall's filler, and means nothing to the reader.
    ours = {**judge.display, "tile": None} if judge.display["action"] == "DRAW" else judge.display
    reason = f" ({judge.foul.reason})" if judge.foul else ""
    return f"the log has {told(display)}, but the replies lead to {told(ours)}{reason}"


def with_outranked_discards(replies: tuple[Reply, ...], judge: Judge) -> list[Reply]:
    """Give each outranked chow or pung some discard. Which one makes no difference."""
    completed = list(replies)
    for seat, (response, _) in enumerate(replies):
        if response.startswith(("CHI", "PENG")):
            legal = (each for each in judge.legal_replies(seat) if each.startswith(response))
            completed[seat] = Reply(next(legal, response))
    return completed


def _differences(step: Step, judge: Judge) -> Iterator[tuple[str, str]]:
    """The code and message for each figure of a step that is not our judge's."""
    theirs, ours = step.display, judge.display
    if step.flaw:
        yield "tile", step.flaw
    if "canHu" in theirs and theirs["canHu"] != ours["canHu"] and not judge.foul:
        yield from _can_win_differences(theirs["canHu"], ours)
    for key, (code, what) in _FIGURES.items():
        if key in theirs and key in ours and theirs[key] != ours[key]:
            yield code, _versus(what, theirs[key], ours[key])
    if "fan" in theirs and "fan" in ours and _fan_sum(theirs["fan"]) != theirs.get("fanCnt"):
        yield "fans", "the log's fans do not add up to its total"
    if step.content is None:
        return
    if judge.finished:
        # Where the display repeats the same wrong scores, they have been reported.
        if step.content != judge.scores and list(step.content) != theirs.get("score"):
            yield "payments", _versus("the payments are", step.content, judge.scores)
    elif step.content != judge.requests:
        for seat, (sent, due) in enumerate(zip(step.content, judge.requests, strict=True)):
            if not isinstance(sent, str) or sent.split() != due.split():
                yield "request", _versus(f"player {seat}'s request is", sent, due)


def _can_win_differences(totals: object, ours: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    if ours["action"] == "INIT":
        return
    if not isinstance(totals, list) or len(totals) != len(SEATS):
        yield "can_hu", _versus("canHu is", totals, ours["canHu"])
        return
    # Some judges score a discard for the player who made it, which means nothing.
    discarder = ours["player"] if ours["action"] in ("PLAY", "CHI", "PENG") else None
    for seat, (recorded, due) in enumerate(zip(totals, ours["canHu"], strict=True)):
        if recorded not in (due, NOT_COMPUTED) and seat != discarder:
            yield "can_hu", _versus(f"player {seat}'s canHu is", recorded, due)


def _fan_sum(fans: Any) -> int | None:
    """Names are not compared: judges name a tie between two readings differently."""
    try:
        pairs = [(fan["value"], fan["cnt"]) for fan in fans]
    except (KeyError, TypeError):
        return None
    return sum(value * count for value, count in pairs if type(value) is type(count) is int)


def _versus(what: str, theirs: object, ours: object) -> str:
    return f"{what} {_show(theirs)} in the log, but {_show(ours)} by the engine"


def _show(value: object) -> str:
    try:
        text = json.dumps(value)
    except RecursionError:
        return "deeply nested"
    return text if len(text) <= 80 else text[:80] + "..."
