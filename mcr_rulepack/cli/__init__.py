"""The `mcr` command."""

from mahjong_textio.files import TextFileError
from mcr_rulepack.cli.group import BilingualGroup
from mcr_rulepack.errors import McrError

main = BilingualGroup(
    "mcr",
    """Score and study hands under Mahjong Competition Rules.

    \b
    Examples:
      mcr score 123456789m234p55s
      mcr routes 147m258p369sESWN
      mcr check match.json
    """,
    {
        name: f"mcr_rulepack.cli.{name}:{name}"
        for name in (
            *("score", "waits", "fans", "shanten", "routes", "advise"),
            *("check", "bot", "arena", "fit", "dataset"),
        )
    },
    refusals=(McrError, TextFileError),
)
