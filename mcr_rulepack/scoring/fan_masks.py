"""Any number of fans as one int, so that the steps of counting join their findings with ``|``.

Each fan has a bit, and the more valuable fans have the higher bits. A fan that can score several
times has a bit for each number of times, of which a mask holds one:

>>> mask = fan_mask(Fan.TILE_HOG, Fan.TILE_HOG) | fan_mask(Fan.NO_HONORS)
>>> mask.bit_count(), SLOTS[mask.bit_length() - 1]
(2, (<Fan.TILE_HOG: 64>, 2))
"""

from typing import Final, TypeAlias

from mcr_rulepack.scoring.fans import ALL_FANS, AnyFan, Fan

FanMask: TypeAlias = int
"""A bit for each of the ``SLOTS``."""

_MOST_TIMES: Final[dict[AnyFan, int]] = {
    Fan.TILE_HOG: 3,
    Fan.DOUBLE_PUNG: 2,
    Fan.PURE_DOUBLE_CHOW: 2,
    Fan.MIXED_DOUBLE_CHOW: 2,
    Fan.SHORT_STRAIGHT: 2,
    Fan.TWO_TERMINAL_CHOWS: 2,
    Fan.PUNG_OF_TERMINALS_OR_HONORS: 4,
}

SLOTS: Final[tuple[tuple[AnyFan, int], ...]] = tuple(
    (fan, count) for fan in reversed(ALL_FANS) for count in range(1, _MOST_TIMES.get(fan, 1) + 1)
)
"""Each fan with each number of times that one hand can score it, from the lowest bit up."""

_BITS: Final = {slot: 1 << place for place, slot in enumerate(SLOTS)}


def fan_mask(*fans: AnyFan) -> FanMask:
    """The mask of these fans, each scored as often as it is given."""
    found = 0
    for fan in fans:
        found |= _BITS[fan, fans.count(fan)]
    return found


def by_count(fan: AnyFan) -> tuple[FanMask, ...]:
    """The masks of a fan scored no times, once, twice and so on."""
    return (0, *(_BITS[fan, count] for count in range(1, _MOST_TIMES.get(fan, 1) + 1)))


def any_count(fan: AnyFan) -> FanMask:
    """All of a fan's bits, to test for it or to remove it."""
    return sum(by_count(fan))


def once_less(fans: FanMask, fan: AnyFan) -> FanMask:
    """The same fans, with one of them scored once less if it is there."""
    bits = any_count(fan)
    return (fans & ~bits) | (((fans & bits) >> 1) & bits)
