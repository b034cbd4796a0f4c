"""A game that four of mjai-manue-go's bots played, and one that Mjai converted from Tenhou."""

import json

import pytest
from click.testing import CliRunner

from benchmarks.riichi import choices, move_of, read_log
from mjai_bot.cli import main
from mjai_bot.following import Follower
from mjai_bot.protocol import read


@pytest.fixture(scope="module")
def path(data):
    return data / "mjai" / "manue-self-play.mjson.gz"


@pytest.fixture(scope="module")
def log(path):
    return read_log(path)


@pytest.fixture(scope="module")
def seats(log):
    return [list(choices(log, seat)) for seat in range(4)]


def test_every_move_of_manues_is_among_our_legal_actions(seats, log):
    moves = [choice for seat in seats for choice in seat if choice.theirs]
    assert all(move_of(choice.theirs) in map(move_of, choice.legal) for choice in moves)
    played = sum(event["type"] in ("dahai", "reach", "chi", "pon", "hora") for event in log)
    assert sum(choice.theirs["type"] != "none" for choice in moves) == played


def test_we_have_a_decision_exactly_where_manue_weighed_one(seats, log):
    for seat, made in enumerate(seats):
        weighed = sum(bool(event["logs"][seat]) for event in log)
        assert sum(bool(choice.their_log) for choice in made) == weighed > 100
        # Manue logs nothing for a win, or for a discard that riichi forces.
        for choice in made:
            assert choice.their_log or choice.ours["type"] == "hora" or len(choice.legal) == 1


def test_most_of_our_choices_are_manues(seats):
    free = [choice for seat in seats for choice in seat if choice.theirs and len(choice.legal) > 1]
    assert sum(choice.agrees for choice in free) > 0.65 * len(free)


def test_the_log_piped_in_as_it_is_gets_the_same_replies(path, seats):
    result = CliRunner().invoke(main, ["--id", "3", "--quiet"], input=path.read_bytes())
    assert result.exit_code == 0
    assert [*map(json.loads, result.stdout.splitlines())] == [choice.ours for choice in seats[3]]


@pytest.fixture(scope="module")
def converted(data):
    return data / "mjai" / "converted-from-tenhou.mjson.gz"


def test_a_log_from_mjais_own_converter_is_followed_to_its_scores(converted):
    """Its deals give neither scores nor deposits, and it marks tsumogiri after calls."""
    game, log = Follower(), read_log(converted)
    for message in log[1:-1]:
        on_table = game.round.deposits if game.round else 0
        game.follow(read(message | {"scores": None}))
        assert game.scores == tuple(message.get("scores", game.scores))
        if message["type"] == "hora":
            assert sum(message["deltas"]) == 1000 * on_table
    assert game.scores == tuple(log[-1]["scores"])


def test_that_log_can_be_piped_in_and_fitted_to(converted, tmp_path):
    pytest.importorskip("sklearn")
    result = CliRunner().invoke(main, ["-q", "--player", "plain"], input=converted.read_bytes())
    assert (result.exit_code, result.stderr) == (0, "")
    assert len(result.stdout.splitlines()) > 100
    arguments = ["fit", str(converted), "--out", str(tmp_path / "tables.json"), "--json"]
    report = json.loads(CliRunner().invoke(main, arguments).stdout)
    assert report["hands"] == sum(event["type"] == "start_kyoku" for event in read_log(converted))
