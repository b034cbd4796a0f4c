"""The examples in each command's help work as they stand."""

import shlex

import pytest
from click.testing import CliRunner

from mcr_rulepack.cli import main

NEEDING_FILES = ("--batch", "--log")


def examples(name):
    text = CliRunner().invoke(main, [name, "--help"]).stdout
    lines = [line.strip().split("  ")[0] for line in text.partition("Examples:")[2].splitlines()]
    return [shlex.split(line)[1:] for line in lines if line.startswith("mcr ")]


@pytest.mark.parametrize("name", main.list_commands(None))
def test_every_command_has_examples(name):
    assert examples(name)


@pytest.mark.parametrize("name", ["score", "waits", "shanten", "routes", "advise", "fans"])
def test_the_calculators_examples_run(name):
    for words in examples(name):
        if not set(words) & set(NEEDING_FILES):
            result = CliRunner().invoke(main, words)
            assert result.exit_code == 0, (words, result.output)
