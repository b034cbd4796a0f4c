import json
from random import Random

import pytest

from mjai_bot import Bot, MjaiError
from mjai_bot.referee import play_game

pytest.importorskip("riichienv")


class Reckless(Bot):
    """Makes every kan and many calls, and lets wins go, to reach the corners of the rules."""

    def __init__(self, seat, seed):
        super().__init__(seat, player="plain")
        self.source = Random(4 * seed + seat)

    def react(self, events):
        reply = super().react(events)
        chances = {"ankan": 1, "kakan": 1, "daiminkan": 1, "pon": 0.3, "chi": 0.1, "ryukyoku": 0.5}
        for action in self.legal_actions():
            chance = chances.get(action["type"], 0.3 * (reply["type"] == "hora"))
            if self.source.random() < chance:
                return action
        return reply


def reckless_events(seeds):
    games = [play_game([Reckless(n, seed) for n in range(4)], seed, check=True) for seed in seeds]
    return {event["type"] for game in games for event in game.log}


def test_our_legal_actions_are_riichienvs_through_calls_kans_and_declined_wins():
    assert reckless_events(range(2)) >= {"chi", "pon", "daiminkan", "reach", "hora"}


@pytest.mark.slow
def test_our_legal_actions_are_riichienvs_in_many_reckless_games():
    assert reckless_events(range(2, 25)) >= {"ankan", "kakan", "ryukyoku"}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_four_estimators_finish_a_game_without_an_illegal_move(seed):
    game = play_game([Bot(seat) for seat in range(4)], seed, check=True)
    assert sorted(game.ranks) == [1, 2, 3, 4]


def test_the_check_notices_a_missing_action():
    class Forgetful(Bot):
        def legal_actions(self):
            return super().legal_actions()[1:]

    with pytest.raises(MjaiError, match="legal actions differ"):
        play_game([Forgetful(seat, player="plain") for seat in range(4)], 0, check=True)


def test_an_illegal_move_is_noticed():
    class Cheat(Bot):
        def react(self, events):
            return {"type": "hora", "actor": 0, "target": 0}

    with pytest.raises(MjaiError, match="the referee refuses"):
        play_game([Cheat()] * 4, 0)


def test_games_with_near_seeds_share_no_wall():
    bots = [Bot(seat, player="tsumogiri") for seat in range(4)]
    logs = [play_game(bots, seed).log for seed in (0, 1)]
    deals = [json.dumps(sorted(e["tehais"])) for log in logs for e in log if "tehais" in e]
    assert len(set(deals)) == len(deals) >= 16
