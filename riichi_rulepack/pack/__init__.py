"""The plugin that the ``riichi`` entry point names."""

from mahjong_spi import hookimpl
from riichi_rulepack.pack.rule_pack import RiichiPack

__all__ = ["RiichiPack"]


@hookimpl
def mahjong_rulepack() -> RiichiPack:
    return RiichiPack()
