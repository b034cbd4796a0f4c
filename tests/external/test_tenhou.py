"""Games that people played on Tenhou, replayed on the Riichi pack."""

import gzip
import re

import pytest

from tests.riichi.records.sites import problems, read, replayed
from tests.riichi.table import PACK, states_of


def text_of(path):
    data = path.read_bytes()
    return (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data).decode()


@pytest.fixture(scope="module")
def logs(data):
    return [text_of(path) for path in sorted((data / "tenhou").glob("*.mjlog"))]


@pytest.fixture(scope="module")
def games(logs):
    return [read(log)[0] for log in logs]


@pytest.fixture(scope="module")
def results(games):
    """For each game, the results as each of its hands ends."""
    return [
        [PACK.results(states_of(hand.state, hand.script)[-1]) for hand in game.hands]
        for game in games
    ]


def numbers(log, attribute, element="AGARI"):
    found = re.findall(rf'<{element}[^>]* {attribute}="([^"]*)"', log)
    return [[float(number) for number in text.split(",")] for text in found]


def test_every_hand_replays_with_the_sites_payments_and_leads_to_the_next(games, results):
    recorded = [(hand.problems, hand.payments) for game in games for hand in game.hands]
    assert recorded == [((), end.hands[-1].payments) for ends in results for end in ends]
    assert len(recorded) == 176


def test_every_win_has_the_sites_han_fu_and_points(logs, results):
    for log, ends in zip(logs, results, strict=True):
        wins = [win for end in ends for win in end.hands[-1].facts["wins"]]
        assert [win["points"] for win in wins] == [ten[1] for ten in numbers(log, "ten")]
        plain = [win for win in wins if not win["yakuman"]]
        assert [win["han"] for win in plain] == [sum(yaku[1::2]) for yaku in numbers(log, "yaku")]
        for win, (fu, _, limit) in zip(wins, numbers(log, "ten"), strict=True):
            assert limit or win["fu"] == fu


def test_every_game_ends_with_the_sites_standings(logs, results):
    for log, ends in zip(logs, results, strict=True):
        assert [end.finished for end in ends] == [False] * (len(ends) - 1) + [True]
        (owari,) = numbers(log, "owari", r"\w+")
        assert list(ends[-1].scores) == [100 * score for score in owari[::2]]
        assert list(ends[-1].table_points) == owari[1::2]


def test_a_changed_payment_or_standing_is_caught(logs):
    log = logs[0]
    (game,) = read(re.sub(r'( sc="\d+),(-?\d+)', lambda m: f"{m[1]},{int(m[2]) + 1}", log, count=1))
    assert [replayed(hand).payments == hand.payments for hand in game.hands].count(False) == 1
    assert "final scores" in problems(re.sub(r'owari="\d+', 'owari="1', log))[0]


def test_the_rare_cases_replay_but_for_two_that_contradict_themselves(data):
    faulty = {}
    for line, game in enumerate(read(text_of(data / "tenhou" / "rare-cases.jsonl.gz")), 1):
        for hand in game.hands:
            if hand.problems or replayed(hand).payments != hand.payments:
                faulty[line] = hand
    assert (line, list(faulty)) == (20, [5, 6])
    assert sum(faulty[5].payments) == -1000  # a riichi stick goes to nobody
    assert faulty[6].payments[1] == 0  # the winner that it names is not the one that it pays
    assert "P1: win" in faulty[6].problems[0]


@pytest.mark.parametrize("name", ["converted-from-tenhou", "manue-self-play"])
def test_mjson_logs_replay(data, name):
    (game,) = read(text_of(data / "mjai" / f"{name}.mjson.gz"))
    assert len(game.hands) >= 10
    for hand in game.hands:
        assert (hand.problems, replayed(hand).payments) == ((), hand.payments)
