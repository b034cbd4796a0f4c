"""`rulepack list` on a host with no root pinned."""

import json
import sys

import pytest

from mahjong_host import packs
from tests.release import wheels
from tests.release.sites import own_imports, rulepack


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEPACK_HOME", str(tmp_path / "home"))
    with own_imports():
        yield


@pytest.fixture
def install(tmp_path, monkeypatch):
    return lambda files: monkeypatch.syspath_prepend(wheels.unpack(files, tmp_path / "site"))


def listing():
    lines = rulepack("list", "--json").stdout.splitlines()
    return {pack["id"]: pack for pack in map(json.loads, lines)}


def test_a_pack_is_listed_with_its_facts_and_never_run(install):
    install(wheels.contents())
    facts = {"version": "1.0.0", "contract": ">=1.0,<2", "trust": "unsigned", "problem": None}
    assert facts.items() <= listing()["bamboo"].items()
    assert listing()["mcr"]["profiles"] == ["green-book", "botzone"]
    [row] = [line for line in rulepack("list").stdout.splitlines() if line.startswith("mcr ")]
    assert "green-book, botzone" in row
    assert "unsigned" in row
    assert "bamboo_pack" not in sys.modules


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        (wheels.DESCRIPTOR, "{", "", "not JSON"),
        (wheels.DESCRIPTOR, ">=1.0,<2", ">=7", "needs contract >=7"),
        (wheels.info("entry_points.txt"), "= bamboo_pack", "= gone", "is not installed"),
    ],
)
def test_a_broken_pack_says_why_and_hides_no_other(install, name, old, new, cause):
    install(wheels.edited(name, old, new))
    assert cause in listing()["bamboo"]["problem"]
    assert listing()["mcr"]["problem"] is None
    result = rulepack("list")
    assert result.exit_code == 0
    assert cause in result.stdout.partition("cannot load: ")[2]


def test_a_packs_name_cannot_drive_the_terminal(install):
    files = wheels.contents()
    descriptor = json.loads(files[wheels.DESCRIPTOR]) | {"name": "\x1b[2J[bold]"}
    install(files | {wheels.DESCRIPTOR: json.dumps(descriptor).encode()})
    assert "\\x1b[2J[bold]" in rulepack("list").stdout


def test_no_packs_is_said_in_words(monkeypatch):
    monkeypatch.setattr(packs, "discover", tuple)
    result = rulepack("list")
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", "No packs are installed.\n")
