"""`mcr score`, for people, as JSON and in batches."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from mcr_rulepack.cli import main

STRAIGHT = "123456789m234p55s"
KONGS = "[2222m][7777s][345p]78pWW6p"


def run(*arguments, input=None, charset="utf-8"):
    runner = CliRunner(charset=charset)
    return runner.invoke(main, ["score", *arguments], input=input, catch_exceptions=False)


def lines(result):
    return [" ".join(line.split()) for line in result.stdout.splitlines()]


def answer(*arguments):
    return json.loads(run("--json", *arguments).stdout)


def test_json_has_the_five_keys_with_flowers_in_the_total_only():
    assert answer(STRAIGHT, "--flowers", "2") == {
        "winning_shape": True,
        "legal_win": True,
        "total": 23,
        "qualifying": 21,
        "fans": {
            "pure_straight": 1,
            "concealed_hand": 1,
            "all_chows": 1,
            "single_wait": 1,
            "flower_tiles": 2,
        },
    }


@pytest.mark.parametrize(
    ("arguments", "fan"),
    [
        ("--self-draw", "self_drawn"),
        ("--seat south", "seat_wind"),
        ("--prevalent 南", "prevalent_wind"),
        ("--last-of-kind", "last_tile"),
        ("--last-of-wall", "last_tile_claim"),
        ("--kong", "robbing_the_kong"),
    ],
)
def test_each_context_option_reaches_the_scorer(arguments, fan):
    hand = "[SSS]123m456p11s78s9s"
    assert fan not in answer(hand)["fans"]
    assert fan in answer(hand, *arguments.split())["fans"]


def test_options_override_only_what_they_name():
    assert answer("[SSS]123m456p11s789s|SW1000|3", "--seat", "S", "--flowers", "0") == answer(
        "[SSS]123m456p11s789s|SS1000"
    )


def test_a_hand_may_be_several_arguments():
    assert answer("123456789万", "234饼", "五条", "五条") == answer(STRAIGHT)


def test_explain_gives_the_hand_and_the_sets_in_botzone_codes():
    explained = answer(STRAIGHT, "--explain", "--discarder", "W")
    assert (explained["hand"]["win"], explained["scores"]) == ("T5", [45, -8, -29, -8])
    wait = {"fan": "single_wait", "count": 1, "points": 1, "sets": [["T5", "T5"]]}
    assert wait in explained["awards"]


def test_people_see_the_hand_each_fan_with_its_sets_and_who_pays():
    assert lines(run("W9 W8 W7 W6 W5 W4 W3 W2 W1 B2 B3 B4 T5 T5")) == [
        STRAIGHT,
        "5 Bamboo from a discard, East seat, East round, green-book rules",
        "",
        "Read as 123m 456m 789m 234p 55s",
        "16 Pure Straight 123m 456m 789m",
        "2 Concealed Hand",
        "2 All Chows the whole hand",
        "1 Single Wait 55s",
        "21 Total",
        "",
        "The discarder pays 29 and the other two 8 each; the winner gains 45.",
    ]


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        (f"{STRAIGHT} --self-draw", "Each opponent pays 31; the winner gains 93."),
        (f"{STRAIGHT} --discarder N", "Payments: East +45, South -8, West -8, North -29."),
        (f"{STRAIGHT} --lang zh", "16 清龙 一二三万 四五六万 七八九万"),
        (f"{KONGS} --rules botzone --flowers 3", "1 point short of 8, flowers aside."),
        (f"{KONGS} --rules botzone --lang zh", "还差 1 番"),
        (KONGS, "--rules botzone scores 7, not a legal win: Two Concealed Kongs (6) in place of"),
        ("1112345678999p5p", "botzone scores 91: with Pung of Terminals or Honors (1)."),
        ("1112345678999p5p --rules botzone", "green-book scores 90: without Pung of Terminals"),
        ("1112345678999m1p", "Not a winning shape."),
    ],
)
def test_people_are_told_what_matters_about_the_hand(arguments, line):
    result = run(*arguments.split())
    assert result.exit_code == 0
    assert line in "\n".join(lines(result))


def test_a_terminal_without_chinese_still_gets_the_figures():
    assert "21 ??" in lines(run(STRAIGHT, "--lang", "zh", charset="cp1252"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["123x"], "'x' is not a suit"),
        (["1112345678999m"], "`mcr waits` takes 13"),
        ([STRAIGHT, "--self-draw", "--kong"], "kong"),
        ([STRAIGHT, "--discarder", "E"], "cannot be the discarder"),
        (["11m\x1b[2J"], "is not a tile"),
    ],
)
def test_a_refused_hand_gets_one_line_that_names_it(arguments, cause):
    result = run(*arguments)
    [line] = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (1, "")
    assert repr(arguments[0]) in line
    assert cause in line


@pytest.mark.parametrize(
    "arguments", ["", "11m --seat X", "11m --flowers 9", "11m --rules riichi", "11m --batch -"]
)
def test_wrong_usage_exits_with_2(arguments):
    assert run(*arguments.split()).exit_code == 2


def test_a_batch_gives_one_line_for_each_hand_and_goes_on_after_bad_ones():
    batch = {
        f"{STRAIGHT}  # a comment": 21,
        json.dumps({"hand": "123456789m234p5s", "win": "T5", "note": "#1"}): 21,
        '"[2222m,1][7777s,1][345p]78pWW6p"': 5,
        "1112345678999m1p": 0,
        "123x": "bad_notation",
        "11111m": "five_copies",
        '{"hand": ': "bad_json",
        "[": "bad_json",
        '{"hand": 5}': "bad_object",
        '{"a":' * 5000: "bad_json",
        '{"a": "' + "x" * 200_000: "too_long",
        "1" * 200_000: "too_long",
        "一二三四五六七八九万 234饼 55条": 21,
    }
    result = run("--batch", "-", input=("# hands\r\n" + "\r\n\r\n".join(batch)).encode("gbk"))
    replies = [json.loads(line) for line in result.stdout.splitlines()]
    assert [r["error"]["code"] if "error" in r else r["total"] for r in replies] == [
        *batch.values()
    ]
    assert replies[4]["error"]["message"].startswith("line 10: '123x'")
    assert (result.exit_code, result.stderr) == (1, "8 of 13 lines were refused\n")


def test_options_apply_to_every_hand_of_a_batch(tmp_path):
    (tmp_path / "hands").write_text(f"{KONGS}\n1112345678999m1p\n", "utf-16")
    result = run("--batch", str(tmp_path / "hands"), "--rules", "botzone", "--flowers", "3")
    assert [json.loads(line)["total"] for line in result.stdout.splitlines()] == [10, 0]
    assert result.exit_code == 0


def test_a_missing_batch_file_is_named(tmp_path):
    result = run("--batch", str(tmp_path / "nowhere"))
    assert result.exit_code == 1
    assert "nowhere: No such file" in result.stderr


def test_a_batch_answers_each_line_before_the_next_is_sent():
    code = "from mcr_rulepack.cli import main; main(['score', '--batch', '-'])"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        ThreadPoolExecutor() as pool,
        subprocess.Popen([sys.executable, "-c", code], **pipes) as mcr,
    ):
        try:
            for hand, total in ((STRAIGHT, 21), (KONGS, 9)):
                print(hand, file=mcr.stdin, flush=True)
                assert json.loads(pool.submit(mcr.stdout.readline).result(120))["total"] == total
        finally:
            mcr.stdin.close()
    assert mcr.returncode == 0
