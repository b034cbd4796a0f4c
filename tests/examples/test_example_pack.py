"""Bamboo builds, installs, passes the kit and can be played; and its rules are as described."""

import json
from itertools import combinations_with_replacement

import pytest

from mahjong_spi import Action
from tests import example_pack
from tests.tck.commands import rulepack


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    example_pack.pip_install(example_pack.PROJECT, folder)
    return folder


@pytest.fixture
def installed(site, monkeypatch):
    example_pack.add_to_path(site, monkeypatch)


@pytest.mark.usefixtures("installed")
@pytest.mark.parametrize("effort", ["--quick", pytest.param("--seed=1", marks=pytest.mark.slow)])
def test_the_installed_pack_passes_every_clause_that_applies(effort):
    result = rulepack("tck", "bamboo", effort, "--json")
    report = json.loads(result.stdout)
    unpassed = {c["id"]: c["verdict"] for c in report["clauses"] if c["verdict"] != "pass"}
    assert unpassed == {"leaks.history": "not_applicable"}
    assert report["passed"] is True
    assert result.exit_code == 0


@pytest.mark.usefixtures("installed")
@pytest.mark.parametrize(("profile", "players"), [("standard", 2), ("standard", 3), ("short", 4)])
def test_the_installed_pack_plays_a_whole_match(profile, players):
    bots = ",".join(["tidy"] * players)
    result = rulepack("play", "bamboo", "--seed=1", "--profile", profile, "--bots", bots, "--json")
    match = json.loads(result.stdout)
    assert match["hands"] == 3
    assert len(match["scores"]) == players
    assert sum(match["scores"]) == 0


def test_a_hand_is_complete_when_it_is_two_sets_and_a_pair():
    sets = [(n, n, n) for n in range(1, 10)] + [(n, n + 1, n + 2) for n in range(1, 8)]
    built = {
        tuple(sorted((*one, *other, pair, pair)))
        for one, other in combinations_with_replacement(sets, 2)
        for pair in range(1, 10)
    }
    complete = example_pack.module().rules.complete
    assert built == {h for h in combinations_with_replacement(range(1, 10), 8) if complete(list(h))}


def test_a_win_beats_an_earlier_pung_and_the_discarder_pays():
    pack = example_pack.load()
    (scenario,) = pack.scenarios()
    state = scenario.state
    for actor, key in scenario.script:
        state = pack.apply(state, actor, Action(state.decision, key)).state
    assert pack.results(state).scores == (-2, 2, 0)
