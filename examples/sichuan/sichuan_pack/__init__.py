"""Sichuan "Bloody" mahjong as a rule pack."""

from collections.abc import Iterator
from typing import Any

import mahjong_spi as spi
from mahjong_spi.helpers import SimplePack
from sichuan_pack.bot import build
from sichuan_pack.rules import SichuanHand


class Sichuan(SimplePack):
    descriptor = spi.packaged_descriptor(__name__)
    rules = SichuanHand

    def choose(
        self,
        bot: str,
        public: spi.PublicView,
        private: spi.PrivateView,
        actions: tuple[spi.Action, ...],
        seed: int,
    ) -> spi.Choice:
        if bot == "builder":
            return build(private, actions)
        return super().choose(bot, public, private, actions, seed)

    def scenarios(self) -> Iterator[spi.Scenario[Any]]:
        # Each passes on the first group. Ann then draws 5s, on which both Bo and Cy win.
        hands = (
            "123m 1111s 123456p",
            "777m 123456m 46s 99s",
            "234s 888999m 34s 22s",
            "789p 789s 1123456p",
        )
        wall = [rank + group[-1] for group in " ".join(hands).split() for rank in group[:-1]]
        yield self.stacked(
            "two win on one discard",
            spi.MatchSetup(("Ann", "Bo", "Cy", "Di"), spi.seed_from(0)),
            [*wall, "5s"],
            [
                *((0, "exchange m"), (1, "exchange m"), (2, "exchange s"), (3, "exchange p")),
                *((0, "void m"), (1, "void p"), (2, "void p"), (3, "void m")),
                *((0, "discard 52"), (1, "win 52"), (2, "win 52")),
            ],
        )


@spi.hookimpl
def mahjong_rulepack() -> Sichuan:
    return Sichuan()
