"""The PettingZoo environment."""

import copy
import json
import pickle
import subprocess
import sys
import warnings
from collections import Counter

import pytest
from pettingzoo.test import api_test, seed_test

from mahjong_textio.extras import how_to_install
from mcr_rulepack import McrError, StateError
from mcr_rulepack.learning import action_mask, encode, env
from mcr_rulepack.notation import parse_tiles
from mcr_rulepack.play import Wall
from mcr_rulepack.play.stacking import stacked_wall
from tests.learning.play import run

THREE = dict.fromkeys((0, 1, 3), "efficient")
SETUPS = [
    {},
    {"profile": "green-book", "planes": "basic"},
    {"profile": "green-book", "hands": 2, "bots": THREE, "shuffle_seats": True},
]
HEAVENLY = stacked_wall([parse_tiles("123456789m123p55s")])


@pytest.mark.parametrize("setup", SETUPS)
def test_it_passes_pettingzoos_own_tests(setup):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # it remarks on any observation that is a dict
        api_test(env(**setup), num_cycles=100)
        seed_test(lambda: env(**setup), num_cycles=30)


@pytest.mark.parametrize("setup", SETUPS)
def test_an_observation_is_the_encoding_of_the_agents_view(setup):
    table = env(**setup)
    for agent, seen in run(table, 3):
        view = table.view(agent)
        assert (seen["observation"] == encode(view, setup.get("planes", "full"))).all()
        assert (seen["action_mask"] == action_mask(view)).all()
        assert seen["action_mask"].sum() > 1 or not seen["action_mask"][0]
        seen["observation"][:] = 9  # which must not reach the next one
    assert table.game.over


def test_the_rewards_add_up_to_the_games_scores():
    table, rewards = env(hands=5, bots={1: "efficient", 2: "efficient"}), Counter()
    table.reset(seed=1)
    for agent in table.agent_iter():
        seen, reward, over, _, _ = table.last()
        rewards[agent] += reward
        table.step(None if over else seen["action_mask"].argmax())
    scores = table.game.scores()
    assert any(scores)
    assert rewards == {"player_0": scores[0], "player_3": scores[3]}


def test_only_the_agent_in_turn_has_actions():
    table = env()
    table.reset(seed=0)
    assert [table.observe(each)["action_mask"].any() for each in table.agents] == [1, 0, 0, 0]


def test_seeds_choose_walls_winds_and_seats():
    table, starts = env(bots=THREE, shuffle_seats=True), []
    for seed in [*range(20), 0, None]:
        table.reset(seed=seed)
        view = table.view("player_2")
        starts.append((view.seat, view.prevalent, view.concealed))
    assert starts[20] == starts[0]
    assert [len(set(each)) for each in zip(*starts, strict=True)] == [4, 4, 21]


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (0, r"player_0 may not take action 0 \(pass\): the legal ones are \d+ \(discard"),
        (235, "from 0 to 234, not 235"),
        (-1, "not -1"),
        (None, "not None"),
        (2.5, "not 2.5"),
    ],
)
def test_an_illegal_action_is_an_error_that_changes_nothing(action, cause):
    table = env()
    table.reset(seed=0)
    before = table.game
    with pytest.raises(StateError, match=cause):
        table.step(action)
    assert table.game == before


def test_a_step_needs_an_episode():
    table = env(planes="basic")
    with pytest.raises(StateError, match="call reset"):
        table.step(0)
    list(run(table, 0))
    with pytest.raises(StateError, match="call reset"):
        table.step(0)


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"profile": "riichi"}, "not 'riichi'"),
        ({"planes": "all"}, "not 'all'"),
        ({"hands": 17}, "1 to 16 hands"),
        ({"bots": dict.fromkeys(range(4), "simple")}, "up to three"),
        ({"bots": ["simple"]}, "up to three"),
        ({"bots": {1: "os:getcwd"}}, "no bot is called"),
        ({"log": "hands.jsonl"}, "a file's write"),
        ({"render_mode": "rgb_array"}, "render mode"),
    ],
)
def test_a_bad_setup_is_refused_at_once(setup, cause):
    with pytest.raises(McrError, match=cause):
        env(**setup)


def test_a_given_wall_is_dealt_if_it_suits_the_profile():
    table = env("green-book", render_mode="ansi", prevalent="S")
    table.reset(options={"wall": HEAVENLY})
    assert table.render().startswith("Hand 1, South round\nE player_0 +0")
    table.step(1)
    assert table.rewards["player_0"] == -3 * table.rewards["player_1"] > 0
    with pytest.raises(StateError, match="with flowers"):
        table.reset(options={"wall": Wall.shuffled(0, duplicate=True)})


def test_a_hand_that_bots_end_alone_is_paid_at_the_first_step():
    table = env("green-book", hands=2, bots={0: "simple"})
    table.reset(seed=0, options={"wall": HEAVENLY})
    table.step(table.last()[0]["action_mask"].argmax())
    assert table.rewards["player_1"] == table.game.scores()[1] < 0
    with pytest.raises(StateError, match="before an agent can act"):
        env("green-book", bots={0: "simple"}).reset(options={"wall": HEAVENLY})


def test_a_copy_goes_on_by_itself():
    table = env(bots={1: "simple"})
    table.reset(seed=5)
    before, action = table.game, table.last()[0]["action_mask"].argmax()
    copies = [copy.deepcopy(table), pickle.loads(pickle.dumps(table))]
    for each in copies:
        each.step(action)
    assert table.game == before != copies[0].game == copies[1].game


def test_the_finished_hands_of_an_abandoned_episode_are_logged():
    lines = []
    table = env(planes="basic", hands=4, log=lines.append)
    next(agent for agent, _ in run(table, 0) if table.view(agent).hand_number == 2)
    table.close()
    assert [len(json.loads(line)["hands"]) for line in lines] == [2]


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_the_rest_of_the_package_does_not_import_numpy():
    code = "import sys, mcr_rulepack.cli.dataset, mcr_rulepack.cli.arena, mcr_rulepack.pack"
    assert python(f"{code}; print('numpy' in sys.modules)").stdout == "False\n"


def test_a_missing_extra_names_the_command_that_installs_it():
    hide = "import sys; sys.modules['pettingzoo'] = None"
    run = "from mcr_rulepack.cli import main; main(['dataset', '-', '-o', 'unused.npz'])"
    assert python(f"{hide}; {run}").stderr == (f"Error: {how_to_install('pettingzoo', 'learn')}\n")
