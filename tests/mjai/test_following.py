import copy
from random import Random

import pytest

from mjai_bot import Bot, MjaiError
from mjai_bot.protocol import read
from riichi_rulepack.faces import BY_NAME, NAMES, dora_of
from tests.mjai.table import (
    START,
    ankan,
    call,
    dahai,
    deal,
    followed,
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


DECLARED = [*DEALT, tsumo(0, "1m"), *riichi(0, "1m")]
END = {"type": "end_kyoku"}


def test_scores_are_taken_if_given_and_otherwise_added_up():
    assert followed(DECLARED).scores == (24000, 25000, 25000, 25000)
    events = [*DECLARED, {"type": "ryukyoku", "deltas": [3000, -1000, -1000, -1000]}, END, *DEALT]
    assert round_after(events).scores == (27000, 24000, 24000, 24000)
    events.append({"type": "ryukyoku", "deltas": [1, 1, 1, 1], "scores": [4, 3, 2, 1]})
    assert followed(events).scores == (4, 3, 2, 1)


def test_deposits_stay_until_a_win_where_a_deal_does_not_count_them():
    bare = {key: value for key, value in deal(HAND).items() if key != "kyotaku"}
    assert round_after([*DECLARED, {"type": "ryukyoku"}, END, bare]).deposits == 1
    won = {"type": "hora", "actor": 2, "target": 0}
    assert round_after([*DECLARED, won, END, bare]).deposits == 0


def test_a_discard_after_a_call_is_never_the_drawn_tile_whatever_the_log_says():
    events = [*OFFERED, call("pon", 3, 1, "4m", "44m"), dahai(3, "C", tsumogiri=True)]
    assert not round_after(events).players[3].river[-1].as_drawn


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
        ([deal("123m")], r"tehais\[0\]: expected `array` of length >= 13"),
        ([deal(HAND, bakaze="1m")], "bakaze: invalid enum value '1m'"),
        ([deal(HAND, scores=[1, 2, 3])], "scores: expected `array` of length 4"),
        (
            [*DEALT, {"type": "tsumo", "actor": True, "pai": "1m"}],
            "actor: expected `int`, got `bool`",
        ),
        ([*DEALT, {"type": "tsumo", "actor": 0, "pai": "0z"}], "pai: invalid enum value '0z'"),
        ([*DEALT, {"type": "tsumo", "actor": 0}], "missing required field `pai`"),
        ([*DEALT, {"type": "nukidora"}], "type: invalid value 'nukidora'"),
    ],
)
def test_what_cannot_happen_is_refused_with_its_cause(events, cause):
    with pytest.raises(MjaiError, match=cause):
        Bot(player="tsumogiri").react([START, *events])


def test_the_wall_has_seventy_draws():
    game = followed(OFFERED)
    game.round = game.round._replace(tiles_left=0)
    with pytest.raises(MjaiError, match="the wall is empty"):
        game.follow(read(tsumo(2)))


def test_a_damaged_game_is_followed_or_refused_but_never_crashes():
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
