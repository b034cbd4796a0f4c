"""Real Botzone and IJCAI logs replay through the engine with the judge's scores."""

from itertools import islice

import pytest

from mcr_rulepack.botzone import Judge, check_log, read_logs

SMALL = {
    "one-match.json": 1,
    "outranked-foul.json": 1,
    "downloads.jsonl.gz": 10,
    "ladder-top.jsonl.gz": 27,
    "ladder-other.jsonl.gz": 6,
    "ijcai-sample.txt": 16,
    "ijcai-sample-garbled.txt": 16,
}


def replayed(logs):
    count = 0
    for log in logs:
        report, last = check_log(log), log.steps[-1]
        assert report.problems == (), f"{log.file}:{log.line}"
        assert (report.scores, report.total) == (last.content, last.display.get("fanCnt"))
        count += 1
    return count


def test_no_file_is_left_out(data):
    assert {path.name for path in (data / "botzone").iterdir()} == {*SMALL, "judged.jsonl.gz"}


@pytest.mark.parametrize(("name", "hands"), SMALL.items())
def test_every_ladder_and_ijcai_log_replays_clean(data, name, hands):
    assert replayed(read_logs(data / "botzone" / name)) == hands


def test_the_first_judged_logs_replay_clean(data):
    assert replayed(islice(read_logs(data / "botzone" / "judged.jsonl.gz"), 30)) == 30


@pytest.mark.slow
def test_every_judged_log_replays_clean(data):
    assert replayed(read_logs(data / "botzone" / "judged.jsonl.gz")) == 400


def test_our_judge_writes_what_the_site_wrote(data):
    [log] = read_logs(data / "botzone" / "one-match.json")
    judge = Judge(check_log(log).state.wall, log.prevalent)
    for step, following in zip(log.steps, log.steps[1:], strict=False):
        judge.answer(step.replies)
        assert judge.display == following.display
