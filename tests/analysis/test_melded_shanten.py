"""The short cuts of `mcr_shanten` beside melds, against `mcr_useful`, which takes none."""

import random
from collections import Counter

from mahjong_core.counts import pack_counts, unpack_counts
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import CHOW_STARTS, CODES, KINDS, KNITS
from mcr_rulepack.analysis import mcr_shanten, mcr_useful
from mcr_rulepack.mahjonggb import MahjongShanten


def crowded_hands(rng):
    """Melds and concealed tiles from a few neighbouring kinds, or from a knit."""
    while True:
        first, number = rng.randrange(KINDS - 5), rng.choice((1, 1, 2, 2, 3, 4))
        pool = [*range(first, first + rng.randint(3, 6)), *rng.sample(range(KINDS), 2)]
        if rng.random() < 0.15:
            pool, number = [*rng.choice(KNITS), first], 1
        melds = tuple(
            Meld(MeldKind(rng.randint(0 if tile in CHOW_STARTS else 1, 2)), tile)
            for tile in rng.choices(pool, k=number)
        )
        left = Counter(dict.fromkeys(pool, 4))
        left.subtract(tile for meld in melds for tile in meld.tiles)
        size = rng.choice((13, 14)) - 3 * number
        if not -left and (+left).total() >= size:
            yield pack_counts(rng.sample(list(left.elements()), size)), melds


def as_pack(meld):
    return ("CHI", "PENG", "GANG")[meld.kind], CODES[meld.tiles[1]], 1


def test_a_spare_tile_does_not_make_up_for_two_scarce_ones():
    melds = Meld(MeldKind.PUNG, 1), Meld(MeldKind.KONG, 2)  # 222m 3333m
    assert mcr_shanten(pack_counts([0, 1, 3, 5, 6, 25, 25]), melds) == 2


def test_no_short_cut_counts_on_a_copy_that_is_melded():
    hands, set_back = crowded_hands(random.Random(1)), 0
    for _ in range(4000):
        counts, melds = next(hands)
        shanten, _ = mcr_useful(counts, melds)
        assert mcr_shanten(counts, melds) == shanten, (oct(counts), melds)
        if len(tiles := unpack_counts(counts)) % 3 == 1:
            codes = tuple(CODES[tile] for tile in tiles)
            assert MahjongShanten(tuple(map(as_pack, melds)), codes) == shanten, (codes, melds)
        set_back += shanten > mcr_shanten(counts)
    assert set_back > 100
