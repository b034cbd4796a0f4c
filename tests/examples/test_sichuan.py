"""Sichuan's rules are as its README says, and it goes the whole way as a separate distribution."""

import json
import re
import subprocess
import sys
from collections import Counter
from itertools import combinations

import pytest
from click.testing import CliRunner

from mahjong_host.cli import main
from mahjong_spi import SYSTEM, Action, Mark, MatchSetup, ZoneKind, seed_from
from tests.examples.packs import EXAMPLES, after, imported, played_by
from tests.release import wheels

NAME = "sichuan"
sichuan = imported(NAME)
PACK = sichuan.Sichuan()
NAMES = ("Ann", "Bo", "Cy", "Di")
(DOUBLE_WIN,) = PACK.scenarios()


def rulepack(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def faces(text):
    return [rank + group[-1] for group in text.split() for rank in group[:-1]]


def at_step(step):
    return after(PACK, DOUBLE_WIN.state, DOUBLE_WIN.script[:step])


def labels(state, player):
    return [action.label for action in PACK.legal_actions(state, player)]


def badges(state, viewer):
    return [(badge.player, badge.text) for badge in PACK.notes(state, viewer).badges]


@pytest.mark.parametrize(
    ("concealed", "melded", "after_kong", "expected"),
    [
        ("123456m 23499s", "777s", False, {}),
        ("111m 22s", "333s 444m 999m", False, {"All Pungs": 1}),
        ("12345678999s", "222s", False, {"Full Flush": 2, "Four of a Kind": 1}),
        ("1122m 3344557799s", "", False, {"Seven Pairs": 2}),
        ("1111m 3333557799s", "", False, {"Seven Pairs": 2, "Four of a Kind": 2}),
        ("123456m 23499s", "7777s", True, {"Four of a Kind": 1, "Kong's Replacement": 1}),
    ],
)
def test_a_win_is_doubled_for_what_it_has(concealed, melded, after_kong, expected):
    assert sichuan.scoring.is_complete(faces(concealed))
    assert dict(sichuan.scoring.doubles(faces(concealed), faces(melded), after_kong)) == expected


@pytest.mark.parametrize("hand", ["89m 1s 55p", "1122m 3344s", "123m 45s", "112233m 4455669s 9p"])
def test_other_hands_are_not_complete(hand):
    assert not sichuan.scoring.is_complete(faces(hand))


def test_any_three_tiles_of_one_suit_may_be_passed_and_no_others():
    state = DOUBLE_WIN.state
    characters = PACK.legal_actions(state, 0)[0]
    legal = {
        tiles
        for tiles in combinations(range(13), 3)
        for action in PACK.legal_actions(state, 0)
        if PACK.offered(state, 0, action.picking(tiles))
    }
    assert legal == {*combinations(range(3), 3), *combinations(range(3, 7), 3)} | {
        *combinations(range(7, 13), 3)
    }
    assert PACK.apply(state, 0, characters.picking([0, 1])).violation.code == "not_offered"


def test_a_player_remembers_the_tiles_that_they_passed():
    state = at_step(4)
    assert PACK.remembered(state, 0) == [0, 1, 2]
    redealt = PACK.resample(state, 0, b"other").hand.tiles
    assert redealt.faces([0, 1, 2]) == faces("123m")
    assert redealt.faces(redealt.hand(1)) != state.hand.tiles.faces(redealt.hand(1))


def test_void_suits_stay_secret_until_all_are_named():
    assert badges(at_step(7), 3) == badges(at_step(7), None) == []
    assert badges(at_step(7), 0) == [(0, "Your answer: Void in characters")]
    assert (0, "Void in characters") in badges(at_step(8), None)


def test_the_void_suit_is_discarded_first_and_bars_a_win():
    voids = [(0, "void s"), (1, "void m"), (2, "void p"), (3, "void m")]
    state = after(PACK, at_step(4), voids)
    assert set(labels(state, 0)) == {"Discard 1s", "Discard 5s"}
    state = after(PACK, state, [(0, "discard 52")])
    assert (labels(state, 1), labels(state, 2)) == ([], ["Win on 5s", "Pass"])


def test_a_kong_is_paid_at_once():
    state = after(PACK, at_step(8), [(0, "concealed kong 3 4 5 6")])
    assert PACK.results(state).scores == (6, -2, -2, -2)
    assert PACK.public_view(state).drawn == 107


def test_two_win_on_one_discard_and_the_others_play_on():
    state = at_step(len(DOUBLE_WIN.script))
    view = PACK.public_view(state)
    assert (PACK.results(state).scores, view.result, view.turn) == ((-2, 1, 1, 0), None, 3)
    assert {(1, "Has won on 5s"), (2, "Has won on 5s")} <= set(badges(state, None))
    assert PACK.notes(state, None).marks == {52: (Mark.WINNING,)}
    while not PACK.public_view(state).result:
        assert labels(state, 1) == labels(state, 2) == []
        state = after(PACK, state, [(SYSTEM, "timeout")])
    assert PACK.public_view(state).result.winners == (1, 2)


def test_a_timeout_keeps_the_win_that_was_claimed():
    state = PACK.apply(at_step(10), SYSTEM, Action(at_step(10).decision, "timeout")).state
    assert PACK.results(state).scores == (-1, 1, 0, 0)


def test_the_bot_wins_hands_and_each_ends_with_three_winners_or_the_wall():
    setup = MatchSetup(NAMES, seed_from(1), options={"hands": 8, "limit": 8})
    winners = Counter()
    for state in played_by(PACK, PACK.create(setup).state, "builder"):
        if result := state.hand.result:
            (wall,) = (z for z in PACK.public_view(state).zones if z.kind is ZoneKind.WALL)
            assert len(result.winners) == 3 or not wall.tiles
            assert all(int(line.value) <= 3 * 8 for line in result.lines)
            winners[len(result.winners)] += 1
    assert winners.total() == 8
    assert winners[3] >= 3


@pytest.mark.usefixtures("installed")
def test_it_is_played_stored_and_replayed(tmp_path):
    stored = "--db", str(tmp_path / "club.db"), "--match", "friday"
    played = rulepack("play", NAME, "--seed=1", "--option", "hands=2", *stored, "--json")
    page = tmp_path / "friday.html"
    replayed = rulepack("replay", *stored[1:], "--html", str(page), "--json")
    assert json.loads(replayed.stdout)["scores"] == json.loads(played.stdout)["scores"] != [0] * 4
    assert "Void in" in page.read_text(encoding="utf-8")


@pytest.mark.slow
def test_it_passes_the_kit_and_is_signed_installed_and_played_verified(tmp_path, monkeypatch):
    def run(line):
        command = [sys.executable, "-c", "from mahjong_host.cli import main; main()", *line.split()]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    monkeypatch.setenv("RULEPACK_HOME", str(tmp_path / "home"))
    wheel = wheels.build(EXAMPLES / NAME, tmp_path / "dist")
    run("keygen root.pem")
    run("keygen release.pem")
    run("release init site --root-key root.pem --release-key release.pem")
    run(f"release add site dist/{wheel.name} --key release.pem")
    run(f"install site {NAME} --root site/root.json")
    assert re.search(r"^sichuan .* verified", run("list"), re.MULTILINE)
    assert json.loads(run(f"play {NAME} --seed 1 --json"))["finished"]
