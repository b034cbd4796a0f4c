"""`--lang zh`: every command, its help and its errors are in Chinese, and JSON keeps its keys."""

import json
import re
import shlex

import pytest
from click.testing import CliRunner

from mcr_rulepack.cli import main
from mcr_rulepack.cli.language import FIELD, phrases, to_chinese
from mcr_rulepack.scoring import ALL_FANS

COMMANDS = main.list_commands(None)
RUNS = {
    "score": ["'[2222m][7777s][345p]78pWW6p' --flowers 2", "'[123m]456p234567sEE' --self-draw"],
    "waits": ["'[123m][456m]123p78p55s' --seen 999p6666p", "'[123m]456p23467sEE'"],
    "fans": ["48", "--points 88"],
    "shanten": ["123m456p78sEECFP", "123m456p789sEECFP --rules riichi", "1112345678999m"],
    "routes": ["123m456p78sEECFP --limit 2", "123456789m234p55s"],
    "advise": [
        "123m456s5p789s22mEN --left '[123p][777p] 9m1s' --trials 20",
        "'[123m]34p3468sCCNN' --on 2p --trials 20",
        "123m456s5p789s22mEN --bot efficient",
        "--log {log} --player 0 --trials 1",
    ],
    "check": ["{log}"],
    "bot": ["--debug"],
    "arena": ["efficient simple -n 4 -j 1"],
    "dataset": ["{log} --out {folder}/data.npz -j 1"],
    "fit": ["--out {folder}/tables.json --bots efficient --hands 60 -j 1"],
}
EXTRAS = {"dataset": "numpy", "fit": "sklearn"}
FIRST_DRAW = json.dumps(
    {
        "requests": ["0 0 0", "1 0 0 0 0 W1 W2 W3 B4 B5 T7 T8 T9 F1 F1 J1 J2 J3", "2 F4"],
        "responses": ["PASS", "PASS"],
    }
)
# Commands, options, links, files, quoted input, JSON's keys and ids are the same in any language.
NO_LANGUAGE = re.compile(
    r"`.*?`|'.*?'|\S*/\S+|-+[a-z][\w-]*|\w+_\w+|\(seed .*?\)|mcr( \w+)?|\"\w+\":"
    r"|green-book|botzone|estimator|efficient|simple|random|initdata"
)


def run(*arguments, input=None):
    return CliRunner().invoke(main, arguments, input=input, catch_exceptions=False)


def english_in(text):
    return re.findall("[a-z]{3,}", NO_LANGUAGE.sub("", text))


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    path = tmp_path_factory.mktemp("logs") / "hands.jsonl"
    run("arena", "efficient", "-n", "4", "-j", "1", "--log", str(path))
    return path


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name == "fit")) for name in COMMANDS]
)
def test_every_command_speaks_chinese(name, log, tmp_path):
    pytest.importorskip(EXTRAS.get(name, "click"))
    for line in RUNS[name]:
        words = shlex.split(line.format(log=log, folder=tmp_path))
        result = run(name, *words, "--lang", "zh", input=FIRST_DRAW)
        assert result.exit_code == 0, result.output
        text = json.loads(result.output)["debug"] if name == "bot" else result.output
        for fan in ALL_FANS if name == "fans" else ():
            text = text.replace(fan.english, "", 1) if fan.english + ")" in text else text
            text = re.sub(f"  {fan.english}$", "", text, flags=re.MULTILINE)
        assert re.search("[一-龥]", text)
        assert not english_in(text), text


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_every_help_page_is_in_chinese(name):
    page = run(*name.split(), "--help", "--lang", "zh").output
    prose = re.sub(r"示例：\n(    .*\n)+", "", page)
    assert page.startswith("用法：mcr")
    assert not re.findall("[a-z]+ [a-z]+ [a-z]+", prose), "add it to cli/chinese/help.toml"
    assert all(re.search("[一-龥]", each) for each in re.split(r"\n\n|\n  (?=-)", prose) if each)


@pytest.mark.parametrize(
    ("line", "status", "expected"),
    [
        ("score 123x", 1, "'123x' 的第 4 个字符：'x' 不是花色"),
        ("score '[124m]11p'", 1, "[124m] 不是顺子、刻子或杠"),
        ("score 1112345678999m", 1, "这手牌有 13 张（杠按三张计）；13 张请用 `mcr waits`"),
        ("score 123m456p789s11CC", 1, "可能是万，也可能是红中"),
        ("waits 1112345678999m --seen 11m", 1, "手里和已见的一万共 5 张"),
        ("advise 123m456s5p789s22mEN --left '[12p]'", 1, "--left：'[12p]' 的第 1 个字符"),
        ("fans 清一芭", 1, "是不是要找 清一色"),
        ("check /no/such/file", 1, "文件或文件夹不存在"),
        ("score --flowers 9 11m", 2, "9 不在 0<=x<=8 的范围内"),
        ("score", 2, "缺少参数 'HAND'"),
        ("scores", 2, "没有 'scores' 这个命令"),
    ],
)
def test_errors_are_in_chinese_and_keep_their_exit_status(line, status, expected):
    result = run("--lang", "zh", *shlex.split(line))
    assert (result.exit_code, result.stdout) == (status, "")
    assert expected in result.stderr
    assert not english_in(result.stderr)


def test_json_changes_only_in_its_sentences():
    words = ["advise", "123m456s5p789s22mEN", "--trials", "20", "--json"]
    english, chinese = (json.loads(run(*words, "--lang", lang).stdout) for lang in ("en", "zh"))
    assert chinese["reasons"][0].startswith("首选打")
    assert not english_in(" ".join(chinese["reasons"]))
    assert chinese | {"reasons": english["reasons"]} == english
    error = json.loads(run("score", "--batch", "-", "--lang=zh", input="123m").stdout)["error"]
    assert (error["code"], error["message"][:6]) == ("tile_count", "第 1 行：")


def test_the_language_ends_with_the_command():
    run("fans", "1", "--lang", "zh")
    assert "Pungs of all four winds." in run("fans", "1").stdout


def test_every_fan_has_its_condition_in_chinese():
    assert not [fan for fan in ALL_FANS if english_in(to_chinese(f"{fan.description}."))]


def test_an_entry_uses_only_its_own_fields_and_has_words_between_them():
    for english, chinese in phrases().items():
        fields = [name for name, _ in FIELD.findall(english)]
        assert {name for name, _ in FIELD.findall(chinese)} <= set(fields), english
        assert len(set(fields)) == len(fields)
        assert "}{" not in english


def test_what_no_entry_fits_stays_as_it_is():
    for text in ("My network likes a flower on this turn", "a: " * 2000):
        assert to_chinese(text) == text
