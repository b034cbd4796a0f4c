"""The winning shapes: every way to read a complete hand, and the tiles that complete one."""

from typing import Final

from mahjong_core.counts import HALF_BITS, HALF_MASK, ONE, SUIT_MASK, Counts, pack_counts
from mahjong_core.tiles import FIRST_WIND, KINDS, KNITS, ORPHANS, Tile
from mcr_rulepack.scoring.groups import KNIT_ROWS, LOOSE_PAIRS, SINGLES, Reading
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

# Multiplying one of these by 7 covers the whole digit of each of its tiles.
_EACH: Final = pack_counts(range(KINDS))
_EACH_ORPHAN: Final = pack_counts(ORPHANS)
_EACH_HONOR: Final = pack_counts(range(FIRST_WIND, KINDS))
_NOT_ORPHANS: Final = 7 * (_EACH - _EACH_ORPHAN)
_KNITS: Final[dict[Counts, Reading]] = {
    pack_counts(knit): tuple(KNIT_ROWS[tile] for tile in knit[::3]) for knit in KNITS
}
# One digit more than a half has, so that eight T9, which spill into it, are not taken for pairs.
_EACH_IN_HALF: Final = 0o1_111_111_111_111_111_111


def _size(counts: Counts) -> int:
    ones, twos, fours = counts & _EACH, counts >> 1 & _EACH, counts >> 2 & _EACH
    return ones.bit_count() + 2 * twos.bit_count() + 4 * fours.bit_count()


def _held(counts: Counts) -> Counts:
    """One of each kind that is there."""
    return (counts | counts >> 1 | counts >> 2) & _EACH


def _lowest(counts: Counts) -> Tile:
    return ((counts & -counts).bit_length() - 1) // 3


def _kinds(counts: Counts) -> list[Tile]:
    kinds = []
    while counts:
        tile = _lowest(counts)
        kinds.append(tile)
        counts &= ~(7 * ONE[tile])
    return kinds


def _readings(counts: Counts, groups: int) -> list[Reading]:
    return regular_readings(counts & HALF_MASK, counts >> HALF_BITS, groups)


def knitted_straight_readings(counts: Counts, groups: int) -> list[Reading]:
    """The division into a whole knit, the pair and any other set, if there is one."""
    held = _held(counts)
    for knit, rows in _KNITS.items():
        if held & knit == knit:
            return [rows + rest for rest in _readings(counts - knit, groups - 3)]
    return []


def is_seven_pairs(low: int, high: int) -> bool:
    """Of 14 concealed tiles, as are the next two."""
    return not (low | high) & _EACH_IN_HALF


def is_thirteen_orphans(counts: Counts) -> bool:
    return not counts & _NOT_ORPHANS and _held(counts) == _EACH_ORPHAN


def is_honors_and_knitted(counts: Counts) -> bool:
    suited = counts & ~_EACH_HONOR
    return counts.bit_count() == 14 and any(suited & knit == suited for knit in _KNITS)


def loose_reading(counts: Counts) -> Reading:
    """The pairs and single tiles of a hand without sets."""
    reading: Reading = ()
    for tile in _kinds(counts):
        copies = counts >> 3 * tile & 7
        reading += (SINGLES[tile],) if copies == 1 else (LOOSE_PAIRS[tile],) * (copies // 2)
    return reading


def _regular_waits(counts: Counts) -> int:
    """A suit's own waits count when the other three are finished and have at most one pair."""
    characters, bamboo = counts & SUIT_MASK, counts >> 27 & SUIT_MASK
    dots, honors = counts >> 54 & SUIT_MASK, counts >> 81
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


def _mask(counts: Counts) -> int:
    return sum(1 << tile for tile in _kinds(counts))


def _knitted_straight_waits(counts: Counts) -> int:
    held = _held(counts)
    waits = 0
    for knit in _KNITS:
        missing = knit & ~held
        if not missing:
            waits |= _regular_waits(counts - knit)
        elif missing.bit_count() == 1:
            rest = counts + missing - knit
            if _readings(rest, _size(rest) // 3 + 1):
                waits |= _mask(missing)
    return waits


def _orphans_waits(counts: Counts) -> int:
    missing = _EACH_ORPHAN & ~_held(counts)
    if missing.bit_count() > 1 or _size(counts) != 13:
        return 0
    return _mask(missing or _EACH_ORPHAN)


def _honors_and_knitted_waits(singles: Counts) -> int:
    suited = singles & ~_EACH_HONOR
    for knit in _KNITS:
        if suited & knit == suited:
            return _mask(knit + _EACH_HONOR - singles)
    return 0


def winning_tiles(counts: Counts) -> int:
    """The kinds, a bit each, that complete these 3n+1 concealed tiles. Nothing is checked.

    Every shape counts, whatever it scores, and so does a kind whose four copies are all held.
    Thirteen tiles are taken to have no melds beside them.
    """
    state = (
        suit_state(counts & SUIT_MASK)
        + suit_state(counts >> 27 & SUIT_MASK)
        + suit_state(counts >> 54 & SUIT_MASK)
        + honors_state(counts >> 81)
    )
    waits = 0
    if state % KNIT_ROW <= UNFINISHED + SETS_AND_PAIR:
        waits = _regular_waits(counts)
    if state >= 2 * KNIT_ROW:
        waits |= _knitted_straight_waits(counts)
    odd = (counts & _EACH).bit_count()
    if odd == 1 and _size(counts) == 13:
        waits |= 1 << _lowest(counts & _EACH)  # The seventh pair.
    elif odd >= 11:
        if not counts & _NOT_ORPHANS:
            waits |= _orphans_waits(counts)
        elif odd == 13:
            waits |= _honors_and_knitted_waits(counts)
    return waits


def is_sole_regular_wait(low: int, high: int, tile: Tile, groups: int) -> bool:
    """Whether a hand of sets and a pair, without ``tile``, had no other winning tile.

    ``winning_tiles`` says the same more slowly: only the tile's suit and seven pairs can offer one.
    """
    half, shift = (low, 3 * tile) if tile < 18 else (high, 3 * tile - HALF_BITS)
    if tile >= FIRST_WIND:
        alone = half >> shift & 7 == 2
    else:
        half -= 1 << shift
        alone = waits_alone(half & SUIT_MASK if shift < 27 else half >> 27)
    if alone and groups == 5:
        # It waited for a seventh pair too if just one other kind is unpaired, besides this one.
        odd = (low & _EACH_IN_HALF | (high & _EACH_IN_HALF) << 1).bit_count()
        return odd != 2 or not (low if tile < 18 else high) >> shift & 1
    return alone
