"""The winning shapes: every way to read a complete hand, and the tiles that complete one."""

from functools import lru_cache
from typing import Final

from mcr_rulepack.scoring.groups import (
    CHOW,
    CHOWS,
    KNIT_ROWS,
    LOOSE_PAIRS,
    PAIR,
    PAIRS,
    PUNGS,
    SINGLES,
    Reading,
)
from mcr_rulepack.tiles import (
    FIRST_WIND,
    KINDS,
    KNITS,
    ONE,
    ORPHANS,
    SUIT_MASK,
    Counts,
    Tile,
    pack_counts,
)

# Multiplying one of these by 7 covers the whole digit of each of its tiles.
_EACH: Final = pack_counts(range(KINDS))
_EACH_ORPHAN: Final = pack_counts(ORPHANS)
_EACH_HONOR: Final = pack_counts(range(FIRST_WIND, KINDS))
_NOT_ORPHANS: Final = 7 * (_EACH - _EACH_ORPHAN)
_KNITS: Final = tuple(pack_counts(knit) for knit in KNITS)
_KNIT_READINGS: Final = tuple(tuple(KNIT_ROWS[tile] for tile in knit[::3]) for knit in KNITS)

_CHARACTERS: Final = SUIT_MASK
_BAMBOO: Final = SUIT_MASK << 27
_DOTS: Final = SUIT_MASK << 54
_HONORS: Final = 7 * _EACH_HONOR

_MEMO_SIZE: Final = 1 << 15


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


def _precedence(reading: Reading) -> list[int]:
    return [2 * group.tile + (group.kind == CHOW) for group in reading if group.kind != PAIR]


@lru_cache(maxsize=_MEMO_SIZE)
def _splits(suit: Counts) -> tuple[Reading, ...]:
    """Every division of one suit into sets, and a pair if its size calls for one."""
    if not suit:
        return ((),)
    tile = _lowest(suit)
    from_tile = suit >> 3 * tile
    copies = from_tile & 7
    # The lowest tile is in at most one pung or pair, and its other copies all start chows.
    heads: list[Reading] = [()]
    if copies >= 3:
        heads.append((PUNGS[tile],))
    if copies >= 2 and _size(suit) % 3 == 2:
        heads.append((PAIRS[tile],))
    splits: list[Reading] = []
    for head in heads:
        chows = copies - (len(head[0].tiles) if head else 0)
        if chows:
            if tile not in CHOWS or from_tile >> 3 & 7 < chows or from_tile >> 6 & 7 < chows:
                continue
            head += (CHOWS[tile],) * chows
        rest = suit
        for group in head:
            rest -= group.counts
        for tail in _splits(rest):
            splits.append(head + tail)
    if len(splits) > 1:
        splits.sort(key=_precedence)
    return tuple(splits)


def regular_readings(counts: Counts, groups: int) -> list[Reading]:
    """Every division into so many groups, one the pair: lowest sets first, pungs before chows."""
    readings = []
    for characters in _splits(counts & _CHARACTERS):
        for bamboo in _splits(counts & _BAMBOO):
            for dots in _splits(counts & _DOTS):
                for honors in _splits(counts & _HONORS):
                    reading = characters + bamboo + dots + honors
                    # Four pairs, one to a suit, would make a group too many.
                    if len(reading) == groups:
                        readings.append(reading)
    return readings


def knitted_straight_readings(counts: Counts, groups: int) -> list[Reading]:
    """The division into a whole knit, the pair and any other set, if there is one."""
    held = _held(counts)
    for knit, rows in zip(_KNITS, _KNIT_READINGS, strict=True):
        if held & knit == knit:
            return [rows + rest for rest in regular_readings(counts - knit, groups - 3)]
    return []


def is_seven_pairs(counts: Counts) -> bool:
    """Of 14 concealed tiles, as are the next two."""
    return not counts & _EACH


def is_thirteen_orphans(counts: Counts) -> bool:
    return not counts & _NOT_ORPHANS and _held(counts) == _EACH_ORPHAN


