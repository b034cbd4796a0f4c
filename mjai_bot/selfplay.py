"""Series of half games between bots, with their logs and each player's results."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean, stdev

from mjai_bot.bot import Bot, bot_named
from mjai_bot.protocol import Json
from mjai_bot.referee import PlayedGame, play_game
from riichi_rulepack.bots import Tables
from riichi_rulepack.fitting.selfplay import self_play
from riichi_rulepack.records.writing import write_game


@dataclass(slots=True)
class Results:
    """How one player has done."""

    ranks: list[int] = field(default_factory=list)
    scores: list[int] = field(default_factory=list)
    hands: int = 0
    wins: int = 0
    deal_ins: int = 0

    def add(self, game: PlayedGame, seat: int) -> None:
        self.ranks.append(game.ranks[seat])
        self.scores.append(game.scores[seat])
        for event in game.log:
            self.hands += event["type"] == "start_kyoku"
            if event["type"] == "hora":
                self.wins += event["actor"] == seat
                self.deal_ins += event["target"] == seat != event["actor"]

    def summary(self) -> dict[str, float]:
        games = len(self.ranks)
        return {
            "rank": fmean(self.ranks),
            "rank_error": stdev(self.ranks) / games**0.5 if games > 1 else 0.0,
            "score": fmean(self.scores),
            "win_rate": self.wins / self.hands,
            "deal_in_rate": self.deal_ins / self.hands,
        }


def play_games(
    players: Sequence[str],
    seeds: Iterable[int],
    results: Sequence[Results],
    tables: Tables | None = None,
    *,
    check: bool = False,
) -> Iterator[list[Json]]:
    """Play a game for each seed and yield its log. The first player sits at the seed modulo 4.

    The games are played on our engine, or with ``check`` by clients in RiichiEnv.
    """
    for seed in seeds:
        seated = [players[(seat - seed) % 4] for seat in range(4)]
        if check:
            clients = [Bot(seat, player=name, tables=tables) for seat, name in enumerate(seated)]
            played = play_game(clients, seed, check=True)
        else:
            game, hands = self_play([bot_named(name, tables) for name in seated], seed)
            played = PlayedGame(list(write_game(seated, hands)), game.ranks(), game.scores())
        for number, each in enumerate(results):
            each.add(played, (number + seed) % 4)
        yield played.log
