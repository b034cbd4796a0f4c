"""Other sites' games as the contract's records: a state after each deal, and a script of keys."""

from collections.abc import Iterator
from typing import Final, TextIO

from mahjong_core.adapter import TIMEOUT, Timeouts
from mahjong_spi import SYSTEM, HandResult, Line, Record, RecordedHand, RecordError
from mahjong_textio.files import TextFileError, numbered_lines
from mcr_rulepack.botzone import LogError
from mcr_rulepack.botzone.json_logs import MAX_SIZE
from mcr_rulepack.pack.actions import call_key, discard_key
from mcr_rulepack.pack.match import Match
from mcr_rulepack.pack.results import hand_result, hand_title
from mcr_rulepack.play import HIDDEN, PASS, Act, HandState, Phase, time_out
from mcr_rulepack.play.engine import play_legal
from mcr_rulepack.records import PlayedHand
from mcr_rulepack.records.reading import scan_games

_MOST_NAMED: Final = 5
"""Damaged logs, in one message."""
_MOST_IN_A_ROW: Final = 10_000
"""Damaged logs, after which the rest of a file is given up."""
_NO_CLOCK: Final = Timeouts(1, 1, 0)


def read_records(text: TextIO) -> Iterator[Record[Match]]:
    """Every game that can be read. If any part cannot, ``RecordError`` follows the last."""
    damage: list[str] = []
    told = 0
    for game in scan_games(_lines(text), ""):
        if isinstance(game, LogError):
            damage.append(f"line {game.line}: {game.cause}")
            if len(damage) - told == _MOST_IN_A_ROW:
                raise RecordError(
                    f"{damage[told]}; given up after {_MOST_IN_A_ROW:,} such in a row"
                )
            continue
        skipped = [f"Skipped {each}" for each in damage[told : told + _MOST_NAMED]]
        told = len(damage)
        hands = list(game.play())
        name, players = hands[0].match or "", hands[0].players
        yield Record(
            name, game.source, players, tuple(map(_recorded, hands)), (*game.remarks, *skipped)
        )
    if damage:
        more = len(damage) - _MOST_NAMED
        raise RecordError("; ".join(damage[:_MOST_NAMED]) + f"; and {more:,} more" * (more > 0))


def _lines(text: TextIO) -> Iterator[tuple[int, str]]:
    try:
        yield from numbered_lines(text, "the file", max_length=MAX_SIZE, clip=True)
    except TextFileError as error:
        raise RecordError(str(error)) from error


def _recorded(hand: PlayedHand) -> RecordedHand[Match]:
    match = Match(hand.players, _NO_CLOCK, hand.start)
    title = hand_title(hand.start.schedule, len(hand.start.past))
    if hand.match and hand.start.schedule.hands == 1:
        title = f"Match {hand.match}"
    # The host compares the payments itself, and would report them a second time.
    compared = hand.recorded not in (None, hand.scores) and bool(hand.end.outcome or hand.fouls)
    problems = tuple(
        str(each) for each in hand.problems if not (compared and each.code == "payments")
    )
    ruling = _ruling(match, hand) if hand.fouls else None
    return RecordedHand(title, match, tuple(_script(hand)), hand.recorded, problems, ruling)


def _script(hand: PlayedHand) -> list[tuple[int, str]]:
    script: list[tuple[int, str]] = []
    state = hand.start.hand
    for _, before, seat, move in hand.decisions:
        state = _catch_up(state, before.decision, hand.seating, script)
        piece = hand.end.history[before.decision].piece if move.act is Act.DISCARD else HIDDEN
        script.append(
            (hand.seating[seat], call_key(move) if piece == HIDDEN else discard_key(piece))
        )
        state = play_legal(state, seat, move, piece)
    _catch_up(state, hand.end.decision, hand.seating, script)
    return script


def _catch_up(
    state: HandState, decision: int, seating: tuple[int, ...], script: list[tuple[int, str]]
) -> HandState:
    """Pass over what was nobody's decision. An answer that is not known counts as a timeout."""
    while state.decision < decision:
        opening = state.phase is Phase.FLOWERS
        script.append((seating[state.turn], call_key(PASS)) if opening else (SYSTEM, TIMEOUT))
        state = time_out(state).state
    return state


def _ruling(match: Match, hand: PlayedHand) -> HandResult:
    """The fouls and their penalties, with the hand's own end if play went on to it."""
    number, outcome = len(hand.start.past), hand.end.outcome
    title = hand_title(hand.start.schedule, number)
    played = hand_result(match, number, outcome) if outcome else HandResult(title, "", (), (0,) * 4)
    offenders = [hand.seating[foul.seat] for foul in hand.fouls]
    told, lines = [], []
    for player, foul in zip(offenders, hand.fouls, strict=True):
        what, name = "False win" if foul.code == "WH" else "Foul", hand.players[player]
        penalty = f"{hand.scores[player] - played.payments[player]:+}"
        told.append(f"{what} by {name} ({penalty}): {foul.reason}.")
        lines.append(Line(f"{what} by {name}", penalty))
    return HandResult(
        title,
        " ".join([*told, played.summary]).strip(),
        played.winners,
        hand.scores,
        (*played.lines, *lines),
        {**played.facts, "offenders": tuple(offenders)},
    )
