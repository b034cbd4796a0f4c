"""Running `rulepack` as a user would, apart from their data folder."""

from tempfile import TemporaryDirectory

from click.testing import CliRunner

from mahjong_host.cli import main


def rulepack(*arguments):
    with TemporaryDirectory() as home:
        runner = CliRunner(env={"RULEPACK_HOME": home}, catch_exceptions=False)
        return runner.invoke(main, list(map(str, arguments)))
