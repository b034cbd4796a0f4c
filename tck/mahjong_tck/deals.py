"""Many first deals of one lineup, for the clauses that compare deals with each other."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, count, islice
from typing import Final

from mahjong_spi import SEED_BYTES, seed_from
from mahjong_tck import settings
from mahjong_tck.moment import Lineup, Moment

_UNDER_OPTIONS: Final = 320
"""Enough deals for all the related seeds."""
_CRC_32: Final = 0x1DB710641
_MODULI: Final = (10**30, 10**9 + 7, 998_244_353, 2**32 - 5, 2**64 - 59)


class Deals:
    def __init__(self, lineup: Lineup, size: int) -> None:
        self.lineup, self.size = lineup, size

    @cached_property
    def all(self) -> list[Moment]:
        """Those of related seeds come first. To a sound pack they are like any others."""
        seeds = chain(_related_seeds(self.lineup.setup().seed), self._other_seeds(1))
        return [self._dealt(seed) for seed in islice(seeds, self.size)]

    def more(self) -> Iterator[Moment]:
        """Further deals, without end."""
        return map(self._dealt, self._other_seeds(self.size))

    def _other_seeds(self, first: int) -> Iterator[bytes]:
        return map(seed_from, count(self.lineup.seed + first))

    def _dealt(self, seed: bytes) -> Moment:
        return self.lineup.create(self.lineup.setup(seed=seed))


def deals_of(lineup: Lineup, size: int) -> Iterator[Deals]:
    """At the default options, and fewer under others."""
    few = min(size, _UNDER_OPTIONS)
    yield Deals(
        lineup, size * lineup.scale if lineup.is_first else max(few, size * lineup.scale // 4)
    )
    for options in settings.extremes(lineup.profile)[: None if lineup.is_tried_in_full else 2]:
        yield Deals(replace(lineup, options=options), few)


def _related_seeds(base: bytes) -> Iterator[bytes]:
    """Distinct seeds, some two of which become one if a seed is cut, summed, sorted or folded."""
    places = sorted(range(SEED_BYTES), key=lambda place: (place not in (0, 16, 31), place))
    numbers = [0, *(1 << (8 * place + bit) for bit in range(8) for place in places)]
    seeds = [number.to_bytes(SEED_BYTES, "little") for number in numbers]
    seeds += [n.to_bytes(SEED_BYTES, end) for n in (_CRC_32, *_MODULI) for end in ("little", "big")]
    seeds += [bytes(start).ljust(SEED_BYTES, b"\0") for start in ((1, 0, 1), b"A", b"a")]
    seeds += [base, base[::-1], base[16:] + base[:16], bytes(byte ^ 0xFF for byte in base)]
    seeds += [base[:place] + bytes([base[place] ^ 1]) + base[place + 1 :] for place in places]
    return iter(seeds)
