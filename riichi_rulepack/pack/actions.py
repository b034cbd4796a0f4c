"""The engine's moves as the contract's actions, and back."""

from functools import lru_cache
from typing import Final

from mahjong_core.adapter import deal_after, timeout_after
from mahjong_core.tuples import make
from mahjong_spi import Action, Scheduled
from riichi_rulepack.faces import NAMES
from riichi_rulepack.moves import Act, Event
from riichi_rulepack.pack.match import Match
from riichi_rulepack.pack.words import ENGLISH, KINDS_OF_EVENT, meld_name
from riichi_rulepack.play import HandState, play
from riichi_rulepack.play.engine import discard
from riichi_rulepack.play.round import from_hand
from riichi_rulepack.play.wall import SIZE, Piece

_DISCARD_KEYS: Final = tuple(f"discard:{piece}" for piece in range(SIZE))
_DISCARD_LABELS: Final = tuple(f"Discard {name}" for name in ENGLISH)
_DISCARDED: Final = {key: piece for piece, key in enumerate(_DISCARD_KEYS)}
_LABELS: Final = {
    Act.PASS: "Pass",
    Act.RIICHI: "Riichi",
    Act.NO_WIN: "Abort the hand: nine terminals",
    Act.CHI: "Chi",
    Act.PON: "Pon",
    Act.OPEN_KAN: "Kan",
    Act.CLOSED_KAN: "Closed kan of",
    Act.ADDED_KAN: "Added kan of",
}


def discard_key(piece: Piece) -> str:
    return _DISCARD_KEYS[piece]


@lru_cache(maxsize=4096)
def key_of(move: Event) -> str:
    """For any move but a discard, such as ``riichi`` or ``chi:4m,5mr``."""
    kind = "nine_terminals" if move.act is Act.NO_WIN else KINDS_OF_EVENT[move.act]
    tiles = ",".join(NAMES[face] for face in from_hand(move))
    return f"{kind}:{tiles}" if tiles else kind


@lru_cache(maxsize=4096)
def label_of(move: Event) -> str:
    if move.act is Act.WIN:
        return "Ron" if move.is_claim else "Tsumo"
    if move.act is Act.DISCARD:
        return _DISCARD_LABELS[move.face]
    return f"{_LABELS[move.act]} {meld_name(move)}" if move.consumed else _LABELS[move.act]


def player_actions(match: Match, seat: int) -> tuple[Action, ...]:
    """Calls, then a discard for each piece, so that a click on any tile is an action."""
    hand = match.game.hand
    options = hand.options[seat]
    if not options and hand.round.last.seat != seat:
        return ()
    decision, faces = match.decision, hand.setting.wall.faces
    actions = [
        make(Action, (decision, key_of(move), label_of(move), tuple(hand.pieces_for(move))))
        for move in options
    ]
    actions += [
        make(Action, (decision, _DISCARD_KEYS[piece], _DISCARD_LABELS[faces[piece]], (piece,)))
        for piece in hand.discardable(seat)
    ]
    return tuple(actions)


def after_action(hand: HandState, seat: int, key: str) -> HandState | None:
    """The hand once the action with this key is played, or ``None`` if it is not legal."""
    piece = _DISCARDED.get(key)
    if piece is not None:
        return discard(hand, piece) if piece in hand.discardable(seat) else None
    for move in hand.options[seat]:
        if key_of(move) == key:
            return play(hand, move)
    return None


def scheduled(match: Match) -> Scheduled | None:
    hand, timeouts = match.game.hand, match.timeouts
    if hand.outcome:
        return None if match.game.over else deal_after(timeouts.pause_ms, match.decision)
    return timeout_after(timeouts.claim_ms if hand.claiming else timeouts.turn_ms, match.decision)
