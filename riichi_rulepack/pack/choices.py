"""Asking a bot, which learns of the match only through one player's views."""

from typing import Final

from mahjong_core.adapter import any_piece
from mahjong_spi import Action, Choice, Estimate, PrivateView, PublicView, RequestError
from riichi_rulepack.bots import BOTS, Candidate
from riichi_rulepack.faces import NAMES, in_order
from riichi_rulepack.moves import CALLS, DISCARD, KANS, Act, Event, Meld
from riichi_rulepack.pack.actions import discard_key, key_of, label_of
from riichi_rulepack.pack.seat_view import seat_view
from riichi_rulepack.pack.words import ENGLISH
from riichi_rulepack.play import legal_moves

_FIGURES: Final = (
    "rank",
    "points",
    "win",
    "win_points",
    "deal_in",
    "draw",
    "draw_points",
    "other_win",
)
"""The weightiest first, as a narrow screen cuts off the last. The descriptor explains each."""


def choose(
    bot: str, public: PublicView, private: PrivateView, actions: tuple[Action, ...], seed: int
) -> Choice:
    offered = {action.key: action for action in actions}
    if not offered:
        raise RequestError(f"player {private.player} has nothing to decide")
    view = seat_view(public, private)
    moves = legal_moves(view, private.player)
    if not moves:  # under always_ask, a player with no claim can only pass
        return Choice(actions[-1], ("There is no other move.",))
    keys = {move: action_key(move, public, private, seed) for move in moves}
    if not offered.keys() >= set(keys.values()):
        raise RequestError("the actions are not those of the views' decision")
    advice = BOTS[bot](view, moves, seed)
    estimates = tuple(_estimate(each, keys[each.move]) for each in advice.candidates)
    return Choice(offered[keys[advice.move]], advice.reasons, estimates)


def _estimate(candidate: Candidate, key: str) -> Estimate:
    move, discard = candidate.move, candidate.discard
    label = label_of(move)
    if discard is not None and move.act is not DISCARD:
        label += f", then discard {ENGLISH[discard]}"
    if move.act in CALLS | KANS:
        faces = (move.face,) if move.act is Act.ADDED_KAN else Meld.of(move).faces
    else:
        faces = () if discard is None else (discard,)
    ready = candidate.shanten == 0 and not candidate.folds
    return Estimate(
        label,
        {name: getattr(candidate.estimate, name) for name in _FIGURES},
        key=key,
        faces=tuple(in_order(faces)),
        goal=_goal(candidate),
        needs=tuple(in_order(candidate.useful)) if ready else (),
    )


def _goal(candidate: Candidate) -> str:
    if candidate.move.act in (Act.WIN, Act.NO_WIN):
        return ""
    if candidate.folds:
        return "Fold"
    return f"{candidate.shanten}-shanten" if candidate.shanten else "Tenpai"


def action_key(move: Event, public: PublicView, private: PrivateView, seed: int) -> str:
    if move.act is not DISCARD:
        return key_of(move)
    if move.as_drawn and public.drawn is not None:
        return discard_key(public.drawn)
    return discard_key(any_piece(private, NAMES[move.face], seed))
