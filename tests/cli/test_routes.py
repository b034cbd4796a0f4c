"""`mcr routes`."""

import json

from click.testing import CliRunner

from mcr_rulepack.analysis import Routes
from mcr_rulepack.cli import main


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, ["routes", *arguments], input=stdin, catch_exceptions=False)


def test_json_gives_the_distance_and_each_route_in_codes():
    reply = json.loads(run("[123m]345p4678sCCEN", "--limit", "1", "--json").stdout)
    assert (reply["distance"], reply["exact"], reply["at_least"]) == (2, True, 2)
    assert reply["routes"] == [
        {
            "distance": 2,
            "target": "[123m]345p678sECCCE",
            "needs": ["F1", "J1"],
            "drops": ["T4", "F4"],
            "last_tiles": ["F1", "J1"],
            "fans": {"all_types": 1, "dragon_pung": 1, "single_wait": 1},
            "discard": 9,
            "self_draw": 10,
            "legal_by_discard": True,
            "legal_by_self_draw": True,
            "survives_claiming": True,
        }
    ]


def test_people_see_the_sets_the_fans_and_both_totals():
    output = run("[123m]345p4678sCCEN").stdout
    assert "Distance  2 tiles to a legal win" in output
    assert "1. [123m] 345p 678s CCC EE" in output
    assert "All Types 6, Dragon Pung 2, Single Wait 1" in output
    assert "8 by discard, 1 (too few) by self-draw" in output


def test_winds_and_seen_tiles_reach_the_search():
    def distance(*options):
        return json.loads(run("[SSS][CCC]234m678m9p", "--json", *options).stdout)["distance"]

    assert distance() == 2
    assert distance("--seat", "S", "--prevalent", "S") == 1
    assert distance("--seat", "S", "--prevalent", "S", "--seen", "999p") == 2


def test_a_hopeless_hand_is_no_error():
    result = run("[123m][567p][234s][888m]N")
    assert result.exit_code == 0
    assert "no legal win" in result.stdout


def test_a_bound_is_called_a_bound(monkeypatch):
    monkeypatch.setattr("mcr_rulepack.analysis.routes", lambda *_: Routes(7, 6, ()))
    assert "at most 7 tiles (only a bound: at least 6 is proved)" in run("147m258p369sESWN").stdout
    assert json.loads(run("147m258p369sESWN", "--json").stdout)["exact"] is False


def test_a_short_hand_is_refused_alone_or_in_a_batch():
    result = run("1234m")
    assert result.exit_code == 1
    assert "13 or 14 tiles" in result.stderr
    replies = run("--batch", "-", stdin="1234m\n147m258p369sESWN\n").stdout.splitlines()
    assert json.loads(replies[0])["error"]["code"] == "tile_count"
    assert json.loads(replies[1])["distance"] == 1
