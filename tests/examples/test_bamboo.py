"""Bamboo builds, installs, passes the kit and can be played; and its rules are as described."""

import json
from itertools import combinations_with_replacement

import pytest

from tests.examples.packs import after, imported
from tests.tck.commands import rulepack

NAME = "bamboo"
bamboo = imported(NAME)


@pytest.mark.usefixtures("installed")
@pytest.mark.slow
def test_the_installed_pack_passes_every_clause_that_applies():
    result = rulepack("tck", "bamboo", "--seed=1", "--json")
    report = json.loads(result.stdout)
    assert {c["verdict"] for c in report["clauses"]} <= {"pass", "not_applicable"}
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
    complete = bamboo.rules.complete
    assert built == {h for h in combinations_with_replacement(range(1, 10), 8) if complete(list(h))}


def test_a_win_beats_an_earlier_pung_and_the_discarder_pays():
    pack = bamboo.Bamboo()
    (scenario,) = pack.scenarios()
    assert pack.results(after(pack, scenario.state, scenario.script)).scores == (-2, 2, 0)
