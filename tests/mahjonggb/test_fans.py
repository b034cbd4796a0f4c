"""MahjongFanCalculator's own promises, which need no PyMahjongGB to check."""

from collections import Counter
from random import Random

import pytest

from mahjong_core.tiles import CODES
from mcr_rulepack.mahjonggb import MahjongFanCalculator

ARGUMENTS = {
    "pack": (("PENG", "T1", 1),),
    "hand": ("W1", "W2", "W3", "W4", "W5", "W6", "W7", "W8", "W9", "B2"),
    "winTile": "B2",
    "flowerCount": 2,
    "isSelfDrawn": False,
    "is4thTile": False,
    "isAboutKong": False,
    "isWallLast": False,
    "seatWind": 0,
    "prevalentWind": 0,
}


def test_rows_give_points_and_chinese_names():
    rows = ((16, "清龙"), (1, "幺九刻"), (1, "无字"), (1, "独听・单钓"), (2, "花牌"))
    assert MahjongFanCalculator(**ARGUMENTS) == MahjongFanCalculator(*ARGUMENTS.values()) == rows


def test_verbose_rows_give_points_each_the_count_and_both_names():
    rows = MahjongFanCalculator(**ARGUMENTS, verbose=True)
    assert (rows[0], rows[-1]) == ((16, 1, "清龙", "Pure Straight"), (1, 2, "花牌", "Flower Tiles"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"winTile": "B3"}, "^ERROR_NOT_WIN$"),
        ({"hand": ("W1",) * 6 + ("W2", "W3", "W4", "B2")}, "more than four W1"),
        ({"hand": ("W1",) * 9 + ("B2",)}, "more than four W1"),
        ({"pack": (("GANG", "W1", 0),)}, "more than four W1"),
        ({"pack": (("PENG", "J3", 1),) * 4, "hand": ("B2",)}, "more than four J3"),
        ({"pack": (("CHI", "F2", 1),)}, "no chow has F2"),
        ({"pack": (("CHI", "T9", 1),)}, "no chow has T9"),
        ({"flowerCount": 9}, "flowers are 0 to 8"),
        ({"flowerCount": -1}, "flowers are 0 to 8"),
        ({"seatWind": 4}, "winds are 0 to 3"),
        ({"prevalentWind": -1}, "winds are 0 to 3"),
    ],
)
def test_impossible_hands_are_refused_as_type_errors(change, message):
    with pytest.raises(TypeError, match=message):
        MahjongFanCalculator(**ARGUMENTS | change)


def test_any_number_of_copies_over_four_is_refused_and_no_fewer():
    random = Random(1)
    refusals = Counter()
    for _ in range(6000):
        pool = random.sample([0, 1, 2, 8, 9, 15, 17, 24, 26, 27, 33], random.randint(1, 6))
        packs, concealed, held = [], [random.choice(pool)] * 2, []
        for tile in random.choices(pool, k=4):
            kind = random.choice(["PENG", "GANG", *["CHI"] * 2 * (tile < 27 and tile % 9 < 7)])
            tiles = [tile, tile + 1, tile + 2] if kind == "CHI" else [tile] * 3
            if random.random() < 0.5:
                concealed += tiles
            else:
                packs.append((kind, CODES[tiles[1]], random.randrange(4)))
                held += tiles + [tile] * (kind == "GANG")
        random.shuffle(concealed)
        win, *hand = (CODES[tile] for tile in concealed)
        change = {"pack": tuple(packs), "hand": tuple(hand), "winTile": win}
        most = max(Counter(held + concealed).values())
        if most > 4:
            refusals[most] += 1
            with pytest.raises(TypeError, match="more than four"):
                MahjongFanCalculator(**ARGUMENTS | change)
        else:
            assert MahjongFanCalculator(**ARGUMENTS | change)
    assert set(refusals) == set(range(5, 19))
