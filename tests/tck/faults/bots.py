"""Bots that see more than their arguments, or misreport their estimates."""

from dataclasses import replace

from mahjong_spi import Choice, Figure
from tests.tck.faults.base import Bamboo, describing, fault, rules, variants


def safest(state, actions):
    """A discard that nobody can claim, if the state is known."""
    discards = [action for action in actions if state and action.key.startswith("discard")]
    safe = [a for a in discards if rules.discard(state, a.tiles[0])[0].phase != "claim"]
    return Choice(safe[0]) if safe else None


@fault("bots.blind", "standard/3/bot/tidy", effort="standard")
class BotReadsACacheThatPublicViewFilled(Bamboo):
    def __init__(self):
        self.states = {}

    def public_view(self, state):
        view = super().public_view(state)
        self.states.setdefault(view.zones, state)
        return view

    def choose(self, bot, public, private, actions, seed):
        honest = super().choose(bot, public, private, actions, seed)
        return safest(self.states.get(public.zones), actions) or honest


class Faces(dict):
    state = None


@fault("bots.blind", "standard/3/wins", effort="standard")
class BotIsSmuggledTheStateInTheLastHand(Bamboo):
    def private_view(self, state, player):
        faces = Faces(super().private_view(state, player).faces)
        faces.state = state
        return super().private_view(state, player)._replace(faces=faces)

    def choose(self, bot, public, private, actions, seed):
        honest = super().choose(bot, public, private, actions, seed)
        if public.hand < 3 or private.player != 1:
            return honest
        return safest(getattr(private.faces, "state", None), actions) or honest


class Estimating(Bamboo):
    descriptor = describing(
        figures=(
            Figure("neighbours", "Neighbours", better="lower", decides=True),
            Figure("risk", "Risk", unit="chance"),
        )
    )

    def choose(self, *arguments):
        choice = super().choose(*arguments)
        return replace(choice, estimates=tuple(self.flaw(choice.estimates)))


variants(
    "bots.estimates",
    Estimating,
    "standard/3/random",
    EstimatesComeWorstFirst=reversed,
    EstimatesHaveLabelsForKeys=lambda given: (replace(e, key=e.label) for e in given),
    EstimatesNeedUnknownFaces=lambda given: (replace(e, needs=("1m",)) for e in given),
    EstimatesHaveAnUndeclaredFigure=lambda given: (replace(e, figures={"x": 1}) for e in given),
    EstimatesGiveChancesInPercent=lambda given: (replace(e, figures={"risk": 40}) for e in given),
)
