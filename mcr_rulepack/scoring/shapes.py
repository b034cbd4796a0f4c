"""The winning shapes: every way to read a complete hand, and the tiles that complete one.

Waits are found without trying each tile. Each suit has a state (see `suits`), and a hand can be
ready only if at most one suit is unfinished; then that suit's own waits are the hand's.

>>> from mahjong_core.counts import pack_counts, tiles_in
>>> tiles_in(winning_tiles(pack_counts([1, 2, 3, 4, 5, 27, 27])))  # 23456m EE waits on 147m
[0, 3, 6]
"""

from typing import Final

from mahjong_core.counts import (
    DIGIT,
    FIRST_HIGH,
    HALF_BITS,
    HALF_MASK,
    HONOR_COUNTS,
    KNIT_COUNTS,
    ONE,
    ONES,
    ORPHAN_COUNTS,
    SUIT_BITS,
    SUIT_MASK,
    Counts,
    TileMask,
    count_of,
    kinds,
    kinds_in,
    mask_of,
    size,
)
from mahjong_core.tiles import FIRST_WIND, Tile
from mcr_rulepack.scoring.groups import KNIT_READINGS, SETLESS_PAIRS, SINGLES, Reading
from mcr_rulepack.scoring.suits import (
    KNIT_ROW,
    SETS_AND_PAIR,
    UNFINISHED,
    honors_state,
    honors_waits,
    regular_readings,
    suit_state,
    suit_waits,
    waits_alone,
)

_NOT_ORPHANS: Final = DIGIT * (ONES - ORPHAN_COUNTS)
_KNITS: Final[dict[Counts, Reading]] = dict(zip(KNIT_COUNTS, KNIT_READINGS, strict=True))
# One digit more than a half has, so that eight T9, which spill into it, are not taken for pairs.
_ONES_IN_HALF: Final = 0o1_111_111_111_111_111_111


def _readings(counts: Counts, groups: int) -> list[Reading]:
    return regular_readings(counts & HALF_MASK, counts >> HALF_BITS, groups)


def knitted_straight_readings(counts: Counts, groups: int) -> list[Reading]:
    """The division into a whole knit, the pair and any other set, if there is one."""
    held = kinds(counts)
    for knit, rows in _KNITS.items():
        if (held & knit) == knit:
            return [rows + rest for rest in _readings(counts - knit, groups - 3)]
    return []


def is_seven_pairs(low: Counts, high: Counts) -> bool:
    """No count is odd. This and the next two are asked only of 14 concealed tiles."""
    return not ((low | high) & _ONES_IN_HALF)


def is_thirteen_orphans(counts: Counts) -> bool:
    return not (counts & _NOT_ORPHANS) and kinds(counts) == ORPHAN_COUNTS


def is_honors_and_knitted(counts: Counts) -> bool:
    suited = counts & ~HONOR_COUNTS
    if counts.bit_count() == 14:
        for knit in KNIT_COUNTS:
            if (suited & knit) == suited:
                return True
    return False


