"""The shipped table of suits."""

import random
import zlib
from importlib.resources import files

import pytest

from mahjong_core.counts import pack_counts
from mahjong_core.shanten.generate import generate
from mahjong_core.shanten.regular import regular_vector
from mahjong_core.shanten.tables import FILE
from tests.analysis import reference

SHIPPED = files("mahjong_core.shanten").joinpath(FILE)


@pytest.mark.slow
def test_the_shipped_table_is_what_the_generator_writes():
    assert zlib.decompress(SHIPPED.read_bytes()) == generate()


def test_the_table_is_small_in_the_wheel_and_in_memory():
    assert len(SHIPPED.read_bytes()) < 200_000
    assert len(zlib.decompress(SHIPPED.read_bytes())) < 4_000_000


def lacking(held, share):
    """What the suit lacks, when the empty suits may supply any part of the share instead."""
    return min(
        reference.in_suit(held, (0,) * len(held), sets, pairs)[0]
        + 3 * (share // 2 - sets)
        + 2 * (share % 2 - pairs)
        for sets in range(share // 2 + 1)
        for pairs in range(share % 2 + 1)
    )


def test_a_sample_of_suits_agrees_with_the_enumerator():
    rng = random.Random(1)
    for size in range(1, 15):
        for suit in (reference.SUITS[size % 3], reference.SUITS[3]):
            tiles = rng.sample(4 * list(suit), size)
            held = tuple(map(tiles.count, suit))
            expected = [lacking(held, share) for share in range(10)]
            assert list(regular_vector(pack_counts(tiles))) == expected, held


@pytest.mark.slow
@pytest.mark.parametrize(("ranks", "first", "patterns"), [(9, 0, 405_350), (7, 27, 43_130)])
def test_every_pattern_of_a_suit_agrees_with_the_enumerator(ranks, first, patterns):
    np = pytest.importorskip("numpy")
    copies = np.indices((5,) * ranks, dtype=np.int8).reshape(ranks, -1).T
    possible = copies.sum(axis=1) <= 14
    packed = copies[possible].astype(np.int64) @ 8 ** np.arange(ranks)
    assert len(packed) == patterns
    ours = b"".join([regular_vector(counts << 3 * first) for counts in packed.tolist()])
    expected = []
    for share in range(10):
        lacks = np.full((5,) * ranks, 50, dtype=np.int8)
        lacks[tuple(zip(*reference.complete(ranks, share // 2, share % 2), strict=True))] = 0
        for rank in range(ranks):
            by_copies = np.moveaxis(lacks, rank, 0)
            for n in (3, 2, 1, 0):  # a copy short is one more to draw
                by_copies[n] = np.minimum(by_copies[n], by_copies[n + 1] + 1)
            for n in (1, 2, 3, 4):  # a spare copy does no harm
                by_copies[n] = np.minimum(by_copies[n], by_copies[n - 1])
        options = [lacks.reshape(-1)[possible]]
        # The empty suits can supply a set for three tiles, or the pair for two.
        options += [expected[share - 2] + 3] if share >= 2 else []
        options += [expected[share - 1] + 2] if share % 2 else []
        expected.append(np.minimum.reduce(options))
    assert np.array_equal(np.frombuffer(ours, np.int8).reshape(-1, 10).T, expected)
