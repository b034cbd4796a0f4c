"""Walls arranged to bring about a situation, for scenarios and tests."""

from collections import Counter
from collections.abc import Sequence

from mahjong_core.chance import SplitMix64
from mahjong_core.tiles import FIRST_FLOWER, SHORT_NAMES, Tile
from mcr_rulepack.errors import StateError
from mcr_rulepack.play.wall import FULL_SET, Wall


def stacked_wall(
    hands: Sequence[Sequence[Tile]], draws: Sequence[Tile] = (), replacements: Sequence[Tile] = ()
) -> Wall:
    """A wall that deals these tiles, East to North, and then gives these draws and replacements.

    Other tiles fill what is left, with the spare flowers out of the way in the middle.
    """
    blank = Wall.of(FULL_SET)
    places, (pile,) = blank.dealt()
    chosen = dict(zip(pile, draws, strict=False))
    for pieces, tiles in zip(places, hands, strict=False):
        chosen.update(zip(pieces, tiles, strict=False))
    for tile in replacements:
        piece, pile = blank.replacement(pile)
        chosen[piece] = tile
    if excess := Counter(chosen.values()) - Counter(FULL_SET):
        raise StateError("bad_wall", f"the wall has too few of {SHORT_NAMES[min(excess)]}")
    spare = list((Counter(FULL_SET) - Counter(chosen.values())).elements())
    filler = SplitMix64(0).shuffled(tile for tile in spare if tile < FIRST_FLOWER)
    middle = len(filler) * 2 // 3
    filler[middle:middle] = [tile for tile in spare if tile >= FIRST_FLOWER]
    rest = iter(filler)
    return Wall.of(chosen[piece] if piece in chosen else next(rest) for piece in blank.order)
