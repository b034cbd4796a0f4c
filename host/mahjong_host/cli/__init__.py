"""The `rulepack` command."""

from mahjong_spi import RulePackError
from mahjong_textio.command import LazyGroup

main = LazyGroup(
    "rulepack",
    """Play, check, publish and install mahjong rule packs.

    \b
    Examples:
      rulepack list
      rulepack play mcr --human 0
      rulepack tck mcr
    """,
    {
        "list": "mahjong_host.cli.listing:list_packs",
        **{
            name: f"mahjong_host.cli.{name}:{name}"
            for name in (
                "play",
                "replay",
                "review",
                "check",
                "export",
                "journal",
                "serve",
                "web",
                "tck",
                "keygen",
                "release",
                "install",
                "uninstall",
            )
        },
    },
    refusals=(RulePackError,),
)
