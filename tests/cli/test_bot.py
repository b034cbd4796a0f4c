"""`mcr bot`, in each of Botzone's modes."""

import io
import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from mcr_rulepack.bots import BOTS
from mcr_rulepack.bots.tables import packaged_tables
from mcr_rulepack.botzone import serve
from mcr_rulepack.cli import main
from mcr_rulepack.fitting import save_tables

REQUESTS = ["0 0 1", "1 0 0 0 0 W1 W2 W3 W5 W6 T2 T3 T4 B7 B8 B9 J1 J1", "2 F4"]
JSON = json.dumps({"requests": REQUESTS, "responses": ["PASS", "PASS"], "data": None})
TEXT = "3\n" + "\nPASS\n".join(REQUESTS) + "\n"
MARK = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"


def run(text, *options):
    arguments = ["bot", "--bot", "efficient", *options]
    return CliRunner().invoke(main, arguments, input=text, catch_exceptions=False)


@pytest.mark.parametrize(
    "text",
    [
        JSON,
        json.dumps(json.loads(JSON), indent=2),
        json.dumps({"requests": REQUESTS}),
        JSON.encode("utf-16"),
    ],
)
def test_json_is_answered_in_json(text):
    assert run(text).stdout == '{"response": "PLAY F4"}\n'


@pytest.mark.parametrize("text", [TEXT, TEXT + "data\nglobal\n", TEXT.replace("\n", " \r\n\r\n")])
def test_text_is_answered_in_text(text):
    assert run(text).stdout == "PLAY F4\n"


def test_the_default_bot_is_the_first():
    named = CliRunner().invoke(main, ["bot", "--debug", "--bot", next(iter(BOTS))], input=TEXT)
    assert CliRunner().invoke(main, ["bot", "--debug"], input=TEXT).stdout == named.stdout != ""


@pytest.mark.parametrize("text", [TEXT, JSON, json.dumps(json.loads(JSON), indent=1)])
def test_nothing_past_the_request_is_waited_for(text):
    def lines():
        yield from text.splitlines()
        raise AssertionError("read too far")

    serve(BOTS["efficient"], lines=lines(), output=(output := io.StringIO()))
    assert "PLAY F4" in output.getvalue()


@pytest.mark.parametrize("stored", ["", "\n\n", "old data\n{global}\n"])
def test_keep_running_in_text_takes_bare_requests(stored):
    result = run(f"1\n{REQUESTS[0]}\n{stored}{REQUESTS[1]}\n\n{REQUESTS[2]}\n", "--keep-running")
    assert result.stdout.splitlines() == ["PASS", MARK, "PASS", MARK, "PLAY F4", MARK]
    assert result.exit_code == 0


@pytest.mark.parametrize(
    "later", [REQUESTS[2], json.dumps(REQUESTS[2]), json.dumps({"requests": REQUESTS[2:]}), JSON]
)
def test_keep_running_in_json_takes_a_later_request_in_any_form(later):
    first = json.dumps({"requests": REQUESTS[:2], "responses": ["PASS"]})
    lines = run(f"{first}\n{later}\n", "--keep-running").stdout.splitlines()
    assert lines == ['{"response": "PASS"}', MARK, '{"response": "PLAY F4"}', MARK]


def test_reasons_go_in_the_debug_text():
    assert "shanten is 0" in json.loads(run(JSON, "--debug").stdout)["debug"]
    assert "shanten is 0" in run(TEXT, "--debug").stdout.splitlines()[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("{oops", "not JSON"),
        ('{"a":' * 100_000, "nested too deeply"),
        ('{"requests": []}', "requests: expected `array` of length >= 1"),
        ('{"requests": [1]}', "requests[0]: expected `str`"),
        (json.dumps({"requests": ["0 0 0"] * 501}), "length <= 500"),
        ("0\n", "turn number"),
        ("9" * 5000, "turn number"),
        ("2\n0 0 0\n", "ends after 1"),
        ("1\n\x1b[2J\n", "not a request"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_input_gets_one_line_and_no_reply(text, cause):
    result = run(text)
    assert (result.exit_code, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert cause in line
    assert line.isprintable()


def test_the_estimator_plays_with_the_tables_in_a_file(tmp_path):
    file = tmp_path / "mine.json"
    save_tables(replace(packaged_tables(), values=(500.0,)), file)
    usual, mine = (
        run(JSON, "--bot", "estimator", "--debug", *more) for more in ([], ["--tables", str(file)])
    )
    assert json.loads(usual.stdout)["debug"] != json.loads(mine.stdout)["debug"]
    assert run(JSON, "--tables", str(file)).exit_code == 2
