"""The Python call: what it reports, and what it survives."""

import gc
import json
import sys
import time
from xml.etree import ElementTree

import pytest

from mahjong_spi import PackError, RequestError
from mahjong_tck import CLAUSES, Target, Verdict, check, clause_tests
from mahjong_tck.clauses import calls
from tests import example_pack
from tests.tck import in_process
from tests.tck.faults import catalogue

SOUND = Target("tests.example_pack:plugin")
RIVALS = "scenario/rival claims"


def faulty(name):
    return Target("tests.tck.faults.catalogue:plugin", (name,))


def test_the_pack_never_runs_in_the_calling_process(tmp_path, monkeypatch):
    example_pack.expose(tmp_path, monkeypatch)
    monkeypatch.delitem(sys.modules, example_pack.PACKAGE, raising=False)
    assert check("bamboo", clauses="descriptor", case="pack").passed
    assert example_pack.PACKAGE not in sys.modules


def test_a_report_is_the_same_in_any_process():
    here = in_process.run(example_pack.plugin(), ["leaks", "bytes"], RIVALS, "quick")
    there = check(SOUND, clauses=["leaks", "bytes"], case=RIVALS, effort="quick")
    assert json.dumps(there.to_json()) == json.dumps(here.to_json())


def test_a_clock_read_by_the_garbage_collector_is_not_blamed_on_the_pack():
    read = []
    gc.callbacks.append(lambda *_: read.append(time.time()))
    try:
        report = in_process.run(example_pack.plugin(), [calls.NO_CLOCK], effort="quick")
    finally:
        gc.callbacks.pop()
    assert read
    assert report.passed


def test_a_clause_that_never_ran_is_not_a_pass():
    report = in_process.run(example_pack.plugin(), ["actions.answer-order"], "standard/2/timeouts")
    assert report.outcome("actions.answer-order").verdict is Verdict.NOT_EXERCISED
    assert not report.passed
    assert ElementTree.fromstring(report.to_junit()).find(".//testcase/error") is not None


def test_a_pack_that_cannot_load_is_excused_from_nothing():
    report = in_process.run(catalogue.plugin("ExitsWhileLoading"))
    assert len(report.clauses) == len(CLAUSES)
    assert Verdict.NOT_APPLICABLE not in {outcome.verdict for outcome in report.clauses}


def test_what_stops_play_is_reported_even_if_not_asked_about():
    report = in_process.run(catalogue.plugin("Raises"), ["views.unique-ids"], "short/4/timeouts")
    assert report.outcome("calls.no-exception").verdict is Verdict.FAIL
    assert not report.passed


def test_all_broken_clauses_are_reported_and_each_fails_alike_when_run_alone():
    plugin = catalogue.plugin("ShowsThePlayerTheNextTile")
    failed = [o for o in in_process.run(plugin, case=RIVALS).clauses if o.failures]
    assert {"leaks.private-view", "leaks.private-faces"} <= {o.clause.id for o in failed}
    for outcome in failed:
        alone = in_process.run(plugin, [outcome.clause.id], RIVALS)
        assert alone.outcome(outcome.clause.id).failures == outcome.failures


def test_a_side_effect_of_another_clauses_call_names_that_clause_in_its_command():
    clauses = ["purity.no-output", "actions.end-match"]
    report = in_process.run(catalogue.plugin("Prints"), clauses, "standard/2/minimum")
    (failure,) = report.outcome("purity.no-output").failures
    assert "--clause purity.no-output --clause actions.end-match" in failure.command


def test_a_packs_text_cannot_drive_the_terminal_or_break_the_xml():
    plugin = catalogue.plugin("FailsToLoadWithControlCharacters")
    report = in_process.run(plugin, ["descriptor.loads"])
    assert r"\x1b[2J<&>\x00" in report.to_text()
    assert r"\x1b[2J<&>\x00" in ElementTree.fromstring(report.to_junit()).findtext(".//failure")


def test_after_a_crash_the_next_cases_still_run_and_the_step_is_named():
    report = check(faulty("CrashesOnAnEmptySeedForTwo"), clauses="setup.bad-seed", effort="quick")
    (failure,) = report.outcome("calls.no-crash").failures
    assert (failure.case, failure.seed, failure.step) == ("standard/2/setup", 0, 0)
    assert (failure.expected, failure.actual) == (
        "create returns",
        "the process ended with status 0",
    )
    assert report.outcome("setup.bad-seed").exercised == 2


def test_a_pack_may_read_its_own_data_and_import_late():
    class Lazy(example_pack.module().Bamboo):
        def scheduled(self, state):
            (example_pack.RELEASED / example_pack.PACKAGE / "options.json").read_bytes()
            sys.modules.pop("colorsys", None)
            __import__("colorsys")
            return super().scheduled(state)

    plugin = catalogue.plugin_of(Lazy)
    report = in_process.run(plugin, ["purity.no-files", "purity.no-clock"], RIVALS, "quick")
    assert report.passed, report.to_text()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"clauses": ["leaks.sed"]}, "no clause 'leaks.sed'; did you mean leaks.seed"),
        ({"effort": "hard"}, "effort must be one of quick, standard, deep"),
        ({"seed": -1}, "seed must be a whole number"),
        ({"timeout": 0}, "timeout must be above 0"),
        ({"case": "standard/5/random"}, "no case 'standard/5/random'; there are: standard/2/setup"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(RequestError, match=message):
        check(SOUND, **settings)


def test_a_broken_finder_is_an_error_and_no_verdict():
    with pytest.raises(PackError, match="finder nowhere:find gave no pack: ModuleNotFoundError"):
        check(Target("nowhere:find"))


def test_a_clauses_pytest_test_fails_with_the_finding():
    clauses = ["descriptor.twin", "descriptor.name"]
    test = clause_tests(faulty("StaticVersionLeftBehind"), clauses=clauses, case="pack")
    test("descriptor.name")
    with pytest.raises(pytest.fail.Exception, match=r"descriptor\.version: 1\.0\.0\n.*1\.0\.1"):
        test("descriptor.twin")
