"""Turn played hands, in which every tile is known, into samples for the estimator's tables."""

from random import Random
from typing import Final

from mahjong_core.counts import kinds_in
from mahjong_core.method.fitting import Labelled
from mahjong_core.tiles import KINDS, Tile, Wind
from mcr_rulepack.bots.features import Observation
from mcr_rulepack.bots.tables import TREES, TURNS
from mcr_rulepack.context import Context
from mcr_rulepack.fitting.practice import Course
from mcr_rulepack.fitting.reader import Scene
from mcr_rulepack.fitting.records import Record
from mcr_rulepack.fitting.rollouts import Rollout
from mcr_rulepack.fitting.tells import TellSamples
from mcr_rulepack.play import Act, HandState
from mcr_rulepack.scoring import MINIMUM, qualifying_points

_SUPPLY_EVERY: Final = 7
"""Discards between looks at the unseen tiles, which change slowly. It comes round to each seat."""
_SOON: Final = 24
"""Discards, by anyone."""
_MOST_SCENES: Final = 30_000


class Samples:
    """All that fitting needs of any number of hands."""

    def __init__(self) -> None:
        self.trees = {name: Labelled() for name in TREES}
        self.discards = [0] * TURNS
        self.ready = [0] * TURNS
        """Opponents who were ready, summed over each turn's discards."""
        self.wins = [0] * TURNS
        self.values: list[int] = []
        self.self_draws = 0
        self.payments: list[tuple[int, ...]] = []
        self.tells = TellSamples()
        self.scenes: list[Scene] = []
        """A fair sample of all the hands, in random order."""
        self._scenes_offered = 0
        self._chance = Random(0)
        self.courses: list[Course] = []
        self.studies: list[list[Rollout]] = []

    def add(self, record: Record) -> None:
        outcome = record.end.outcome
        if outcome is None:
            raise ValueError("only a hand that has ended can be fitted to")
        thrown = [(e.seat, e.tile) for e in record.end.history if e.act is Act.DISCARD]
        turn = 0
        for state in record.turns:
            seen = Observation(state.view(state.turn))
            turn = min(seen.discards // 4, TURNS - 1)
            self.discards[turn] += 1
            to_come = thrown[seen.discards :]
            scene = _scene(state, seen, to_come)
            self.ready[turn] += sum(map(bool, scene.waits))
            self._add_threats(scene)
            # Each player is read once after each discard, and North once before any.
            last = thrown[seen.discards - 1][0] if seen.discards else 3
            for seat, shed, waits in zip(seen.opponents, scene.discards, scene.waits, strict=True):
                if seat == last:
                    self.tells.add(seen.shown[seat], state.holdings[seat].counts, shed, waits)
            if (seen.discards + len(self.payments)) % _SUPPLY_EVERY == 0:
                soon = [tile for seat, tile in to_come[:_SOON] if seat != state.turn]
                self._add_supply(scene, soon)
                self._add_scene(scene)
        self.payments.append(outcome.payments)
        if outcome.evaluation is not None:
            self.wins[turn] += 1
            self.values.append(outcome.evaluation.qualifying)
            self.self_draws += outcome.discarder is None

    def _add_threats(self, scene: Scene) -> None:
        for seat, waits in zip(scene.seen.opponents, scene.waits, strict=True):
            self.trees["readiness"].add(scene.seen.readiness(seat), bool(waits))
            for tile in scene.held if waits else ():
                self.trees["danger"].add(scene.seen.danger(seat, tile), tile in waits)

    def _add_supply(self, scene: Scene, soon: list[Tile]) -> None:
        for tile, copies in enumerate(scene.seen.unseen):
            row = scene.seen.supply(tile)
            self.trees["wall"].add(row, scene.wall.count(tile), copies)
            self.trees["discards"].add(row, min(soon.count(tile), copies), copies)

    def _add_scene(self, scene: Scene) -> None:
        """Shuffle it in. Once there are enough, it replaces another or is dropped."""
        self._scenes_offered += 1
        place = self._chance.randrange(self._scenes_offered)
        if len(self.scenes) < _MOST_SCENES:
            self.scenes.insert(place, scene)
        elif place < _MOST_SCENES:
            self.scenes[place] = scene


def _scene(state: HandState, seen: Observation, to_come: list[tuple[int, Tile]]) -> Scene:
    return Scene(
        seen,
        held=kinds_in(state.holdings[state.turn].counts),
        wall=bytes([state.wall.faces[piece] for pile in state.piles for piece in pile]),
        waits=[legal_waits(state, seat) for seat in seen.opponents],
        discards=[[tile for by, tile in to_come if by == seat] for seat in seen.opponents],
    )


def legal_waits(state: HandState, seat: int) -> list[Tile]:
    """The discards on which a seat could win without the help of a lucky fan."""
    holding = state.holdings[seat]
    winds = Context(Wind(seat), state.prevalent)
    return [
        tile
        for tile in range(KINDS if holding.waits else 0)
        if holding.waits >> tile & 1
        and qualifying_points(holding.counts, holding.melds, tile, winds, state.rules.profile)
        >= MINIMUM
    ]
