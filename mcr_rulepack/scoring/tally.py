"""Any number of fans as one int, so that the steps of counting join their findings with ``|``."""

from typing import Final, TypeAlias

from mcr_rulepack.scoring.fans import ALL_FANS, AnyFan, Fan

Tally: TypeAlias = int
"""A bit for each of the ``SLOTS``. ``bit_length`` finds the most valuable fan that is there."""

_MOST: Final[dict[AnyFan, int]] = {
    Fan.TILE_HOG: 3,
    Fan.DOUBLE_PUNG: 2,
    Fan.PURE_DOUBLE_CHOW: 2,
    Fan.MIXED_DOUBLE_CHOW: 2,
    Fan.SHORT_STRAIGHT: 2,
    Fan.TWO_TERMINAL_CHOWS: 2,
    Fan.PUNG_OF_TERMINALS_OR_HONORS: 4,
}

SLOTS: Final[tuple[tuple[AnyFan, int], ...]] = tuple(
    (fan, count) for fan in reversed(ALL_FANS) for count in range(1, _MOST.get(fan, 1) + 1)
)
"""Each fan with each number of times that one hand can score it, from the lowest bit up."""

_BITS: Final = {slot: 1 << place for place, slot in enumerate(SLOTS)}


def tally(*fans: AnyFan) -> Tally:
    """Tally these fans, each as often as it is given."""
    found = 0
    for fan in fans:
        found |= _BITS[fan, fans.count(fan)]
    return found


def by_count(fan: AnyFan) -> tuple[Tally, ...]:
    """The tallies of a fan scored no times, once, twice and so on."""
    return (0, *(_BITS[fan, count] for count in range(1, _MOST.get(fan, 1) + 1)))
