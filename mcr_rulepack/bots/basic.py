"""Bots that do not plan: `random` for testing, `simple` for speed, `efficient` as a yardstick."""

from mahjong_core.chance import SplitMix64
from mahjong_core.counts import ONE, count_of
from mahjong_core.tiles import EDGE_DISTANCE, FIRST_WIND, KINDS, Tile
from mcr_rulepack.analysis import mcr_useful
from mcr_rulepack.bots.advice import TAKE_WIN, Advice
from mcr_rulepack.bots.flowers import mind_flowers
from mcr_rulepack.names import ENGLISH
from mcr_rulepack.play import PASS, WIN, Act, Move, SeatView

# What another tile of the suit is worth to a tile, by how many ranks away it is.
_CONNECTION = {0: 4, 1: 3, 2: 1}


def random(view: SeatView, seed: int) -> Advice:
    moves = view.legal_moves()
    return Advice(moves[SplitMix64(seed).below(len(moves))], ("Chosen at random.",))


def simple(view: SeatView, seed: int) -> Advice:
    """Win at once, pass on every call, and discard the least connected tile."""
    if advice := _without_thought(view):
        return advice
    tile = min(view.concealed, key=lambda t: (_connection(t, view.concealed), _room(t), -t))
    return Advice(Move(Act.DISCARD, tile), (f"{ENGLISH[tile]} is the least connected tile.",))


def efficient(view: SeatView, seed: int) -> Advice:
    """Never meld. Leave the lowest shanten, then most useful tiles; then discard the highest."""
    if advice := _without_thought(view):
        return advice
    counts, melds, unseen = view.counts, view.own_melds, view.unseen()
    table = []
    for tile in set(view.concealed):
        shanten, useful = mcr_useful(counts - ONE[tile], melds)
        copies = sum([count_of(unseen, kind) for kind in range(KINDS) if useful >> kind & 1])
        table.append((-shanten, copies, tile))
    lead, copies, tile = max(table)
    reason = f"Without {ENGLISH[tile]} the shanten is {-lead}, with {copies} useful tiles."
    return Advice(Move(Act.DISCARD, tile), (reason,))


def _without_thought(view: SeatView) -> Advice | None:
    moves = view.legal_moves()
    if WIN in moves:
        return TAKE_WIN
    if view.minding_flowers:
        return mind_flowers(view)
    if PASS in moves:
        return Advice(PASS, ("This bot claims only to win.",))
    return None


def _connection(tile: Tile, hand: tuple[Tile, ...]) -> int:
    if tile >= FIRST_WIND:
        return _CONNECTION[0] * hand.count(tile)
    return sum(_CONNECTION.get(abs(tile - other), 0) for other in hand if other // 9 == tile // 9)


def _room(tile: Tile) -> int:
    """How many chows could hold the tile."""
    return min(EDGE_DISTANCE[tile], 3)
