"""Replay mjson logs that show every hand, and gather what the tables are fitted to."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import permutations
from typing import Final

from mahjong_core.method.fitting import Labelled
from mahjong_core.tiles import KINDS
from mahjong_textio.files import display_name, read_lines
from mjai_bot.errors import MjaiError
from mjai_bot.faces import HIDDEN, KIND, counts_of, edge_distance
from mjai_bot.features import Opponent, readiness_features, value_class
from mjai_bot.protocol import Event, Message, as_message, decode
from mjai_bot.stakes import HONBA
from mjai_bot.state import DRAWS, Game, Round, is_closed, waits_of
from mjai_bot.tables import ROUNDS, TURNS, dealership_edge

MAX_ROWS: Final = 1_000_000
"""Each tree learns from this many samples at most, the first ones. It bounds the memory."""
HELD_OUT: Final = 5
"""One game in this many is kept from the trees, to test them."""


@dataclass(slots=True)
class Rate:
    hits: float = 0
    chances: float = 0

    def add(self, hit: float, chance: float = 1) -> None:
        self.hits += hit
        self.chances += chance


class Samples:
    """Everything counted so far. The trees' rows come in pairs: to fit, and held out."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter(games=0, hands=0, wins=0)
        self.danger = (Labelled(), Labelled())
        self.readiness = (Labelled(), Labelled())
        self.self_draw_share, self.self_draw_rate, self.deal_in_rate = Rate(), Rate(), Rate()
        self.release = [Rate() for _ in range(6)]
        self.getting_ready = {key: [Rate() for _ in range(TURNS)] for key in ("closed", "open")}
        self.values: defaultdict[str, list[float]] = defaultdict(list)
        self.swings: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        self._game: Game | None = None
        self._starts: list[tuple[int, int, tuple[int, ...]]] = []
        self._waits = [0] * 4
        self._sampled: set[tuple[int, int, int]] = set()

    def read(self, path: str) -> None:
        """Add a file of any number of games, one event or one array of events to a line."""
        self._game = None
        for number, line in read_lines(path):
            try:
                value = decode(line)
                for each in value if isinstance(value, list) else [value]:
                    self.follow(as_message(each))
            except MjaiError as error:
                raise MjaiError(f"{display_name(path)}, line {number}: {error}") from error

    def follow(self, message: Message) -> None:
        kind = message["type"]
        if kind == "start_game":
            self._game, self._starts = Game(), []
            return
        if kind == "hello":
            return
        if self._game is None:
            raise MjaiError("an event before start_game")
        before = list(self._game.scores)
        event = self._game.apply(message)
        round_ = self._game.round
        if kind == "end_game":
            self._end_game(self._game.scores)
        elif round_ is None:
            return
        elif any(HIDDEN in player.hand for player in round_.players):
            raise MjaiError("tiles are hidden; fitting needs logs that show every hand")
        elif kind == "start_kyoku":
            self.counts["hands"] += 1
            self._sampled.clear()
            self._starts.append((round_.number, round_.dealer, tuple(round_.scores)))
            self._waits = [waits_of(counts_of(player.hand)) for player in round_.players]
        elif kind == "tsumo" and self._waits[event.actor]:
            self.self_draw_rate.add(self._waits[event.actor] >> KIND[event.face] & 1)
        elif kind == "dahai":
            self._discard(round_, event)
        elif kind == "hora":
            self._win(round_, event, before)

    def _discard(self, round_: Round, event: Event) -> None:
        seat, tile = event.actor, KIND[event.face]
        player = round_.players[seat]
        part = self.counts["games"] % HELD_OUT == HELD_OUT - 1
        waits = waits_of(counts_of(player.hand))
        if not self._waits[seat]:
            turn = min((DRAWS - round_.tiles_left) // 4, TURNS - 1)
            self.getting_ready["closed" if is_closed(player.melds) else "open"][turn].add(waits > 0)
        self._waits[seat] = waits
        if not player.riichi and len(self.readiness[part].labels) < MAX_ROWS:
            self.readiness[part].add(readiness_features(round_, seat), waits > 0)

        for other, opponent in enumerate(round_.players):
            if other == seat or not self._waits[other]:
                continue
            wins_on = 0 if self._waits[other] & opponent.safe else self._waits[other]
            self.deal_in_rate.add(wins_on >> tile & 1)
            hidden = round_.unseen(other)
            hidden[tile] += 1
            for wait in range(KINDS):
                if wins_on >> wait & 1:
                    self.release[edge_distance(wait)].add(wait == tile, hidden[wait] / sum(hidden))
            if len(self.danger[part].labels) < MAX_ROWS:
                reading = Opponent(round_, other, round_.unseen(seat))
                for held in sorted({tile, *(KIND[face] for face in player.hand)}):
                    # Once a hand, or a tile that is held for many turns would count many times.
                    if not opponent.safe >> held & 1 and (seat, other, held) not in self._sampled:
                        self._sampled.add((seat, other, held))
                        self.danger[part].add(reading.danger(held), bool(wins_on >> held & 1))

    def _win(self, round_: Round, event: Event, before: list[int]) -> None:
        paid = sum(max(0, old - new) for old, new in zip(before, round_.scores, strict=True))
        points = paid - HONBA * round_.honba
        self.self_draw_share.add(event.actor == event.target)
        if points > 0:
            self.counts["wins"] += 1
            scale = 1.5 if event.actor == round_.dealer else 1
            self.values[value_class(round_, event.actor)].append(points / scale)

    def _end_game(self, final: list[int]) -> None:
        for number, dealer, scores in self._starts:
            for seat, other in permutations(range(4), 2):
                key = (min(number, ROUNDS - 1), dealership_edge(number, dealer, seat, other))
                self.swings[key].append(final[other] - scores[other] - final[seat] + scores[seat])
        self.counts["games"] += 1
        self._game = None
