"""Outside programs: the protocol as they get it, and their fouls."""

import json
import socket
import sys
import tracemalloc

import pytest

from mcr_rulepack.arena import Program, compare
from mcr_rulepack.arena.programs import Conversation
from mcr_rulepack.botzone import check_log, log_from_json
from mcr_rulepack.errors import McrError

MCR_BOT = [sys.executable, "-c", "from mcr_rulepack.cli import main; main()", "bot"]
KEEP = "print('>>>BOTZONE_REQUEST_KEEP_RUNNING<<<', flush=True)"


def script(code, **options):
    return Program([sys.executable, "-IS", "-c", code], **options)


def said(program, *requests):
    conversation = Conversation(program)
    try:
        return [conversation.ask(request).response for request in requests]
    finally:
        conversation.close()


@pytest.mark.slow
@pytest.mark.parametrize("text", [False, True])
def test_mcr_bot_as_a_program_plays_as_the_bot_itself(text):
    program = Program([*MCR_BOT, "--bot", "efficient", "--keep-running"], text=text, time_limit=60)
    outside, inside = [], []
    results = compare([("it", program), "random"], 1, log=outside.append)
    assert results == compare([("it", "efficient"), "random"], 1, log=inside.append)
    assert outside == inside
    assert results.timings[0].clock == "elapsed"


def test_a_json_program_gets_the_history_and_its_data_back():
    code = (
        "import json; t = json.loads(input()); n = len(t['requests'])\n"
        "seen = [t['requests'], len(t['responses']), t['data'], t['globaldata']]\n"
        "print(json.dumps({'response': str(seen), 'data': f'd{n}', 'globaldata': f'g{n}'}))"
    )
    assert said(script(code), "a", "b") == ["[['a'], 0, '', '']", "[['a', 'b'], 1, 'd1', 'g1']"]


def test_a_text_program_gets_the_history_and_its_data_back():
    code = "n = int(input()); print('|'.join(input() for _ in range(2 * n + 1))); print('\\nd\\ng')"
    assert said(script(code, text=True), "a", "b") == ["a||", "a|a|||b|d|g"]


def test_a_program_that_keeps_running_gets_only_the_new_request():
    code = f"import json\nwhile True: print(json.dumps({{'response': input()[:5]}})); {KEEP}"
    assert said(script(code), "a", "b") == ['{"req', '"b"']
    assert said(script(code, restart=True), "a", "b") == ['{"req', '{"req']


def test_a_restarted_program_may_read_to_the_end_of_its_input():
    program = script("import sys; print(len(sys.stdin.read().split()))", text=True, restart=True)
    assert said(program, "a", "b") == ["2", "4"]


@pytest.mark.parametrize(
    ("code", "time_limit", "verdict", "cause"),
    [
        ("raise KeyError('boom')", 60, "RE", "KeyError: 'boom'"),
        ("print('PASS')", 60, "NJ", "not a JSON object"),
        ("pass", 60, "NJ", "not a JSON object"),
        ("while True: print('x' * 9999)", 60, "OLE", "more than"),
        ("import time; time.sleep(600)", 0.02, "TLE", "in 0.04 s"),
        ('print(\'{"response": "HU"}\')', 60, "WA", "may only PASS"),
        ("print('{\"response\": 7}')", 60, "WA", "replies '7'"),
    ],
)
def test_a_foul_costs_30_and_gives_the_others_10(code, time_limit, verdict, cause):
    lines = []
    results = compare([script(code, time_limit=time_limit), "simple"], 1, log=lines.append)
    offender, others = results.standings
    assert (offender.points, offender.fouls, others.points, others.fouls) == (-30, 4, 10, 0)
    assert results.draw_rate == 0
    assert offender.first_foul.startswith(verdict)
    assert cause in offender.first_foul
    reports = [check_log(log_from_json(json.loads(line))) for line in lines]
    assert [(each.ok, *each.foul[:2]) for each in reports] == [(True, n, verdict) for n in range(4)]


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_a_programs_children_are_stopped_with_it():
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = (
            f"import os, socket, time; line = socket.create_connection({server.getsockname()})\n"
            f"if os.fork(): print('PASS'); {KEEP}\n"
            "time.sleep(600)"
        )
        assert said(script(code, text=True), "a") == ["PASS"]
        with server.accept()[0] as line:
            line.settimeout(60)
            assert line.recv(1) == b""


def test_a_command_that_cannot_start_is_an_error_and_not_a_foul(tmp_path):
    with pytest.raises(McrError, match="cannot run"):
        compare([Program([tmp_path / "missing"]), "simple"], 1)


@pytest.mark.parametrize(("command", "limit"), [("", 1), ("bot 'open", 1), ("bot", float("nan"))])
def test_a_bad_command_or_limit_is_refused(command, limit):
    with pytest.raises(McrError):
        Program(command, time_limit=limit)


@pytest.mark.skipif(sys.platform == "win32", reason="asks whether stderr is a file")
def test_a_flood_on_stderr_fills_neither_disk_nor_memory_and_its_end_is_kept():
    code = (
        "import os, sys\nfor _ in range(500): os.write(2, b'x' * 99_999 + b'\\n')\n"
        "sys.exit(f'{os.fstat(2).st_size // 10**6} MB stored')"
    )
    conversation = Conversation(script(code, time_limit=60))
    tracemalloc.start()
    try:
        assert conversation.ask("a").verdict == "RE"
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()
    assert conversation.failure == "it ended with status 1: 0 MB stored"


def test_on_windows_quotes_group_words_and_backslashes_stay(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    program = Program(r"""C:\O'Brien\python.exe "my bot.py" --at="C:\a b" #1""")
    assert program.arguments == [r"C:\O'Brien\python.exe", "my bot.py", r"--at=C:\a b", "#1"]
