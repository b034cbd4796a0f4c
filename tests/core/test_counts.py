"""Arithmetic on packed counts, against counting tiles one by one."""

import random
from collections import Counter

from mahjong_core import counts as packed
from mahjong_core.counts import pack_counts, unpack_counts


def test_each_trick_agrees_with_a_counter():
    rng = random.Random(1)
    for _ in range(300):
        a, b = (Counter(rng.sample(4 * list(range(34)), rng.randrange(137))) for _ in range(2))
        counts, other = pack_counts(a.elements()), pack_counts(b.elements())
        at_least = (packed.kinds, packed.twice, packed.thrice, packed.four_times)
        for copies, trick in enumerate(at_least, 1):
            assert trick(counts) == pack_counts(tile for tile in a if a[tile] >= copies)
        assert packed.size(counts) == a.total()
        assert packed.kinds_in(counts) == sorted(a)
        assert packed.tiles_in(packed.mask_of(packed.kinds(counts))) == sorted(a)
        assert packed.common(counts, other) == pack_counts((a & b).elements())
        kept = unpack_counts(packed.only(counts, packed.kinds(other)))
        assert list(kept) == sorted(tile for tile in a.elements() if tile in b)


def test_five_to_seven_copies_are_too_many_and_still_counted():
    for copies in range(8):
        counts = pack_counts([32] * 4 + [33] * copies)
        assert packed.too_many(counts) == (copies > 4)
        assert packed.size(counts) == 4 + copies
