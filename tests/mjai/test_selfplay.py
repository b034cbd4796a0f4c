"""Self-play on our own engine."""

import sys
from itertools import pairwise

import pytest

from mjai_bot import Bot
from mjai_bot.selfplay import Results, play_games
from riichi_rulepack.bots import Advice
from riichi_rulepack.errors import RulesError
from riichi_rulepack.fitting.selfplay import self_play
from riichi_rulepack.play import Act, Event
from tests.mjai.table import deal, reply, tsumo

PLAYERS = ["plain", "random", "tsumogiri", "random"]


def logs(*seeds):
    return list(play_games(PLAYERS, seeds, [Results() for _ in PLAYERS]))


def test_it_needs_no_other_engine_and_the_players_move_round(monkeypatch):
    monkeypatch.setitem(sys.modules, "riichienv", None)
    results = [Results() for _ in PLAYERS]
    first, second = play_games(PLAYERS, (0, 1), results)
    assert (first[0]["names"], second[0]["names"]) == (PLAYERS, PLAYERS[-1:] + PLAYERS[:-1])
    assert results[0].scores == [first[-1]["scores"][0], second[-1]["scores"][1]]
    assert results[0].wins > results[2].wins == 0


def test_a_seed_decides_the_game():
    once, again, other = logs(0, 0, 4)
    assert once == again
    assert once[1]["tehais"] != other[1]["tehais"]


def test_the_client_chooses_from_the_log_as_its_player_did_on_the_engine():
    (log,), client, discards = logs(0), Bot(0, player="plain"), 0
    for event, following in pairwise(log):
        answer = client.react(event)
        if answer and answer["type"] == "dahai":
            assert answer == following
            discards += 1
    assert discards > 50


def test_an_illegal_move_stops_the_game():
    with pytest.raises(RulesError, match="not legal"):
        self_play([lambda view, moves, seed: Advice(Event(Act.WIN, 0))] * 4, 0)


def test_the_random_player_varies_although_a_client_has_one_seed():
    hands = [[deal("147m258p369sESWN", honba=honba), tsumo(0, "C")] for honba in range(12)]
    assert len({reply(events, player="random")["pai"] for events in hands}) > 4
