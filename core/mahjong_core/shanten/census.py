"""All that the distance to each form depends on, gathered in one int by a few look-ups.

The hand comes in two halves, ``low`` (characters and bamboo) and ``high`` (dots and honors), so
that no number here outgrows a machine word.
"""

from typing import Final

from mahjong_core.counts import SUIT_MASK
from mahjong_core.shanten.tables import HONORS, MERGED, SUITED, VECTORS, load
from mahjong_core.tiles import FIRST_WIND, KINDS, KNITS, ORPHANS, Tile

# Where each count starts. All are four bits wide.
_TILES: Final = 0
_PAIRS: Final = 4
_PAIRED_KINDS: Final = 8
_KINDS: Final = 12
_ORPHAN_KINDS: Final = 16
_ORPHAN_PAIRS: Final = 20
_HONOR_KINDS: Final = 24
_KNIT_KINDS: Final = 28
"""Six counts, one for each knit."""
_CLASS: Final = 52
"""Not a count, but the class of the whole hand, in eight bits."""

_HONORS_MASK: Final = 0o7777777
_EACH_KNIT: Final = 0x111111

# The census of each part of a hand, filled on first use. `_DRAGONS` comes last.
_W_LOW: Final[list[int]] = []
_W_HIGH: Final[list[int]] = []
_T_LOW: Final[list[int]] = []
_T_HIGH: Final[list[int]] = []
_B_LOW: Final[list[int]] = []
_B_HIGH: Final[list[int]] = []
_WINDS: Final[list[int]] = []
_DRAGONS: Final[list[int]] = []


def _share(tile: Tile, copies: int) -> int:
    share = copies << _TILES | copies // 2 << _PAIRS | (copies > 1) << _PAIRED_KINDS | 1 << _KINDS
    if tile in ORPHANS:
        share |= 1 << _ORPHAN_KINDS | (copies > 1) << _ORPHAN_PAIRS
    if tile >= FIRST_WIND:
        share |= 1 << _HONOR_KINDS
    return share + sum([1 << _KNIT_KINDS + 4 * n for n, knit in enumerate(KNITS) if tile in knit])


def _chunk(first: Tile, stop: Tile) -> list[int]:
    """The census of each octal number that these tiles can spell."""
    sums = [0]
    for tile in range(first, stop):
        held = [_share(tile, copies) for copies in range(1, 5)]
        # A fifth copy counts as none at all, so that such a hand comes out short of tiles.
        sums = sums + [share + total for share in held for total in sums] + 3 * sums
    return sums


def _fill() -> None:
    load()
    starts = (0, 4, 9, 13, 18, 22, 27, 31, KINDS)
    for n, table in enumerate(
        [_W_LOW, _W_HIGH, _T_LOW, _T_HIGH, _B_LOW, _B_HIGH, _WINDS, _DRAGONS]
    ):
        table[:] = _chunk(starts[n], starts[n + 1])


def take_census(low: int, high: int) -> int:
    return census_of_suits(
        low & SUIT_MASK, low >> 27 & SUIT_MASK, high & SUIT_MASK, high >> 27 & _HONORS_MASK
    )


def census_of_suits(w: int, t: int, b: int, honors: int) -> int:
    """Raises ``IndexError`` if eight of a suit's last tile have spilt out of its digits."""
    if not _DRAGONS:
        _fill()
    w_low, w_high = w & 0o7777, w >> 12
    t_low, t_high = t & 0o7777, t >> 12
    b_low, b_high = b & 0o7777, b >> 12
    winds, dragons = honors & 0o7777, honors >> 12
    left = MERGED[SUITED[w_high][w_low]][SUITED[t_high][t_low]]
    right = MERGED[SUITED[b_high][b_low]][HONORS[dragons][winds]]
    return (
        _W_LOW[w_low]
        + _W_HIGH[w_high]
        + _T_LOW[t_low]
        + _T_HIGH[t_high]
        + _B_LOW[b_low]
        + _B_HIGH[b_high]
        + _WINDS[winds]
        + _DRAGONS[dragons]
        + (MERGED[left][right] << _CLASS)
    )


def tile_total(census: int) -> int:
    return census & 15


def sets_distance(census: int, sets: int) -> int:
    """To that many sets and a pair."""
    return VECTORS[census >> _CLASS][2 * sets + 1]


def seven_pairs_distance(census: int) -> int:
    """MCR's, in which four alike are two pairs."""
    return 7 - (census >> _PAIRS & 15)


def distinct_pairs_distance(census: int) -> int:
    """Riichi's seven pairs. A pair of a kind not yet held lacks a second tile."""
    distance = 7 - (census >> _PAIRED_KINDS & 15)
    kinds = census >> _KINDS & 15
    return distance if kinds >= 7 else distance + 7 - kinds


def orphans_distance(census: int) -> int:
    return (13 if census >> _ORPHAN_PAIRS & 15 else 14) - (census >> _ORPHAN_KINDS & 15)


# Each of the two depends on one byte of the census.
_DISTINCT_PAIRS: Final = [distinct_pairs_distance(n << _PAIRED_KINDS) for n in range(256)]
_ORPHANS: Final = [orphans_distance(n << _ORPHAN_KINDS) for n in range(256)]


def riichi_distance(census: int, sets: int) -> int:
    """To the nearest of Riichi's forms: the same rules as above, without the calls."""
    best = VECTORS[census >> _CLASS][2 * sets + 1]
    if sets == 4:
        if (pairs := _DISTINCT_PAIRS[census >> _PAIRED_KINDS & 255]) < best:
            best = pairs
        if (orphans := _ORPHANS[census >> _ORPHAN_KINDS & 255]) < best:
            best = orphans
    return best


def honor_kinds(census: int) -> int:
    return census >> _HONOR_KINDS & 15


def knit_kinds(census: int, knit: int) -> int:
    """How many of the nine tiles of ``KNITS[knit]`` are held."""
    return census >> _KNIT_KINDS + 4 * knit & 15


def any_knit_has(census: int, kinds: int) -> bool:
    """Whether some knit has that many of its tiles. May say yes wrongly, outside 2 to 8."""
    if kinds < 2:
        return True
    short_of_eight = 8 - kinds if kinds < 8 else 0
    return (census >> _KNIT_KINDS) + short_of_eight * _EACH_KNIT & 8 * _EACH_KNIT != 0
