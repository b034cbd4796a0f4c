"""The two forms that are built on a *knit*: 147, 258 and 369, each in a suit of its own."""

from mahjong_core.counts import HONOR_COUNTS, KNIT_COUNTS, Counts, four_times, kinds, mask_of
from mahjong_core.shanten.census import Census, honor_kinds, knit_kinds
from mahjong_core.shanten.forms import nearer, regular
from mahjong_core.shanten.vectors import IMPOSSIBLE, Gap


def honors_and_knitted(counts: Counts, census: Census) -> Gap:
    """Any 14 of the 16 tiles that the honors and a knit make."""
    held = [knit_kinds(census, knit) for knit in range(6)]
    most = max(held)
    distance = 14 - most - honor_kinds(census)
    wanted = HONOR_COUNTS
    for knit in range(6):
        if held[knit] == most:
            wanted |= KNIT_COUNTS[knit]
    return distance, mask_of(wanted & ~kinds(counts)) if distance else 0


def knitted_straight(
    counts: Counts, census: Census, sets: int, melded: Counts = 0, within: int = IMPOSSIBLE
) -> Gap:
    """A knit stands for three of the ``sets``. Knits further than ``within`` may be passed over."""
    best = (IMPOSSIBLE, 0)
    for number in range(6):
        missing = 9 - knit_kinds(census, number)
        knit = KNIT_COUNTS[number]
        if missing > within or four_times(melded) & knit:
            continue
        held = knit & kinds(counts)
        # A set and a pair never take four alike, so beside a knit only a meld can make a fifth.
        used = melded + (knit & kinds(melded)) if melded else 0
        lacking, useful = regular(counts - held, sets - 3, used)
        best = nearer(best, (missing + lacking, useful | mask_of(knit - held)))
        within = min(within, best[0])
    return best
