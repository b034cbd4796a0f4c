"""From the fans that a reading meets to the lines of its score sheet: exclusions, then the sum."""

from collections.abc import Mapping
from typing import Final

from mcr_rulepack.scoring.fans import AnyFan, Fan
from mcr_rulepack.scoring.groups import Reading
from mcr_rulepack.scoring.tally import SLOTS, Tally, by_count, tally

_CHICKEN_HAND: Final = tally(Fan.CHICKEN_HAND)


class Line:
    """A fan scored ``count`` times, for ``points`` in all."""

    __slots__ = ("count", "fan", "points", "slot", "spares")

    def __init__(self, slot: int, each: int, excluded: tuple[AnyFan, ...]) -> None:
        self.slot = slot
        self.fan: AnyFan = SLOTS[slot][0]
        self.count: int = SLOTS[slot][1]
        self.points: int = each * self.count
        self.spares: Tally = (1 << slot) - 1  # The lower fans, less those that it excludes.
        for fan in excluded:
            self.spares &= ~sum(by_count(fan))


class Tariff:
    """A profile, laid out for counting."""

    __slots__ = ("hog_in_any_pairs", "kongs_add_up", "lines")

    def __init__(
        self,
        points: Mapping[AnyFan, int],
        excludes: Mapping[AnyFan, tuple[Fan, ...]],
        kongs_add_up: bool,
        hog_in_any_pairs: bool,
    ) -> None:
        self.lines = tuple(
            Line(slot, points[fan], excludes[fan]) for slot, (fan, _) in enumerate(SLOTS)
        )
        self.kongs_add_up = kongs_add_up
        self.hog_in_any_pairs = hog_in_any_pairs


class Sheet:
    """What one reading scores, flowers aside."""

    __slots__ = ("fans", "lines", "points", "reading")

    def __init__(self, reading: Reading, fans: Tally, tariff: Tariff) -> None:
        """Go down the fans from the highest; each that still stands removes those it implies."""
        every_line = tariff.lines
        lines = []
        points = 0
        standing = fans or _CHICKEN_HAND
        while standing:
            line = every_line[standing.bit_length() - 1]
            lines.append(line)
            points += line.points
            standing &= line.spares
        self.reading = reading
        self.fans = fans
        self.lines = lines
        self.points = points
