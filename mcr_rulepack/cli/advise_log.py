"""`mcr advise --log`: a recorded hand's decisions beside the estimator's."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from mahjong_textio.columns import columns
from mahjong_textio.quoting import printable
from mahjong_textio.terminal import echo_json, echo_lines
from mcr_rulepack.bots import Candidate, Estimator
from mcr_rulepack.botzone import Decision, LogError
from mcr_rulepack.botzone.files import lines_of
from mcr_rulepack.cli.candidates import as_object, hand_text, table
from mcr_rulepack.cli.language import say, say_each
from mcr_rulepack.errors import McrError
from mcr_rulepack.play import Move
from mcr_rulepack.records import PlayedHand
from mcr_rulepack.records.reading import scan_games

_MOST_COUNTED: Final = 1000
"""Hands after the one shown. To count a whole data set would take minutes."""


class _Judged(NamedTuple):
    step: int
    player: int
    played: Move
    best: Move
    label: str
    gain: float
    """The points that the bot expects of its move over the one played."""

    @property
    def advised(self) -> str:
        if self.best == self.played:
            return say("the same")
        return f"{say(self.label)} ({self.gain:+.1f})"


def advise_log(
    bot: Estimator,
    path: str,
    *,
    encoding: str | None,
    number: int,
    step: int | None,
    player: int | None,
    seed: int,
    as_json: bool,
) -> None:
    """List the decisions of a file's hand of this ``number``, or give the table for one step."""
    hand, place = _hand_of(path, encoding, number)
    chosen = _decisions(hand, step, player)
    rows: list[Sequence[object]] = [say_each("Step", "Player", "Hand", "Played", "Advised")]
    judged = []
    for decision in chosen:
        view, who = hand.view(decision), hand.seating[decision.seat]
        candidates = bot.candidates(view, seed)
        judged.append(_judge(decision, who, candidates))
        if as_json:
            where = {"step": decision.step, "player": who, "played": str(decision.move)}
            echo_json(where | as_object(view, candidates))
        elif step is None:
            played = say(str(decision.move))
            rows.append((decision.step, who, hand_text(view), played, judged[-1].advised))
        else:
            title = f"Step {step}: player {who} chose to {decision.move}"
            echo_lines([say(title), *table(view, candidates), ""])
    if len(rows) > 1:
        echo_lines([*columns(rows, ">><<<"), ""])
    ending = [place] * bool(place) + (_summary(judged, hand.players) if step is None else [])
    if ending:
        echo_lines(map(printable, say_each(*ending)), err=as_json)


def _hand_of(path: str, encoding: str | None, number: int) -> tuple[PlayedHand, str]:
    """The hand, and which of the file's it is if there are others. A damaged one counts."""
    lines, name = lines_of(path, encoding)
    hand, count, more = None, 0, ""
    for game in scan_games(lines, name):
        first, count = count + 1, count + (1 if isinstance(game, LogError) else len(game))
        if first <= number <= count:
            if isinstance(game, LogError):
                raise game
            hand = list(game.play())[number - first].checked()
        if count > number + _MOST_COUNTED:
            count, more = count - 1, "more than "
            break
    if hand is None:
        raise McrError("no_such_hand", f"{name} has fewer than {number} hands")
    match = f" ({hand.match})" if hand.match else ""
    place = f"This is hand {number} of {more}{count:,} in {name}{match}. --hand N shows another."
    return hand, place if count > 1 else ""


def _decisions(hand: PlayedHand, step: int | None, player: int | None) -> list[Decision]:
    theirs = [each for each in hand.decisions if player in (None, hand.seating[each.seat])]
    # The estimator weighs only hands that could win, which one with a flower in it cannot.
    theirs = [each for each in theirs if not hand.view(each).minding_flowers]
    chosen = [each for each in theirs if step in (None, each.step)]
    if not chosen:
        who = "nobody had anything" if player is None else f"player {player} had nothing"
        when = "" if step is None else f" at step {step}; leave out --step for a list"
        raise McrError("no_decision", f"{hand.file}: {who} to decide{when}")
    return chosen


def _judge(decision: Decision, player: int, candidates: list[Candidate]) -> _Judged:
    best = candidates[0]
    points = max(each.estimate.points for each in candidates if each.move == decision.move)
    gain = best.estimate.points - points
    return _Judged(decision.step, player, decision.move, best.move, best.label, gain)


def _summary(judged: list[_Judged], names: Sequence[str]) -> list[str]:
    lines = []
    for player in sorted({each.player for each in judged}):
        theirs = [each for each in judged if each.player == player]
        same = sum(each.played == each.best for each in theirs)
        who = f"Player {player}"
        who += "" if names[player] == who else f" ({names[player]})"
        line = f"{who} agrees with the bot in {same} of {len(theirs)} ({same / len(theirs):.0%})"
        worst = max(theirs, key=lambda each: each.gain)
        if worst.played != worst.best and worst.gain > 0:
            line += f"; the widest gap is {worst.gain:.1f} points, at step {worst.step}"
        lines.append(f"{line}.")
    return ["Summary:", *lines]
