"""`rulepack tck`, as an operator runs it."""

import json
import re
from importlib.metadata import version
from xml.etree import ElementTree

import pytest

from mahjong_tck import CLAUSES
from tests.tck.commands import rulepack


def test_json_and_junit_name_the_versions_and_each_verdict(tmp_path):
    junit = tmp_path / "reports" / "tck.xml"
    only = ("--clause", "setup.bad-seed", "--case", "botzone/4/setup")
    result = rulepack("tck", "mcr", *only, "--json", "--junit", junit)
    report = json.loads(result.stdout)
    assert result.exit_code == 0
    assert report["pack"]["id"] == "mcr"
    assert report["pack"]["version"] == report["kit"]["version"] == version("mcr-rulepack")
    assert report["clauses"] == [
        {"id": "setup.bad-seed", "verdict": "pass", "exercised": 1, "failures": []}
    ]
    assert result.stderr == "[1/1] botzone/4/setup\n"
    suite = ElementTree.parse(junit).find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("1", "0")
    assert suite.find("testcase").get("name") == "setup.bad-seed"


def test_a_missing_pack_gets_one_line():
    result = rulepack("tck", "hong-kong")
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: no pack named 'hong-kong' is installed")
    assert result.stderr.count("\n") == 1


def test_two_efforts_are_wrong_usage():
    assert rulepack("tck", "mcr", "--quick", "--deep").exit_code == 2


def test_the_list_needs_no_pack():
    assert rulepack("tck", "--list").stdout.splitlines()[::2] == [clause.id for clause in CLAUSES]


@pytest.mark.slow
def test_the_mcr_pack_passes():
    result = rulepack("tck", "mcr")
    assert result.exit_code == 0, result.stdout
    excused = re.findall(r"^not applicable (\S+)", result.stdout, re.MULTILINE)
    assert [c for c in excused if not re.match(r"picks|records|.*remembered", c)] == []
