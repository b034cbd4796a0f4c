"""The nearest complete hands of the forms without sets.

Those are seven pairs, honors and knitted tiles, and thirteen orphans. Each is a choice of so many
parts from a list, so its nearest hands take the parts that lack least. With six pairs and a single
tile, just one hand is nearest:

>>> from mcr_rulepack import Hand
>>> [form] = setless_forms(Hand.parse("1133m5577p2299sE").counts, gone=0, within=1)
>>> form.fan.id, form.distance, len(list(form.targets()))
('seven_pairs', 1, 1)

Only the nearest hands of a form are listed. That is enough as long as a profile gives each of these
forms the minimum by itself, as every MCR profile does.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from mahjong_core.counts import ONE, ORPHAN_COUNTS, Counts, count_of, four_times
from mahjong_core.shanten.census import (
    census_of,
    honor_kinds,
    knit_kinds,
    orphans_distance,
    seven_pairs_distance,
)
from mahjong_core.tiles import FIRST_WIND, KINDS, KNITS, ORPHANS
from mcr_rulepack.scoring import Fan


class SetlessForm(NamedTuple):
    """Hands that are ``settled`` and any ``wanted`` of the ``options``."""

    fan: Fan
    distance: int
    settled: Counts
    options: list[Counts]
    wanted: int

    def targets(self) -> Iterator[Counts]:
        return (sum(chosen, self.settled) for chosen in combinations(self.options, self.wanted))


def setless_forms(counts: Counts, gone: Counts, within: int) -> list[SetlessForm]:
    """For 13 or 14 concealed tiles, each form that can be had within that distance."""
    census = census_of(counts)
    forms = []
    if seven_pairs_distance(census) <= within:
        # Each kind can be two of the pairs.
        pairs = [
            (min(2, max(0, copies - count_of(counts, tile))), 2 * ONE[tile])
            for tile in range(KINDS)
            for copies in range(2, 5 - count_of(gone, tile), 2)
        ]
        forms.append(_cheapest(Fan.SEVEN_PAIRS, pairs, 7))
    for number, knit in enumerate(KNITS):
        if 14 - honor_kinds(census) - knit_kinds(census, number) <= within:
            singles = [
                (0 if count_of(counts, tile) else 1, ONE[tile])
                for tile in (*knit, *range(FIRST_WIND, KINDS))
                if count_of(gone, tile) < 4
            ]
            forms.append(_cheapest(Fan.LESSER_HONORS_AND_KNITTED_TILES, singles, 14))
    if orphans_distance(census) <= within and not four_times(gone) & ORPHAN_COUNTS:
        missing = sum([not count_of(counts, tile) for tile in ORPHANS])
        seconds = [
            (0 if count_of(counts, tile) > 1 else 1, ONE[tile])
            for tile in ORPHANS
            if count_of(gone, tile) < 3
        ]
        forms.append(_cheapest(Fan.THIRTEEN_ORPHANS, seconds, 1, ORPHAN_COUNTS, missing))
    return [form for form in forms if form is not None and form.distance <= within]


def _cheapest(
    fan: Fan, parts: list[tuple[int, Counts]], wanted: int, settled: Counts = 0, distance: int = 0
) -> SetlessForm | None:
    """Take ``wanted`` of the parts, each given with the tiles that it lacks, lacking the fewest."""
    if len(parts) < wanted:
        return None
    parts.sort()
    dearest = parts[wanted - 1][0]
    sure = [tiles for lacks, tiles in parts if lacks < dearest]
    options = [tiles for lacks, tiles in parts if lacks == dearest]
    distance += sum([lacks for lacks, _ in parts[:wanted]])
    return SetlessForm(fan, distance, settled + sum(sure), options, wanted - len(sure))
