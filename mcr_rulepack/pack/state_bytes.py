"""A match as bytes: its setup, past wins, this hand's wall and the moves made on it.

Nothing that the rules can work out is stored. Restoring scores each past win and plays each
move again, and then requires the very same bytes back.
"""

from typing import Any, Final

from mahjong_core.adapter import restored
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import Wind
from mahjong_spi import Descriptor, MatchSetup, encode
from mcr_rulepack.context import Context
from mcr_rulepack.errors import StateError
from mcr_rulepack.hand import Hand
from mcr_rulepack.pack.match import Match
from mcr_rulepack.play import Act, Game, Move, Outcome, Phase, Schedule, Wall
from mcr_rulepack.play.replay import Played, played, replay
from mcr_rulepack.scoring import score

SCHEMA: Final = 1


def to_bytes(match: Match) -> bytes:
    game, hand = match.game, match.game.hand
    answers = [(seat, int(move.act), move.tile) for seat, move in hand.answers]
    return encode(
        {
            "pack": "mcr",
            "schema": SCHEMA,
            "profile": hand.rules.profile.id,
            "options": match.options,
            "players": match.names,
            "seed": game.seed,
            "past": [_write_outcome(outcome) for outcome in game.past],
            "wall": (hand.wall.identities, hand.wall.order, hand.wall.dice),
            "moves": bytes([part for move in played(hand) for part in move]),
            "answers": answers if hand.phase is Phase.CLAIMS else None,
            "stopped": game.stopped,
        }
    )


def from_bytes(data: bytes, descriptor: Descriptor) -> Match:
    return restored(data, descriptor, pack="mcr", schema=SCHEMA, read=_read, write=to_bytes)


def _read(stored: dict[str, Any], descriptor: Descriptor) -> Match:
    setup = MatchSetup(stored["players"], stored["seed"], stored["profile"], stored["options"])
    match = Match.start(descriptor.resolve(setup))
    schedule = match.game.schedule
    past = tuple(_read_outcome(entry, schedule, n) for n, entry in enumerate(stored["past"]))
    game = Game.start(schedule, setup.seed, past) if past else match.game
    wall, moves, answers = Wall(*stored["wall"]), stored["moves"], stored["answers"]
    if wall.duplicate != schedule.duplicate or type(moves) is not bytes:
        raise StateError("bad_wall", "its wall or moves do not belong to its profile")
    hand = replay(
        wall,
        schedule.rules,
        game.hand.prevalent,
        [Played(Act(moves[at]), moves[at + 1], moves[at + 2]) for at in range(0, len(moves), 3)],
        None if answers is None else [_read_answer(*answer) for answer in answers],
    )
    game = game.with_hand(hand)
    return match.with_game(game.stop() if stored["stopped"] else game)


def _read_answer(seat: object, act: int, tile: object) -> tuple[int, Move]:
    if type(seat) is not int or type(tile) is not int:
        raise StateError("bad_history", "an answer is three whole numbers")
    return seat, Move(Act(act), tile)


def _write_outcome(outcome: Outcome) -> tuple[bytes, bytes, bytes, int | None] | None:
    if outcome.evaluation is None:
        return None
    hand = outcome.evaluation.hand
    melds = bytes([part for meld in hand.melds for part in meld])
    discarder = None if outcome.discarder is None else int(outcome.discarder)
    return bytes(hand.concealed), melds, bytes(hand.context), discarder


def _read_outcome(entry: Any, schedule: Schedule, number: int) -> Outcome:
    if entry is None:
        return Outcome()
    concealed, melds, context, discarder = entry
    sets = [Meld(MeldKind(melds[at]), melds[at + 1]) for at in range(0, len(melds), 2)]
    hand = Hand(concealed, sets, Context(*context))
    if hand.context.prevalent != schedule.prevalent(number):
        raise StateError("bad_history", f"hand {number + 1} was won in another round")
    if schedule.duplicate and hand.context.flowers:
        raise StateError("bad_history", "the duplicate hand has no flowers")
    return Outcome(
        score(hand, schedule.rules.profile), None if discarder is None else Wind(discarder)
    )
