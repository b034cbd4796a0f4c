"""The guide's pack does what the guide says, and the contract's page lists today's values."""

import inspect
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import mahjong_spi
from mahjong_tck import CLAUSES
from tests import example_pack
from tests.tck.commands import rulepack

GUIDE = (Path(__file__).parents[2] / "docs" / "writing-a-pack.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"^`([\w/.]+)`\n\n```\w+\n(.*?)^```$", GUIDE, re.MULTILINE | re.DOTALL))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guide")
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    example_pack.pip_install(folder, folder / "site")
    return folder


@pytest.fixture
def site(project, monkeypatch):
    example_pack.add_to_path(project / "site", monkeypatch)
    return project / "site"


@pytest.mark.usefixtures("site")
@pytest.mark.slow
def test_the_guides_three_lines_pass_one_test_for_each_clause(project):
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "test_conformance.py"],
        cwd=project,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout
    passed, skipped = map(int, re.search(r"(\d+) passed, (\d+) skipped", run.stdout).groups())
    # Triplets has no claims, options or second hand: it has only a zero sum and a history.
    assert skipped == sum(clause.needs is not None for clause in CLAUSES) - 2
    assert passed + skipped == len(CLAUSES)


@pytest.mark.usefixtures("site")
def test_the_guides_pack_can_be_played():
    (command,) = re.findall(r"^\$ rulepack (play .*)", GUIDE, re.MULTILINE)
    played = rulepack(*shlex.split(command))
    assert played.exit_code == 0, played.output
    assert " wins" in played.stdout


def test_the_guides_mistake_gives_the_finding_that_it_shows(site):
    source = site / "triplets" / "__init__.py"
    sound = source.read_text()
    source.write_text(sound.replace(*re.search(r"change `(.*?)` to `(.*?)`", GUIDE).groups()))
    try:
        result = rulepack(*shlex.split(re.search(r"reproduce: rulepack (.*)", GUIDE)[1]))
    finally:
        source.write_text(sound)
    assert result.exit_code == 1
    assert re.search(r"```text\n(leaks.*?)```", GUIDE, re.DOTALL)[1] in result.stdout


def test_the_contract_lists_the_fields_of_its_values():
    page = (Path(__file__).parents[2] / "docs" / "contract.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (`.*?) \|", page.partition("## Values")[2], re.MULTILINE)
    values = {name: fields for name, fields in rows if name in mahjong_spi.__all__}
    assert len(values) >= 24
    for name, fields in values.items():
        parameters = inspect.signature(getattr(mahjong_spi, name)).parameters.values()
        assert fields == ", ".join(
            f"`{p.name}{'?' * (p.default is not p.empty)}`" for p in parameters
        )
