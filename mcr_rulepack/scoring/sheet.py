"""From the fans that a reading meets to the lines of its score sheet: exclusions, then the sum.

>>> from mcr_rulepack import GREEN_BOOK
>>> fans = fan_mask(Fan.FULL_FLUSH, Fan.NO_HONORS, Fan.SELF_DRAWN)
>>> sheet = Sheet((), fans, GREEN_BOOK.point_table)
>>> [(line.fan.id, line.points) for line in sheet.lines]  # Full Flush implies No Honors
[('full_flush', 24), ('self_drawn', 1)]
"""

from collections.abc import Mapping
from typing import Final

from mcr_rulepack.scoring.fan_masks import SLOTS, FanMask, any_count, fan_mask
from mcr_rulepack.scoring.fans import AnyFan, Fan
from mcr_rulepack.scoring.groups import Reading

CHICKEN_HAND: Final = fan_mask(Fan.CHICKEN_HAND)


class ScoreLine:
    """A fan scored ``count`` times, for ``points`` in all."""

    __slots__ = ("count", "fan", "id", "leaves", "points", "slot")

    def __init__(self, slot: int, each: int, excluded: tuple[AnyFan, ...]) -> None:
        self.slot = slot
        self.fan: AnyFan = SLOTS[slot][0]
        self.id: str = self.fan.id  # An enum is slow to give its name.
        self.count: int = SLOTS[slot][1]
        self.points: int = each * self.count
        self.leaves: FanMask = (1 << slot) - 1  # The lower fans, less those that it excludes.
        for fan in excluded:
            self.leaves &= ~any_count(fan)


class PointTable:
    """A profile, laid out for counting: a line for each bit of a `FanMask`."""

    __slots__ = ("hog_in_any_pairs", "kongs_add_up", "lines")

    def __init__(
        self,
        points: Mapping[AnyFan, int],
        excludes: Mapping[AnyFan, tuple[Fan, ...]],
        kongs_add_up: bool,
        hog_in_any_pairs: bool,
    ) -> None:
        self.lines = tuple(
            ScoreLine(slot, points[fan], excludes[fan]) for slot, (fan, _) in enumerate(SLOTS)
        )
        self.kongs_add_up = kongs_add_up
        self.hog_in_any_pairs = hog_in_any_pairs


class Sheet:
    """What one reading scores, flowers aside. The reading of a hand without sets is left empty."""

    __slots__ = ("fans", "lines", "points", "reading")

    def __init__(self, reading: Reading, fans: FanMask, table: PointTable) -> None:
        """Go down the fans from the highest; each that still stands removes those it implies."""
        every_line = table.lines
        lines = []
        points = 0
        standing = fans or CHICKEN_HAND
        while standing:
            line = every_line[standing.bit_length() - 1]
            lines.append(line)
            points += line.points
            standing &= line.leaves
        self.reading = reading
        self.fans = fans
        self.lines = lines
        self.points = points
