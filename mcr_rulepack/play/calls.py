"""Which melds a player may declare (3.6.6-3.6.8). The engine and a seat's view both ask here."""

from typing import Final

from mahjong_core.counts import ONE, Counts, count_of
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import FIRST_WIND, KINDS, Tile
from mcr_rulepack.play.moves import Act, Move

_FOURS: Final = 4 * sum(ONE)
_PUNG: Final = MeldKind.PUNG

# For each tile, the chows that it can complete, with the counts' digits of their other two tiles.
_CHOWS: Final[tuple[tuple[tuple[Move, Counts, Counts], ...], ...]] = tuple(
    tuple(
        (Move(Act.CHOW, low), 7 * ONE[low + (low == tile)], 7 * ONE[low + 2 - (low + 2 == tile)])
        for low in range(tile - 2, tile + 1)
        if tile < FIRST_WIND and low // 9 == tile // 9 and low % 9 <= 6
    )
    for tile in range(KINDS)
)


def kongs_in_hand(counts: Counts, melds: tuple[Meld, ...]) -> tuple[Move, ...]:
    """The concealed and added kongs of a player who has just drawn."""
    kongs: tuple[Move, ...] = ()
    if counts & _FOURS:
        kongs = tuple(Move(Act.CONCEALED_KONG, t) for t in range(KINDS) if count_of(counts, t) == 4)
    for meld in melds:
        if meld.kind is _PUNG and counts >> 3 * meld.tile & 7:
            kongs += (Move(Act.ADDED_KONG, meld.tile),)
    return kongs


def melds_with(counts: Counts, discard: Tile, next_in_turn: bool) -> tuple[Move, ...]:
    """The melds that a discard would complete. Only the next player may chow."""
    claims: tuple[Move, ...] = ()
    held = counts >> 3 * discard & 7
    if held == 3:
        claims = (Move(Act.KONG, discard), Move(Act.PUNG, discard))
    elif held == 2:
        claims = (Move(Act.PUNG, discard),)
    if next_in_turn:
        for chow, first, second in _CHOWS[discard]:
            if counts & first and counts & second:
                claims += (chow,)
    return claims
