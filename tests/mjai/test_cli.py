import gzip
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from mjai_bot.cli import main
from tests.mjai.table import START, ankan, deal, tsumo, turns

HAND = "134m2468p3379sCC"
FIGURES = "myHoraProb avgHoraPt hojuProb ryukyokuProb ryukyokuAvgPt otherHoraProb expPt avgRank"


def lines(*values):
    return "".join(json.dumps(value) + "\n" for value in values)


def run(text, *args):
    return CliRunner().invoke(main, args, input=text, catch_exceptions=False)


def replies(result):
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_only_decisions_are_answered_and_a_declined_claim_names_its_actor():
    text = lines({"type": "hello"}, START, deal(HAND), *turns(0, "FS3s"), {"type": "end_game"})
    join, discard, declined = replies(run(text))
    assert join == {"type": "join", "name": "Manue030", "room": "default"}
    assert (discard["type"], declined["type"], declined["actor"]) == ("dahai", "none", 0)


def test_the_eight_estimates_go_in_the_log_and_to_stderr_with_the_board():
    text = lines(START, deal(HAND), tsumo(0, "F"))
    result = run(text)
    (reply,) = replies(result)
    assert all(figure in reply["log"] for figure in FIGURES.split())
    assert reply["log"] in result.stderr
    assert "tehai: 1m 3m 4m 2p 4p 6p 8p 3s 3s 7s 9s F C C" in result.stderr
    assert run(text, "--quiet").stderr == ""


def test_the_id_of_start_game_overrides_the_option_for_that_game_only():
    def game(seat, start):
        return lines(start, deal(HAND, seat, oya=seat), tsumo(seat, "F"), {"type": "end_game"})

    result = run(game(1, START | {"id": 1}) + game(2, START), "--id", "2")
    assert [reply["actor"] for reply in replies(result)] == [1, 2]


def test_each_array_gets_one_reply_and_the_seat_may_be_a_bare_argument():
    batches = [
        [{"type": "end_kyoku"}],
        [START],
        [deal("1111m2468p337sCC", 2, oya=2, bakaze="S"), tsumo(2, "F")],
        [ankan(2, "1111m"), tsumo(2, "S"), {"type": "dora", "dora_marker": "E"}],
        [{"type": "end_kyoku"}, {"type": "end_game"}],
    ]
    answers = replies(run(lines(*batches), "2"))
    assert [reply.get("actor") for reply in answers] == [None, None, 2, 2, None]
    assert (answers[0], answers[3]["type"]) == ({"type": "none"}, "dahai")


def test_the_tsumogiri_player_discards_its_draw():
    (reply,) = replies(run(lines(START, deal(HAND), tsumo(0, "2m")), "--player", "tsumogiri"))
    assert reply == {"type": "dahai", "actor": 0, "pai": "2m", "tsumogiri": True}


@pytest.mark.parametrize(
    "save",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.rstrip().encode(),
        lambda text: f"{text}\n \n".encode(),
    ],
)
def test_a_log_reads_the_same_however_it_was_saved(save):
    text = lines(START, deal(HAND), tsumo(0, "F"))
    assert replies(run(save(text))) == replies(run(text)) != []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n" + lines(START), "line 1: blank"),
        (lines(START) + " \n" + lines(START), "line 2: blank"),
        ("{oops\n", "line 1: not JSON"),
        ('{"a":' + "[" * 100_000 + "\n", "nested too deeply"),
        ("7\n", "expected `object | array`, got `int`"),
        (lines([[]]), "expected `object`, got `array`"),
        (lines({"actor": 0}), "missing required field `type`"),
        (lines(tsumo(0, "1m")), "tsumo before start_game"),
        (lines(START, {"type": "what"}), "line 2: type: invalid value 'what'"),
        (lines(START | {"id": 4}), "id: expected `int` <= 3"),
        (lines({"type": "error", "message": "full\x9b2J"}), r"an error: 'full\x9b2J'"),
        ("x" * (1 << 20) + "x", "longer than 1,048,576 characters"),
    ],
    ids=range(12),
)
def test_bad_input_exits_1_with_one_line(text, cause):
    result = run(text)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


@pytest.mark.parametrize(
    "args",
    [
        "--what",
        "--id 4",
        "--seed x",
        "4",
        "0 1",
        "http://127.0.0.1:1/room",
        "mjsonp://:1/room",
        "mjsonp://127.0.0.1/room",
        "mjsonp://127.0.0.1:99999/room",
        "mjsonp://127.0.0.1:1",
        "mjsonp://127.0.0.1:1/a/b",
        "fit",
        "self-play --players plain,plain",
    ],
)
def test_wrong_usage_exits_2(args):
    assert run("", *args.split()).exit_code == 2


@pytest.mark.parametrize("args", ["", "-h", "--version", "fit -h", "self-play --help"])
def test_help_and_an_empty_input_exit_0(args):
    assert run("", *args.split()).exit_code == 0


def test_an_encoding_that_cannot_be_detected_may_be_named():
    text = lines(START, deal(HAND), tsumo(0, "F"))
    assert replies(run(text.encode("cp037"), "--encoding", "cp037")) == replies(run(text)) != []


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "riichienv", None)
    result = run("", "self-play", "--check")
    assert result.exit_code == 1
    assert "[peers], run: pip install" in result.stderr
    assert '"riichienv==' in result.stderr


def test_a_reply_is_sent_without_waiting_for_more_input():
    command = [sys.executable, "-c", "from mjai_bot.cli import main; main()", "--name", "Piped"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b'{"type":"hello"}\n')
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["name"] == "Piped"
    assert process.returncode == 0
