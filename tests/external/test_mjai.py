"""A game that four of mjai-manue-go's bots played, replayed from each seat."""

import json

import pytest
from click.testing import CliRunner

from benchmarks.riichi import choices, move_of, read_log
from mjai_bot.cli import main

pytest.importorskip("mahjong")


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