def is_honors_and_knitted(counts: Counts) -> bool:
    suited = counts & ~_EACH_HONOR
    return any(suited & knit == suited for knit in _KNITS)


def loose_reading(counts: Counts) -> Reading:
    """The pairs and single tiles of a hand without sets."""
    reading: Reading = ()
    for tile in _kinds(counts):
        copies = counts >> 3 * tile & 7
        reading += (SINGLES[tile],) if copies == 1 else (LOOSE_PAIRS[tile],) * (copies // 2)
    return reading


# What a suit is to a waiting hand. The four suits' values add up without running together.
_SETS: Final = 0
_SETS_AND_PAIR: Final = 1
_UNFINISHED: Final = 4
_KNIT_ROW: Final = 32
"""Added when the suit has all of 147, 258 or 369."""


def _only_sets(suit: int) -> bool:
    """Three equal chows are also three pungs, so the lowest tile never leaves a choice."""
    while suit:
        chows = (suit & 7) % 3
        if chows:
            if suit >> 3 & 7 < chows or suit >> 6 & 7 < chows:
                return False
            suit -= 0o110 * chows
        suit >>= 3
    return True


@lru_cache(maxsize=_MEMO_SIZE)
def _suit_state(suit: int) -> int:
    """Of any one suit's counts, moved down to the lowest digits."""
    held = (suit | suit >> 1 | suit >> 2) & 0o111_111_111
    knit_row = _KNIT_ROW if held & held >> 9 & held >> 18 else 0
    spare = _size(suit) % 3
    if spare == 0 and _only_sets(suit):
        return knit_row + _SETS
    if spare == 2:
        for shift in range(0, 27, 3):
            if suit >> shift & 7 >= 2 and _only_sets(suit - (2 << shift)):
                return knit_row + _SETS_AND_PAIR
    return knit_row + _UNFINISHED


@lru_cache(maxsize=_MEMO_SIZE)
def _suit_waits(suit: int) -> int:
    waits = 0
    for rank in range(9):
        if not _suit_state(suit + (1 << 3 * rank)) & _UNFINISHED:
            waits |= 1 << rank
    return waits


@lru_cache(maxsize=_MEMO_SIZE)
def _honors_state(honors: int) -> int:
    copies = [honors >> shift & 7 for shift in range(0, 21, 3)]
    spare = [each for each in copies if each not in (0, 3)]
    return _SETS if not spare else _SETS_AND_PAIR if spare == [2] else _UNFINISHED


@lru_cache(maxsize=_MEMO_SIZE)
def _honors_waits(honors: int) -> int:
    return sum(1 << n for n in range(7) if _honors_state(honors + (1 << 3 * n)) != _UNFINISHED)


def _regular_waits(counts: Counts) -> int:
    """A suit's own waits count when the other three are finished and have at most one pair."""
    suits = (counts & SUIT_MASK, counts >> 27 & SUIT_MASK, counts >> 54 & SUIT_MASK)
    states = [_suit_state(suit) % _KNIT_ROW for suit in suits]
    honors_state = _honors_state(counts >> 81)
    state = sum(states) + honors_state
    waits = 0
    for number in range(3):
        if suits[number] and state - states[number] <= _SETS_AND_PAIR:
            waits |= _suit_waits(suits[number]) << 9 * number
    if honors_state and state - honors_state <= _SETS_AND_PAIR:
        waits |= _honors_waits(counts >> 81) << FIRST_WIND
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
            if regular_readings(rest, _size(rest) // 3 + 1):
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
        _suit_state(counts & SUIT_MASK)
        + _suit_state(counts >> 27 & SUIT_MASK)
        + _suit_state(counts >> 54 & SUIT_MASK)
        + _honors_state(counts >> 81)
    )
    waits = 0
    if state % _KNIT_ROW <= _UNFINISHED + _SETS_AND_PAIR:
        waits = _regular_waits(counts)
    if state >= 2 * _KNIT_ROW:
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
