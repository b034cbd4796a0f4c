"""Asking a bot, which learns of the match only through one player's views."""

from mahjong_core.chance import SplitMix64
from mahjong_spi import Action, Choice, PrivateView, PublicView, RequestError
from riichi_rulepack.faces import NAMES
from riichi_rulepack.moves import DISCARD, Event
from riichi_rulepack.pack.actions import discard_key, key_of
from riichi_rulepack.pack.seat_view import seat_view
from riichi_rulepack.play import legal_moves


def choose(
    bot: str, public: PublicView, private: PrivateView, actions: tuple[Action, ...], seed: int
) -> Choice:
    offered = {action.key: action for action in actions}
    if not offered:
        raise RequestError(f"player {private.player} has nothing to decide")
    moves = legal_moves(seat_view(public, private), private.player)
    if not moves:
        return Choice(actions[-1])  # under always_ask, a player with no claim can only pass
    key = action_key(moves[SplitMix64(seed).below(len(moves))], public, private, seed)
    if key not in offered:
        raise RequestError("the actions are not those of the views' decision")
    return Choice(offered[key])


def action_key(move: Event, public: PublicView, private: PrivateView, seed: int) -> str:
    if move.act is not DISCARD:
        return key_of(move)
    if move.as_drawn and public.drawn is not None:
        return discard_key(public.drawn)
    # Always the newest or the oldest would tell the others which pieces are not this tile.
    alike = sorted(piece for piece, face in private.faces.items() if face == NAMES[move.face])
    return discard_key(alike[seed % len(alike)])
