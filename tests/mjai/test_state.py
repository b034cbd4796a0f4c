import copy
from random import Random

import pytest

from mjai_bot import Bot, MjaiError
from mjai_bot.faces import BY_NAME, NAMES, dora_of
from mjai_bot.state import Game
from tests.mjai.table import (
    START,
    ankan,
    call,
    dahai,
    deal,
    kakan,
    riichi,
    round_after,
    tiles,
    tsumo,
    turns,
)

HAND = "123m456p78999s23s"
DEALT = [deal(HAND)]
OFFERED = [*DEALT, *turns(0, "N4m")]


def test_dora_wrap_within_each_suit_the_winds_and_the_dragons():
    dora = [NAMES[dora_of(BY_NAME[name])] for name in tiles("9m0p9sENPFC")]
    assert dora == tiles("1m6p1sSEFCP")


def test_scores_are_taken_if_given_and_otherwise_added_up():
    game = Game()
    for event in [*DEALT, tsumo(0, "1m"), *riichi(0, "1m")]:
        game.apply(event)
    assert (game.scores, game.round.deposits) == ([24000, 25000, 25000, 25000], 1)
    game.apply({"type": "ryukyoku", "deltas": [3000, -1000, -1000, -1000]})
    game.apply({"type": "end_kyoku"})
    game.apply(deal(HAND))
    assert game.round.scores == [27000, 24000, 24000, 24000]
    game.apply({"type": "ryukyoku", "deltas": [1, 1, 1, 1], "scores": [4, 3, 2, 1]})
    assert game.scores == [4, 3, 2, 1]


def test_two_players_may_win_on_one_discard():
    wins = [{"type": "hora", "actor": n, "target": 1, "deltas": [0, -1, 0, 0]} for n in (2, 3)]
    assert round_after([*OFFERED, *wins]).scores[1] == 24998


def test_a_called_tile_is_seen_once_and_a_kan_takes_a_draw():
    round_ = round_after([*OFFERED, call("daiminkan", 3, 1, "4m", "444m"), tsumo(3)])
    assert (round_.unseen(0)[BY_NAME["4m"]], round_.tiles_left) == (0, 67)


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ([tsumo(0, "1m")], "no hand is in play"),
        ([*DEALT, *DEALT], "while a hand is in play"),
        ([*DEALT, tsumo(1)], "out of turn"),
        ([*DEALT, dahai(0, "1m")], "out of turn"),
        ([*DEALT, tsumo(0)], "hides the tiles of seat 0"),
        ([deal(HAND, seat=1)], "hides the tiles of seat 0"),
        ([deal("11111m456p78999s")], "a fifth 1m"),
        ([*DEALT, *turns(0, "N9s9s")], "a fifth 9s"),
        ([*DEALT, tsumo(0, "N"), dahai(0, "C")], "holds no C"),
        ([*DEALT, tsumo(0, "N"), dahai(0, "1m", True)], "was not drawn"),
        ([*OFFERED, call("pon", 2, 1, "5m", "55m")], "not on offer"),
        ([*OFFERED, call("pon", 2, 1, "4m", "45m")], "not alike"),
        ([*OFFERED, call("chi", 3, 1, "4m", "56m")], "not from the left"),
        ([*DEALT, *turns(0, "N9m"), call("chi", 2, 1, "9m", "12s")], "not a run"),
        ([*OFFERED, tsumo(2), kakan(2, "C")], "no pon to add to"),
        ([*OFFERED, {"type": "dora", "dora_marker": "C"}], "no kan"),
        ([*OFFERED, {"type": "reach_accepted", "actor": 1}], "no riichi awaits"),
        ([*OFFERED, {"type": "hora", "actor": 2, "target": 3}], "no tile to win on"),
        ([*OFFERED, {"type": "ryukyoku"}, tsumo(2)], "after the hand has ended"),
        ([deal("147m258p369sESNP"), tsumo(0, "C"), *riichi(0, "C")], "not ready"),
        (
            [
                *DEALT,
                tsumo(0, "1m"),
                *riichi(0, "1m"),
                *turns(1, "SSS"),
                tsumo(0, "C"),
                dahai(0, "1m"),
            ],
            "only the drawn tile",
        ),
        ([deal("123m")], "expected 13 tiles in tehais"),
        ([deal(HAND, bakaze="1m")], "bakaze must be E, S, W or N"),
        ([deal(HAND, scores=[1, 2, 3])], "scores must be four whole numbers"),
        ([*DEALT, {"type": "tsumo", "actor": True, "pai": "1m"}], "actor must be a whole number"),
        ([*DEALT, {"type": "tsumo", "actor": 0, "pai": "0z"}], '"0z" in pai is not a tile'),
        ([*DEALT, {"type": "tsumo", "actor": 0}], "tsumo lacks pai"),
        ([*DEALT, {"type": "nukidora"}], 'unknown type "nukidora"'),
    ],
)
def test_what_cannot_happen_is_refused_with_its_cause(events, cause):
    with pytest.raises(MjaiError, match=cause):
        Bot(player="tsumogiri").react([START, *events])


def test_the_wall_has_seventy_draws():
    with pytest.raises(MjaiError, match="the wall is empty"):
        round_after(OFFERED, tiles_left=0).apply(round_after([*OFFERED, tsumo(2)]).last)


def test_a_damaged_game_is_followed_or_refused_but_never_crashes():
    pytest.importorskip("mahjong")
    game = [START, *OFFERED, call("pon", 2, 1, "4m", "44m"), dahai(2, "C"), tsumo(3)]
    game += [ankan(3, "FFFF"), {"type": "dora", "dora_marker": "1p"}, tsumo(3), dahai(3, "E")]
    game += [tsumo(0, "1m"), *riichi(0, "1m"), *turns(1, "1s")]
    junk = [None, True, -1, 0, 1, 2, 3, 4, 1.5, "", "?", "9s", "5sr", "dahai", "hora", [], {}, [[]]]
    source, refused = Random(0), 0
    for _ in range(600):
        events = copy.deepcopy(game)
        event = source.choice(events)
        event[source.choice([*event, "scores", "id"])] = source.choice(junk)
        bot = Bot(player="plain")
        try:
            for event in events:
                bot.react(event)
        except MjaiError:
            refused += 1
    assert 300 < refused < 600
