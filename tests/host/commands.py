"""Running `rulepack` in this process."""

import json

from click.testing import CliRunner

from mahjong_host.cli import main


def run(line, *more, status=0):
    result = CliRunner().invoke(main, [*line.split(), *more], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def as_json(line):
    return json.loads(run(f"{line} --json").stdout)


def complaint(line):
    (message,) = run(line, status=1).stderr.splitlines()
    return message
