"""Which melds a player may declare (3.6.6-3.6.8). The engine and a seat's view both ask here."""

from collections.abc import Iterable
from typing import Final

from mahjong_core.counts import DIGIT, FOURS, ONE, Counts, count_of, four_times, singles_in
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import CHOW_STARTS, FIRST_FLOWER, KINDS, Tile
from mcr_rulepack.play.moves import Act, Move

_PUNG: Final = MeldKind.PUNG


def _chows_with(tile: Tile) -> tuple[tuple[Move, Counts, Counts], ...]:
    """The chows that a tile can complete, each with the whole digits of its other two tiles."""
    chows = []
    for low in range(tile - 2, tile + 1):
        if low in CHOW_STARTS:
            first, second = [each for each in range(low, low + 3) if each != tile]
            chows.append((Move(Act.CHOW, low), DIGIT * ONE[first], DIGIT * ONE[second]))
    return tuple(chows)


_CHOWS: Final = tuple([_chows_with(tile) for tile in range(KINDS)])


def kongs_in_hand(counts: Counts, melds: tuple[Meld, ...]) -> tuple[Move, ...]:
    """The concealed and added kongs of a player who has just drawn."""
    kongs: tuple[Move, ...] = ()
    if counts & FOURS:
        kongs = tuple(Move(Act.CONCEALED_KONG, tile) for tile in singles_in(four_times(counts)))
    for meld in melds:
        if meld.kind is _PUNG and count_of(counts, meld.tile):
            kongs += (Move(Act.ADDED_KONG, meld.tile),)
    return kongs


def flowers_in_hand(concealed: Iterable[Tile]) -> tuple[Move, ...]:
    """Setting each aside, in the order acquired."""
    return tuple([Move(Act.FLOWER, tile) for tile in concealed if tile >= FIRST_FLOWER])


def melds_with(counts: Counts, discard: Tile, next_in_turn: bool) -> tuple[Move, ...]:
    """The melds that a discard would complete. Only the next player may chow."""
    claims: tuple[Move, ...] = ()
    held = (counts >> (3 * discard)) & DIGIT  # `count_of`, inlined
    if held == 3:
        claims = (Move(Act.KONG, discard), Move(Act.PUNG, discard))
    elif held == 2:
        claims = (Move(Act.PUNG, discard),)
    if next_in_turn:
        for chow, first, second in _CHOWS[discard]:
            if counts & first and counts & second:
                claims += (chow,)
    return claims
