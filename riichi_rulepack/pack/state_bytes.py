"""A match as bytes: its setup, how past hands ended, this hand's wall and the moves made on it.

Nothing that the rules can work out is stored. Restoring values each past win and plays each move
again, and then requires the very same bytes back.
"""

from collections import Counter
from typing import Annotated, Any, Final, TypeAlias

import msgspec
from msgspec import Meta, Struct

from mahjong_core.adapter import restored
from mahjong_core.tiles import FIRST_WIND
from mahjong_spi import Descriptor, MatchSetup, encode
from riichi_rulepack.errors import RulesError
from riichi_rulepack.mjai import Count, FourPoints, Seat
from riichi_rulepack.moves import Act, Meld
from riichi_rulepack.pack.match import Match
from riichi_rulepack.play import Ending, Game, Outcome, Rules, Standing, Wall, Win
from riichi_rulepack.play.game import ends_game, standing_after
from riichi_rulepack.play.replay import Played, answered, played, replay
from riichi_rulepack.play.state import Setting
from riichi_rulepack.play.wall import full_set
from riichi_rulepack.play.winning import valued
from riichi_rulepack.scoring import Circumstance, WinningHand

SCHEMA: Final = 1

_Seats: TypeAlias = frozenset[Seat]
_Move: TypeAlias = tuple[Act, Seat, bytes]


class _Win(Struct, array_like=True):
    seat: Seat
    giver: Seat
    concealed: bytes
    melds: list[tuple[Act, bytes, Annotated[int, Meta(ge=-1, le=3)]]]
    face: Annotated[int, Meta(ge=0)]
    how: Annotated[int, Meta(ge=0, le=255)]
    indicators: bytes
    ura_indicators: bytes


class _Outcome(Struct, array_like=True):
    ending: Ending
    deposited: _Seats
    wins: Annotated[list[_Win], Meta(max_length=2)]
    ready: _Seats
    nagashi: _Seats


class _Stored(Struct):
    options: dict[str, Any]
    players: tuple[str, ...]
    seed: bytes
    first: tuple[Annotated[int, Meta(ge=0, le=15)], Count, Count, FourPoints]
    """Where the game stood at its first hand, which in a record need not be East 1."""
    past: list[_Outcome]
    wall: tuple[bytes, bytes, bytes, bytes]
    moves: list[_Move]
    answers: list[_Move] | None
    stopped: bool


def to_bytes(match: Match) -> bytes:
    game, hand, wall = match.game, match.game.hand, match.game.hand.wall
    answers = answered(hand)
    return encode(
        {
            "pack": "riichi",
            "schema": SCHEMA,
            "options": match.options,
            "players": match.names,
            "seed": game.seed,
            "first": tuple(game.past[0].before if game.past else hand.setting.standing),
            "past": [_write_outcome(outcome) for outcome in game.past],
            "wall": (wall.faces, wall.order, wall.precedence, wall.dice),
            "moves": _write_moves(played(hand)),
            "answers": None if answers is None else _write_moves(answers),
            "stopped": game.stopped,
        }
    )


def from_bytes(data: bytes, descriptor: Descriptor) -> Match:
    return restored(data, descriptor, pack="riichi", schema=SCHEMA, read=_read, write=to_bytes)


def _read(fields: dict[str, Any], descriptor: Descriptor) -> Match:
    stored = msgspec.convert(fields, _Stored, builtin_types=(bytes,))
    setup = descriptor.resolve(MatchSetup(stored.players, stored.seed, options=stored.options))
    match = Match.start(setup)
    rules, standing, past = match.game.rules, Standing(*stored.first), []
    for entry in stored.past:
        past.append(_read_outcome(entry, standing, rules))
        if ends_game(past[-1], rules):
            raise RulesError("a hand is dealt after the game has ended")
        standing = standing_after(past[-1])
    wall = Wall(*stored.wall)
    if wall.red_fives != rules.red_fives:
        raise RulesError("the wall's red fives are not those of the options")
    hand = replay(
        Setting(standing, wall, match.game.hand.setting.always_ask),
        rules,
        [Played(*move) for move in stored.moves],
        None if stored.answers is None else [Played(*move) for move in stored.answers],
    )
    game = Game(setup.seed, tuple(past), hand)
    return match.with_game(game.stop() if stored.stopped else game)


def _write_moves(moves: list[Played]) -> list[tuple[str, int, bytes]]:
    return [(act.value, seat, pieces) for act, seat, pieces in moves]


def _write_outcome(outcome: Outcome) -> tuple[Any, ...]:
    wins = [_write_win(win) for win in outcome.wins]
    return outcome.ending.value, outcome.deposited, wins, outcome.ready, outcome.nagashi


def _write_win(win: Win) -> tuple[Any, ...]:
    hand = win.hand
    melds = [(act.value, bytes(faces), giver) for act, faces, giver in hand.melds]
    how, dora = int(hand.how), (hand.indicators, hand.ura_indicators)
    return win.seat, win.giver, hand.concealed, melds, hand.face, how, *dora


def _read_outcome(entry: _Outcome, before: Standing, rules: Rules) -> Outcome:
    wins = tuple(_read_win(win, before, rules) for win in entry.wins)
    if (
        bool(wins) != (entry.ending is Ending.WIN)
        or bool(entry.nagashi) != (entry.ending is Ending.NAGASHI_MANGAN)
        or (wins and entry.ready)
        or len({win.seat for win in wins}) < len(wins)
    ):
        raise RulesError(f"{before} cannot have ended so")
    deposited, ready, nagashi = (
        tuple(sorted(seats)) for seats in (entry.deposited, entry.ready, entry.nagashi)
    )
    return Outcome(before, entry.ending, deposited, wins, ready, nagashi)


def _read_win(entry: _Win, before: Standing, rules: Rules) -> Win:
    melds = tuple(Meld(act, tuple(faces), giver) for act, faces, giver in entry.melds)
    tiles = Counter([*entry.concealed, entry.face, *entry.indicators, *entry.ura_indicators])
    tiles.update(face for meld in melds for face in meld.faces)
    how = Circumstance(entry.how)
    if (
        tiles - Counter(full_set(rules.red_fives))
        or len(entry.concealed) + 3 * len(melds) != 13
        or not all(meld.well_formed for meld in melds)
        or (Circumstance.SELF_DRAW in how) != (entry.seat == entry.giver)
    ):
        raise RulesError(f"{before} cannot have been won with that hand")
    winds = FIRST_WIND + (entry.seat - before.dealer) % 4, FIRST_WIND + before.number // 4
    dora = entry.indicators, entry.ura_indicators
    hand = WinningHand(entry.concealed, melds, entry.face, *winds, how, *dora)
    return valued(entry.seat, entry.giver, hand, rules)
