"""The plugin that the ``mcr`` entry point names."""

from mahjong_spi import hookimpl
from mcr_rulepack.pack.rule_pack import McrPack

__all__ = ["McrPack"]


@hookimpl
def mahjong_rulepack() -> McrPack:
    return McrPack()
