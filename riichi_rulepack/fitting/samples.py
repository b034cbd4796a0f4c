"""Turn games in which every tile is known into samples for the estimator's tables."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Final, NamedTuple

from mahjong_core.counts import tiles_in
from mahjong_core.method.fitting import Labelled
from mahjong_core.tiles import EDGE_DISTANCE
from riichi_rulepack.bots.features import Opponent, readiness_features, value_class
from riichi_rulepack.bots.tables import ROUNDS, TURNS, dealership_edge
from riichi_rulepack.faces import KIND
from riichi_rulepack.moves import SEATS, Act, Event
from riichi_rulepack.play.outcome import HONBA
from riichi_rulepack.play.round import DRAWS, Round

MAX_ROWS: Final = 1_000_000
"""Each tree learns from this many samples at most, the first ones. It bounds the memory."""
HELD_OUT: Final = 5
"""One game in this many is kept from the trees, to test them."""


class TreeSamples(NamedTuple):
    to_fit: Labelled
    held_out: Labelled


@dataclass(slots=True)
class Rate:
    hits: float = 0
    chances: float = 0

    def add(self, hit: float, chance: float = 1) -> None:
        self.hits += hit
        self.chances += chance


class Samples:
    """Everything counted so far. It is told of each game, hand and event as they come."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter(games=0, hands=0, wins=0)
        self.danger = TreeSamples(Labelled(), Labelled())
        self.readiness = TreeSamples(Labelled(), Labelled())
        self.self_draw_share, self.self_draw_rate, self.deal_in_rate = Rate(), Rate(), Rate()
        self.release = [Rate() for _ in range(6)]
        self.closed_getting_ready = [Rate() for _ in range(TURNS)]
        self.open_getting_ready = [Rate() for _ in range(TURNS)]
        self.values: defaultdict[str, list[float]] = defaultdict(list)
        self.swings: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        """By round and `dealership_edge`, how much an opponent went on to gain on a player."""
        self._deals: list[Round] = []
        self._was_ready = [False] * 4
        self._sampled: set[tuple[int, int, int]] = set()

    def start_game(self) -> None:
        self._deals = []

    def start_hand(self, round_: Round) -> None:
        self.counts["hands"] += 1
        self._deals.append(round_)
        self._was_ready = [player.waits > 0 for player in round_.players]
        self._sampled.clear()

    def see(self, before: Round, event: Event, round_: Round) -> None:
        """An event, with the round before and after it. A win's payments are in the scores."""
        if event.act is Act.DRAW and (waits := before.players[event.seat].waits):
            self.self_draw_rate.add((waits >> KIND[event.face]) & 1)
        elif event.act is Act.DISCARD:
            self._add_readiness(round_, event.seat)
            for other, opponent in enumerate(round_.players):
                if other != event.seat and opponent.waits:
                    self._add_threat(round_, event, other)
        elif event.act is Act.WIN:
            self._add_win(round_, event, before.scores)

    def end_game(self, final: Sequence[int]) -> None:
        self.counts["games"] += 1
        for deal in self._deals:
            gains = [end - start for end, start in zip(final, deal.scores, strict=True)]
            for seat, other in permutations(SEATS, 2):
                edge = dealership_edge(deal.number, deal.dealer, seat, other)
                self.swings[min(deal.number, ROUNDS - 1), edge].append(gains[other] - gains[seat])

    def _with_room(self, samples: TreeSamples) -> Labelled | None:
        """The part that this game's rows go to, unless it is full."""
        held_out = self.counts["games"] % HELD_OUT == HELD_OUT - 1
        part = samples.held_out if held_out else samples.to_fit
        return part if len(part.labels) < MAX_ROWS else None

    def _add_readiness(self, round_: Round, seat: int) -> None:
        player = round_.players[seat]
        ready = player.waits > 0
        if not self._was_ready[seat]:
            by_turn = self.closed_getting_ready if player.closed else self.open_getting_ready
            by_turn[min((DRAWS - round_.tiles_left) // 4, TURNS - 1)].add(ready)
        self._was_ready[seat] = ready
        if not player.riichi and (part := self._with_room(self.readiness)):
            part.add(readiness_features(round_, seat), ready)

    def _add_threat(self, round_: Round, discard: Event, other: int) -> None:
        """What a discard, and the tiles that were kept instead, risked against a ready player."""
        seat, tile = discard.seat, KIND[discard.face]
        wins_on = [] if round_.furiten(other) else tiles_in(round_.players[other].waits)
        self.deal_in_rate.add(tile in wins_on)
        hidden = round_.unseen(other)
        hidden[tile] += 1
        for wait in wins_on:
            self.release[EDGE_DISTANCE[wait]].add(wait == tile, hidden[wait] / sum(hidden))
        if part := self._with_room(self.danger):
            opponent, safe = Opponent(round_, other, round_.unseen(seat)), round_.safe(other)
            for held in sorted({tile, *(KIND[face] for face in round_.players[seat].hand)}):
                # Once a hand, or a tile that is held for many turns would count many times.
                if not (safe >> held) & 1 and (seat, other, held) not in self._sampled:
                    self._sampled.add((seat, other, held))
                    part.add(opponent.danger(held), held in wins_on)

    def _add_win(self, round_: Round, win: Event, before: Sequence[int]) -> None:
        paid = sum(max(0, old - new) for old, new in zip(before, round_.scores, strict=True))
        points = paid - HONBA * round_.honba
        self.self_draw_share.add(win.seat == win.target)
        if points > 0:
            self.counts["wins"] += 1
            scale = 1.5 if win.seat == round_.dealer else 1
            self.values[value_class(round_, win.seat)].append(points / scale)
