"""Turn played hands, in which every tile is known, into samples for the estimator's tables."""

from typing import Final

from mahjong_core.counts import count_of
from mahjong_core.method.fitting import Labelled
from mahjong_core.tiles import KINDS, Tile, Wind
from mcr_rulepack.bots.features import Observation
from mcr_rulepack.bots.tables import TREES, TURNS
from mcr_rulepack.context import Context
from mcr_rulepack.fitting.practice import Run
from mcr_rulepack.fitting.records import Record
from mcr_rulepack.fitting.rollouts import Rollout
from mcr_rulepack.play import Act, HandState
from mcr_rulepack.scoring import MINIMUM, qualifying_points

_SUPPLY_EVERY: Final = 7
"""Discards between looks at the unseen tiles, which change slowly. It comes round to each seat."""
_SOON: Final = 24
"""Discards, by anyone."""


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
        self.runs: list[Run] = []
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
            self.ready[turn] += self._add_threats(state, seen)
            if (seen.discards + len(self.payments)) % _SUPPLY_EVERY == 0:
                soon = thrown[seen.discards : seen.discards + _SOON]
                self._add_supply(state, seen, [tile for seat, tile in soon if seat != state.turn])
        self.payments.append(outcome.payments)
        if outcome.evaluation is not None:
            self.wins[turn] += 1
            self.values.append(outcome.evaluation.qualifying)
            self.self_draws += outcome.discarder is None

    def _add_threats(self, state: HandState, seen: Observation) -> int:
        held = state.holdings[state.turn].counts
        ready = 0
        for seat in range(4):
            if seat == state.turn:
                continue
            waits = legal_waits(state, seat)
            self.trees["readiness"].add(seen.readiness(seat), bool(waits))
            ready += bool(waits)
            for tile in range(KINDS if waits else 0):
                if count_of(held, tile):
                    self.trees["danger"].add(seen.danger(seat, tile), tile in waits)
        return ready

    def _add_supply(self, state: HandState, seen: Observation, soon: list[Tile]) -> None:
        wall = [state.wall.faces[piece] for pile in state.piles for piece in pile]
        for tile, copies in enumerate(seen.unseen):
            row = seen.supply(tile)
            self.trees["wall"].add(row, wall.count(tile), copies)
            self.trees["discards"].add(row, min(soon.count(tile), copies), copies)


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