def setless_reading(counts: Counts) -> Reading:
    """The pairs and single tiles of a hand without sets."""
    reading: Reading = ()
    for tile in kinds_in(counts):
        copies = count_of(counts, tile)
        reading += (SINGLES[tile],) if copies == 1 else (SETLESS_PAIRS[tile],) * (copies // 2)
    return reading


def _regular_waits(counts: Counts) -> TileMask:
    """A suit's own waits count when the other three are finished and have at most one pair."""
    low, high = counts & HALF_MASK, counts >> HALF_BITS
    characters, bamboo = low & SUIT_MASK, low >> SUIT_BITS
    dots, honors = high & SUIT_MASK, high >> SUIT_BITS
    of_characters = suit_state(characters) % KNIT_ROW
    of_bamboo = suit_state(bamboo) % KNIT_ROW
    of_dots = suit_state(dots) % KNIT_ROW
    of_honors = honors_state(honors)
    waits = 0
    if of_bamboo + of_dots + of_honors <= SETS_AND_PAIR:
        waits |= suit_waits(characters)
    if of_characters + of_dots + of_honors <= SETS_AND_PAIR:
        waits |= suit_waits(bamboo) << 9
    if of_characters + of_bamboo + of_honors <= SETS_AND_PAIR:
        waits |= suit_waits(dots) << 18
    if of_characters + of_bamboo + of_dots <= SETS_AND_PAIR:
        waits |= honors_waits(honors) << FIRST_WIND
    return waits


def _knitted_straight_waits(counts: Counts) -> TileMask:
    held = kinds(counts)
    waits = 0
    for knit in _KNITS:
        missing = knit & ~held
        if not missing:
            waits |= _regular_waits(counts - knit)
        elif missing.bit_count() == 1:
            rest = counts + missing - knit
            if _readings(rest, size(rest) // 3 + 1):
                waits |= mask_of(missing)
    return waits


def _orphans_waits(counts: Counts) -> TileMask:
    missing = ORPHAN_COUNTS & ~kinds(counts)
    if missing.bit_count() > 1 or size(counts) != 13:
        return 0
    return mask_of(missing or ORPHAN_COUNTS)


def _honors_and_knitted_waits(singles: Counts) -> TileMask:
    suited = singles & ~HONOR_COUNTS
    for knit in _KNITS:
        if (suited & knit) == suited:
            return mask_of(knit + HONOR_COUNTS - singles)
    return 0


def winning_tiles(counts: Counts) -> TileMask:
    """The kinds, a bit each, that complete these 3n+1 concealed tiles. Nothing is checked.

    Every shape counts, whatever it scores, and so does a kind whose four copies are all held.
    Thirteen tiles are taken to have no melds beside them.
    """
    low, high = counts & HALF_MASK, counts >> HALF_BITS
    state = (
        suit_state(low & SUIT_MASK)
        + suit_state(low >> SUIT_BITS)
        + suit_state(high & SUIT_MASK)
        + honors_state(high >> SUIT_BITS)
    )
    waits = 0
    if state % KNIT_ROW <= UNFINISHED + SETS_AND_PAIR:
        waits = _regular_waits(counts)
    if state >= 2 * KNIT_ROW:  # One tile from a whole knit, two of its three rows are there.
        waits |= _knitted_straight_waits(counts)
    odd = (counts & ONES).bit_count()
    if odd == 1 and size(counts) == 13:
        waits |= mask_of(counts & ONES)  # The seventh pair.
    elif odd >= 11:
        if not counts & _NOT_ORPHANS:
            waits |= _orphans_waits(counts)
        elif odd == 13:
            waits |= _honors_and_knitted_waits(counts)
    return waits


def is_sole_wait(low: Counts, high: Counts, tile: Tile) -> bool:
    """Whether a complete hand, without ``tile``, had no other winning tile."""
    return winning_tiles((low | (high << HALF_BITS)) - ONE[tile]) == (1 << tile)


def is_sole_regular_wait(low: Counts, high: Counts, tile: Tile, groups: int) -> bool:
    """Whether a hand of sets and a pair, without ``tile``, had no other winning tile.

    ``is_sole_wait`` says the same more slowly: only the tile's suit and seven pairs can offer one.
    """
    half, shift = (low, 3 * tile) if tile < FIRST_HIGH else (high, 3 * (tile - FIRST_HIGH))
    copies = (half >> shift) & DIGIT
    if tile >= FIRST_WIND:
        alone = copies == 2  # Had it made a pung, the hand's pair was waiting too.
    else:
        waiting = half - (1 << shift)
        alone = waits_alone(waiting & SUIT_MASK if shift < SUIT_BITS else waiting >> SUIT_BITS)
    if alone and groups == 5 and copies % 2:
        # It waited for a seventh pair too if just one other kind is unpaired, besides this one.
        return (low & _ONES_IN_HALF).bit_count() + (high & _ONES_IN_HALF).bit_count() != 2
    return alone
