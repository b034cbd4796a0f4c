from collections import Counter
from hashlib import blake2b
from itertools import count, permutations

import pytest

from mahjong_core.chance import KeyedStream, SplitMix64
from mahjong_spi import seed_from
from mcr_rulepack import StateError, Wind
from mcr_rulepack.play import Wall
from mcr_rulepack.play.wall import DUPLICATE_SET, FULL_SET


def test_splitmix64_gives_the_published_sequence():
    chance = SplitMix64(1234567)
    assert [chance.next() for _ in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def test_a_keyed_wall_follows_the_documented_recipe():
    seed = seed_from(7)

    def below(name):
        blocks = (blake2b(f"{name}/{n}".encode(), key=seed).digest() for n in count())
        stream = (byte for block in blocks for byte in block)
        return lambda n: next(byte % n for byte in stream if byte < 256 // n * n)

    def shuffled(name):
        items, pick = list(range(144)), below(name)
        for i in reversed(range(1, 144)):
            j = pick(i + 1)
            items[i], items[j] = items[j], items[i]
        return items

    wall, die = Wall.keyed(seed, 3), below("dice/3")
    assert list(wall.order) == shuffled("ids/3")
    assert [wall.identities[piece] for piece in wall.order] == shuffled("wall/3")
    assert list(wall.dice) == [1 + die(6) for _ in range(4)]


def test_every_order_is_equally_likely_including_the_unchanged_one():
    stream = KeyedStream(bytes(32), "test")
    seen = Counter(tuple(stream.shuffled(range(3))) for _ in range(6000))
    assert set(seen) == set(permutations(range(3)))
    assert all(880 < times < 1120 for times in seen.values())


def test_walls_repeat_across_neither_hands_nor_seeds():
    walls = [Wall.keyed(seed_from(seed), hand) for seed in range(6) for hand in range(16)]
    assert len({bytes(wall.faces[piece] for piece in wall.order) for wall in walls}) == 96
    assert len({wall.order for wall in walls}) == 96
    assert len({Wall.shuffled(seed).faces for seed in range(50)}) == 50


def test_the_set_has_four_of_each_kind_and_one_of_each_flower():
    assert Counter(Wall.shuffled(1).faces) == {t: 4 if t < 34 else 1 for t in range(42)}
    assert Counter(Wall.shuffled(1, duplicate=True).faces) == dict.fromkeys(range(34), 4)


def test_the_deal_is_three_rounds_of_four_then_one_and_three():
    hands, (pile,) = Wall.of(FULL_SET).dealt()
    assert list(hands[0]) == [0, 1, 2, 3, 16, 17, 18, 19, 32, 33, 34, 35, 48, 52]
    assert list(hands[3]) == [12, 13, 14, 15, 28, 29, 30, 31, 44, 45, 46, 47, 51]
    assert list(pile) == list(range(53, 144))


def test_duplicate_blocks_are_drawn_from_their_last_tile_backwards():
    hands, piles = Wall.of(DUPLICATE_SET).dealt()
    assert list(hands[1]) == list(range(67, 54, -1))
    assert list(piles[1]) == list(range(54, 33, -1))


def test_replacements_come_from_the_back_top_tile_first():
    wall = Wall.of(FULL_SET)
    pile, taken = bytes(range(139, 144)), []
    while pile:
        piece, pile = wall.replacement(pile)
        taken.append(piece)
    assert taken == [142, 143, 140, 141, 139]


@pytest.mark.parametrize(
    ("total", "wind"),
    [(5, 0), (9, 0), (2, 1), (6, 1), (10, 1), (3, 2), (7, 2), (11, 2), (4, 3), (8, 3), (12, 3)],
)
def test_the_first_throw_picks_the_second_thrower(total, wind):
    wall = Wall.of(FULL_SET, dice=bytes((total // 2, total - total // 2, 6, 2)))
    assert wall.second_thrower is Wind(wind)
    assert wall.stacks_before_break == total + 8


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Wall.of(FULL_SET[1:]), "four of each"),
        (lambda: Wall.of(b"\1" + FULL_SET[1:]), "four of each"),
        (lambda: Wall.of(FULL_SET, dice=b"\1\2\3\7"), "dice"),
        (lambda: Wall(bytes(144), bytes(range(144)), b"\1\1\1\1"), "exactly once"),
        (lambda: Wall(bytes(range(144)), bytes(144), b"\1\1\1\1"), "exactly once"),
        (lambda: Wall(bytes(range(100)), bytes(range(100))), "not 100"),
        (lambda: Wall(list(range(136)), bytes(range(136))), "bytes"),
    ],
)
def test_an_impossible_wall_is_refused(build, cause):
    with pytest.raises(StateError, match=cause):
        build()
