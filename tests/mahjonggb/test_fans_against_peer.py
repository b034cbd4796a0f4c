"""MahjongFanCalculator against PyMahjongGB, as a black box."""

from collections import Counter
from contextlib import suppress
from itertools import combinations_with_replacement, islice
from random import Random

import pytest

from benchmarks.winning_hands import Call, rich
from mahjong_core.tiles import CODES, KINDS
from mcr_rulepack.errors import ContextError
from mcr_rulepack.mahjonggb import MahjongFanCalculator
from mcr_rulepack.scoring import BOTZONE, score
from tests.mahjonggb.test_fans import ARGUMENTS

peer_calculator = pytest.importorskip("MahjongGB").MahjongFanCalculator

from tests.scoring.peer import compare, different_calls  # noqa: E402


def outcome(calculator, *arguments, **named):
    try:
        return calculator(*arguments, **named)
    except TypeError as error:
        return str(error)


@pytest.mark.parametrize("hands", [15_000, pytest.param(120_000, marks=pytest.mark.slow)])
def test_generated_hands_that_cover_every_fan_get_the_same_rows(hands):
    differing, met = compare(islice(different_calls(hands), hands))
    assert differing == []
    assert [fan for fan, times in met.items() if not times] == []


@pytest.mark.slow
def test_every_concealed_win_in_one_suit_gets_the_same_rows():
    sets = [(rank,) * 3 for rank in range(9)] + [(n, n + 1, n + 2) for n in range(7)]
    hands = {
        tuple(sorted(sum(chosen, (pair, pair))))
        for chosen in combinations_with_replacement(sets, 4)
        for pair in range(9)
    }
    calls = []
    for tiles in sorted(hands):
        if max(Counter(tiles).values()) <= 4:
            codes = tuple(CODES[tile] for tile in tiles)
            for place in map(tiles.index, set(tiles)):
                hand = codes[:place] + codes[place + 1 :]
                calls.append(Call((), hand, codes[place], 0, False, False, False, False, 0, 0))
    assert len(calls) == 84_779  # 13,259 hands, each won on every kind that it holds
    assert compare(calls)[0] == []


def test_a_chow_or_pung_with_offer_zero_is_concealed():
    random = Random(2)
    calls = [
        call._replace(pack=tuple((kind, tile, random.randrange(2)) for kind, tile, _ in call.pack))
        for call in islice(rich(2), 3000)
    ]
    assert compare(calls)[0] == []


def test_any_last_tile_wins_or_is_refused_alike():
    for call in islice(rich(3), 200):
        hand = call.waiting()
        held = [*hand.concealed, *(tile for meld in hand.melds for tile in meld.tiles)]
        for tile in range(KINDS):
            if held.count(tile) < 4:
                tried = call._replace(win=CODES[tile])
                assert outcome(MahjongFanCalculator, *tried) == outcome(peer_calculator, *tried)


def test_score_gives_the_same_fans_wherever_it_accepts_the_context():
    accepted = 0
    for call in islice(rich(4), 2000):
        hand = call.won()
        with suppress(ContextError):
            awards = score(hand, BOTZONE).awards
            rows = [(award.points, award.fan.chinese) for award in awards]
            assert sorted(rows) == sorted(peer_calculator(*call))
            accepted += 1
    assert accepted > 1600


HAND = ARGUMENTS["hand"]


@pytest.mark.parametrize(
    "change",
    [
        *({"pack": pack} for pack in ([], None, (), (["PENG", "T1", 1],))),
        *({"pack": (pack,)} for pack in [("peng", "T1", 1), ("PENG", "X1", 1), ("GANG", "T1", 5)]),
        *({"hand": hand} for hand in (list(HAND), "W1", HAND[1:], (*HAND, "B2"), ())),
        *({"hand": (*HAND[:-1], tile)} for tile in ("b2", "H1", "B22", 1, None, [])),
        *({"winTile": tile} for tile in ("", "F5", "H1")),
        *({"isSelfDrawn": flag} for flag in (1, None, "yes", [])),
        {"flowerCount": True},
        {"flowerCount": 1.0},
        {"seatWind": "E"},
        {"pack": (("PENG", "T1", 1.0),)},
        {"verbose": "yes"},
    ],
    ids=repr,
)
def test_odd_arguments_get_the_same_result_or_message(change):
    arguments = ARGUMENTS | change
    assert outcome(MahjongFanCalculator, **arguments) == outcome(peer_calculator, **arguments)


@pytest.mark.parametrize(
    "change",
    [{"winTile": 3}, {"pack": ((),)}, {"pack": ((1, "T1", 1),)}, {"pack": (("PENG", 1, 1),)}],
    ids=repr,
)
def test_arguments_of_the_wrong_type_are_type_errors_in_both(change):
    for calculator in (MahjongFanCalculator, peer_calculator):
        with pytest.raises(TypeError):
            calculator(**ARGUMENTS | change)
