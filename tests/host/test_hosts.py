"""The example hosts, run as their readers would."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"

pytestmark = pytest.mark.usefixtures("bamboo_installed")
each_pack = pytest.mark.parametrize("pack", ["bamboo", pytest.param("mcr", marks=pytest.mark.slow)])


def output(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=300).stdout.decode()


@each_pack
def test_the_python_host_plays_a_match_and_finds_it_again(pack, tmp_path):
    command = sys.executable, EXAMPLES / "host.py", pack, tmp_path / "club.db"
    commitment, *events, scores, seed = output(*command).splitlines()
    assert any("match is over" in event for event in events)
    assert sum(map(int, scores.split()[1:])) == 0
    assert output(*command).splitlines() == [commitment, scores, seed]


@each_pack
@pytest.mark.skipif(shutil.which("node") is None, reason="Node is not installed")
def test_the_node_host_plays_a_match_and_checks_the_commitment(pack, monkeypatch):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    text = output("node", EXAMPLES / "host.mjs", pack)
    assert "match is over" in text
    assert text.endswith("(as committed)\n")
