"""Fed any seat of any real log, a bot knows what the engine knows and never replies illegally."""

import io
import json
from itertools import islice

import pytest

from mcr_rulepack.bots import BOTS
from mcr_rulepack.botzone import read_logs, serve
from tests.botzone.following import follow
from tests.external.test_botzone import SMALL

CHEAP = [BOTS[name] for name in ("random", "simple", "efficient")]
DEFAULT = next(iter(BOTS.values()))


def test_a_match_from_the_site_is_followed(data):
    [log] = read_logs(data / "botzone" / "one-match.json")
    assert "HU" in follow(log, *CHEAP)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "hands"), [*SMALL.items(), ("judged.jsonl.gz", 400)])
def test_the_cheap_bots_reply_legally_in_every_seat_of_every_log(data, name, hands):
    followed = [follow(log, *CHEAP) for log in read_logs(data / "botzone" / name)]
    assert len(followed) == hands
    assert all(followed)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["ladder-top.jsonl.gz", "judged.jsonl.gz"])
def test_the_default_bot_replies_legally_in_a_sample(data, name):
    followed = [follow(log, DEFAULT) for log in islice(read_logs(data / "botzone" / name), 2)]
    assert len(followed) == 2
    assert all(followed)


def test_the_sites_own_requests_and_responses_lead_to_its_win(data):
    [log] = read_logs(data / "botzone" / "one-match.json")
    winner = log.steps[-1].display["player"]
    turn = {
        "requests": [step.content[winner] for step in log.steps[:-1]],
        "responses": [step.replies[winner].response for step in log.steps[:-2]],
    }
    serve(DEFAULT, lines=[json.dumps(turn)], output=(output := io.StringIO()))
    assert json.loads(output.getvalue()) == {"response": "HU"}
