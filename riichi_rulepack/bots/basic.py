"""Bots that do not plan: `random` for testing, `plain` and `tsumogiri` to measure against."""

from collections.abc import Sequence
from typing import Final

from mahjong_core.chance import SplitMix64
from mahjong_core.counts import tiles_in
from mahjong_core.shanten import riichi_shanten, riichi_useful
from mahjong_core.tiles import EDGE_DISTANCE
from riichi_rulepack.bots.advice import Advice, seed_at
from riichi_rulepack.faces import KIND, ONE_OF, is_red
from riichi_rulepack.moves import Act, Event
from riichi_rulepack.play import Round

_AT_ONCE: Final = {
    Act.WIN: "The hand is a legal win.",
    Act.RIICHI: "This bot declares riichi whenever it can.",
    Act.PASS: "This bot claims only to win.",
}


def random(view: Round, moves: Sequence[Event], seed: int) -> Advice:
    # SplitMix64 takes only the lowest 64 bits, so both halves are folded into them.
    high, low = divmod(seed_at(view, seed), 2**64)
    return Advice(moves[SplitMix64(high ^ low).below(len(moves))], ("Chosen at random.",))


def plain(view: Round, moves: Sequence[Event], seed: int) -> Advice:
    """Never call. Win or declare riichi if possible; else lowest shanten, most useful tiles."""
    for act, reason in _AT_ONCE.items():
        for move in moves:
            if move.act is act:
                return Advice(move, (reason,))
    seat = moves[0].seat
    counts, unseen = view.players[seat].counts, view.unseen(seat)
    left = {move: counts - ONE_OF[move.face] for move in moves if move.act is Act.DISCARD}
    shanten = {move: riichi_shanten(rest) for move, rest in left.items()}
    lowest = min(shanten.values())
    useful = {
        move: sum(unseen[tile] for tile in tiles_in(riichi_useful(rest)[1]))
        for move, rest in left.items()
        if shanten[move] == lowest
    }
    best = min(useful, key=lambda m: (-useful[m], is_red(m.face), EDGE_DISTANCE[KIND[m.face]]))
    return Advice(best, (f"The shanten is then {lowest}, with {useful[best]} useful tiles.",))


def tsumogiri(view: Round, moves: Sequence[Event], seed: int) -> Advice:
    """Discard the drawn tile, and claim nothing."""
    return Advice(next((m for m in moves if m.as_drawn or m.act is Act.PASS), moves[0]))
