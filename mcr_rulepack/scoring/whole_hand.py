"""Fans that ask the same of every tile or every set: flushes, ranks, All Pungs and the like.

Each group of tiles has traits, and a hand has the traits that all its groups share. A trait
is a bit, such as "could be part of All Simples" or "is not of dots", so sharing is an ``&``:

>>> traits = set_traits((0, 1, 2)) & set_traits((27, 27, 27)) & set_traits((8, 8))  # 123m EEE 99m
>>> whole_hand_fans(traits) == fan_mask(Fan.HALF_FLUSH, Fan.OUTSIDE_HAND)
True
"""

from typing import Final, TypeAlias

from mahjong_core.tiles import BY_CODE, DRAGONS, FIRST_WIND, ORPHANS, SUITS, WINDS, Tile
from mcr_rulepack.scoring.fan_masks import FanMask, fan_mask
from mcr_rulepack.scoring.fans import Fan

Traits: TypeAlias = int


def _ranks(*ranks: int) -> set[Tile]:
    return {9 * suit + rank - 1 for suit in range(3) for rank in ranks}


def _codes(codes: str) -> set[Tile]:
    return {BY_CODE[code] for code in codes.split()}


TYPES: Final = (*SUITS, WINDS, DRAGONS)
"""The five types of tile that All Types asks for."""

ONLY_THESE_TILES: Final[dict[Fan, set[Tile]]] = {
    Fan.ALL_GREEN: _codes("T2 T3 T4 T6 T8 J2"),
    Fan.ALL_TERMINALS: _ranks(1, 9),
    Fan.ALL_HONORS: {*WINDS, *DRAGONS},
    Fan.ALL_TERMINALS_AND_HONORS: set(ORPHANS),
    Fan.ALL_EVEN_PUNGS: _ranks(2, 4, 6, 8),
    Fan.UPPER_TILES: _ranks(7, 8, 9),
    Fan.MIDDLE_TILES: _ranks(4, 5, 6),
    Fan.LOWER_TILES: _ranks(1, 2, 3),
    Fan.UPPER_FOUR: _ranks(6, 7, 8, 9),
    Fan.LOWER_FOUR: _ranks(1, 2, 3, 4),
    Fan.REVERSIBLE_TILES: _codes("B1 B2 B3 B4 B5 B8 B9 T2 T4 T5 T6 T8 T9 J3"),
    Fan.ALL_SIMPLES: _ranks(2, 3, 4, 5, 6, 7, 8),
    Fan.NO_HONORS: set(range(FIRST_WIND)),
}
"""Fans for a hand that holds no other tiles than these."""

IN_EVERY_SET: Final[dict[Fan, set[Tile]]] = {
    Fan.ALL_FIVES: _ranks(5),
    Fan.OUTSIDE_HAND: set(ORPHANS),
}
"""Fans for a hand with one of these tiles in each set and in the pair."""

# The traits that vary most have the lowest bits, by which a dict tells keys apart.
_LACKS: Final[dict[range, Traits]] = {tiles: 1 << place for place, tiles in enumerate(TYPES)}
_FANS: Final = (Fan.ALL_PUNGS, Fan.ALL_CHOWS, *IN_EVERY_SET, *reversed(ONLY_THESE_TILES))
_TRAIT: Final[dict[Fan, Traits]] = {fan: 1 << place for place, fan in enumerate(_FANS, len(TYPES))}

EVERY_TRAIT: Final[Traits] = sum(_TRAIT.values()) + sum(_LACKS.values())


def tile_traits(tiles: tuple[Tile, ...]) -> Traits:
    """The traits of tiles that are not part of four sets and a pair."""
    traits = sum(
        _TRAIT[fan] for fan, allowed in ONLY_THESE_TILES.items() if allowed.issuperset(tiles)
    )
    return traits | sum(trait for kinds, trait in _LACKS.items() if tiles[0] not in kinds)


def set_traits(tiles: tuple[Tile, ...]) -> Traits:
    """The traits of a set, or of the pair that goes with four sets."""
    fans = [fan for fan, wanted in IN_EVERY_SET.items() if not wanted.isdisjoint(tiles)]
    alike = tiles[0] == tiles[1]
    if alike:
        fans.append(Fan.ALL_PUNGS)
    if not alike or (len(tiles) == 2 and tiles[0] < FIRST_WIND):
        fans.append(Fan.ALL_CHOWS)
    return tile_traits(tiles) | sum(_TRAIT[fan] for fan in fans)


_memo: Final[dict[Traits, FanMask]] = {}
"""Hands have only a few hundred different sets of traits."""


def whole_hand_fans(traits: Traits) -> FanMask:
    fans = _memo.get(traits)
    if fans is None:
        fans = _memo[traits] = _fans_of(traits)
    return fans


def _fans_of(traits: Traits) -> FanMask:
    fans = {fan for fan, trait in _TRAIT.items() if traits & trait}
    if Fan.ALL_PUNGS not in fans:
        fans.discard(Fan.ALL_EVEN_PUNGS)
    if Fan.ALL_TERMINALS in fans or Fan.ALL_HONORS in fans:
        fans.discard(Fan.ALL_TERMINALS_AND_HONORS)

    suits = sum(not traits & _LACKS[suit] for suit in SUITS)
    if suits == 1:
        fans.add(Fan.FULL_FLUSH if Fan.NO_HONORS in fans else Fan.HALF_FLUSH)
    elif suits == 2:
        fans.add(Fan.ONE_VOIDED_SUIT)
    elif suits == 3 and not traits & (_LACKS[WINDS] | _LACKS[DRAGONS]):
        fans.add(Fan.ALL_TYPES)
    return fan_mask(*fans)
