"""Bamboo, a one-suit game: a bot and a scenario beside the rules in ``rules.py``."""

from collections.abc import Iterator
from typing import Any

import mahjong_spi as spi
from bamboo_pack.rules import BambooHand
from mahjong_spi.helpers import SimplePack


class Bamboo(SimplePack):
    descriptor = spi.packaged_descriptor(__name__)
    rules = BambooHand

    def choose(
        self,
        bot: str,
        public: spi.PublicView,
        private: spi.PrivateView,
        actions: tuple[spi.Action, ...],
        seed: int,
    ) -> spi.Choice:
        if bot != "tidy":
            return super().choose(bot, public, private, actions, seed)
        if actions[0].key.startswith("win"):
            return spi.Choice(actions[0], ("The hand is complete.",))
        if actions[-1].key == "pass":
            return spi.Choice(actions[-1], ("A concealed hand keeps more ways to win.",))
        ranks = {tile: int(face[0]) for tile, face in private.faces.items()}

        def neighbours(action: spi.Action) -> int:
            return sum(abs(rank - ranks[action.tiles[0]]) <= 1 for rank in ranks.values()) - 1

        ranked = sorted(actions, key=neighbours)
        estimates = tuple(
            spi.Estimate(
                a.label, {"neighbours": neighbours(a)}, a.key, (private.faces[a.tiles[0]],)
            )
            for a in ranked
        )
        return spi.Choice(ranked[0], ("It has the fewest neighbours.",), estimates)

    def scenarios(self) -> Iterator[spi.Scenario[Any]]:
        # Ann draws a nine, on which both Bo and Cy can win and Cy can also pung.
        hands = "1223346", "1134578", "4567799", "9"
        yield self.stacked(
            "rival claims",
            spi.MatchSetup(("Ann", "Bo", "Cy"), spi.seed_from(0)),
            [f"{rank}s" for rank in "".join(hands)],
            [(0, "discard 21"), (2, "pung 19 20 21"), (1, "win 21")],
        )


@spi.hookimpl
def mahjong_rulepack() -> Bamboo:
    return Bamboo()
