import subprocess
import sys

import pytest
from click.testing import CliRunner

from mahjong_host.cli import main as rulepack
from mcr_rulepack.cli import main as mcr

COMMANDS = [(group, name) for group in (mcr, rulepack) for name in group.list_commands(None)]


@pytest.mark.parametrize(("group", "name"), COMMANDS, ids=[name for _, name in COMMANDS])
def test_every_command_has_help_with_an_example_and_a_version(group, name):
    assert (
        f"{group.name} {name}"
        in CliRunner().invoke(group, [name, "--help"]).output.split("\n", 1)[1]
    )
    assert CliRunner().invoke(group, [name, "--version"]).output.startswith("mcr-rulepack 1.")


def test_an_unknown_command_is_wrong_usage():
    assert CliRunner().invoke(mcr, ["scroe"]).exit_code == 2


def test_scoring_loads_no_heavy_library():
    code = (
        "import sys; from mcr_rulepack import Hand, score; score(Hand.parse('123456789m234p55s'));"
        "print({'click', 'rich', 'msgpack', 'pluggy', 'cryptography'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("name", ["score", "waits", "shanten", "routes"])
def test_a_batch_is_read_in_the_named_encoding(name):
    hand = "123456789萬234筒5條" + "5條" * (name == "score")
    command = [name, "--batch", "-", "--encoding", "big5"]
    named = CliRunner().invoke(mcr, command, input=hand.encode("big5"))
    assert (named.exit_code, named.stdout) == (0, CliRunner().invoke(mcr, command[:3], hand).stdout)


@pytest.mark.parametrize("name", ["advise", "arena", "bot", "check", "fit"])
@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_an_unknown_encoding_is_wrong_usage(name, encoding):
    result = CliRunner().invoke(mcr, [name, "--encoding", encoding])
    assert (result.exit_code, "is not an encoding" in result.stderr) == (2, True)
