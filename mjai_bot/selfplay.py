"""Half games in RiichiEnv, which referees them and writes their logs."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from statistics import fmean, stdev
from typing import Final, NamedTuple

from mjai_bot.bot import Bot
from mjai_bot.errors import MjaiError
from mjai_bot.protocol import Message
from mjai_bot.tables import Tables

_STRIDE: Final = 1000
"""RiichiEnv shuffles a game's nth wall by its seed plus n, so near seeds would share walls."""


class Played(NamedTuple):
    log: list[Message]
    ranks: list[int]
    scores: list[int]


@dataclass(slots=True)
class Record:
    """How one player has done."""

    ranks: list[int] = field(default_factory=list)
    scores: list[int] = field(default_factory=list)
    hands: int = 0
    wins: int = 0
    deal_ins: int = 0

    def add(self, game: Played, seat: int) -> None:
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
    records: Sequence[Record],
    tables: Tables | None = None,
    *,
    check: bool = False,
) -> Iterator[list[Message]]:
    """Play a game for each seed and yield its log. The first player sits at the seed modulo 4."""
    for seed in seeds:
        bots = [Bot(seat, player=players[(seat - seed) % 4], tables=tables) for seat in range(4)]
        game = play_game(bots, seed, check=check)
        for number, record in enumerate(records):
            record.add(game, (number + seed) % 4)
        yield game.log


def play_game(bots: Sequence[Bot], seed: int, *, check: bool = False) -> Played:
    """Play one half game under Tenhou's rules, each bot knowing its seat.

    An illegal move raises `MjaiError`. With ``check``, so does any decision at which a bot's legal
    actions are not the referee's, or at which only one of the two sees a choice.
    """
    riichienv = import_module("riichienv")  # an extra, and untyped
    rule = riichienv.GameRule.default_tenhou()
    env = riichienv.RiichiEnv(game_mode="4p-red-half", rule=rule, seed=seed * _STRIDE)
    observations = env.reset()
    while not env.done():
        actions = {}
        for seat, observation in observations.items():
            bot, where = bots[seat], f"game {seed}, seat {seat}"
            *earlier, last = map(json.loads, observation.new_events())
            if not check:
                reply = bot.react([*earlier, last])
            else:
                for event in earlier:
                    if bot.react(event) is not None:
                        raise MjaiError(f"{where}: the referee offers no choice after {event}")
                reply = bot.react(last)
                theirs = _keys(json.loads(each.to_mjai()) for each in observation.legal_actions())
                if differences := theirs ^ _keys(bot.legal_actions()):
                    raise MjaiError(f"{where}: legal actions differ in {sorted(differences)}")
            action = observation.select_action_from_mjai(json.dumps(reply or {}))
            if action is None:
                raise MjaiError(f"{where}: the referee refuses {reply}")
            actions[seat] = action
        observations = env.step(actions)
    log = env.mjai_log
    # RiichiEnv punishes a foul without raising.
    for event in log:
        if event.get("reason", "").startswith("Error"):
            raise MjaiError(f"game {seed}: {event['reason']}")
    return Played(log, env.ranks(), env.scores())


def _keys(actions: Iterable[Message]) -> set[tuple[str, ...]]:
    """RiichiEnv's actions have fewer fields than replies, and repeat for each copy of a tile."""
    return {
        (
            action["type"],
            "" if action["type"] in ("hora", "ankan") else action.get("pai", ""),
            *sorted(action.get("consumed", ())),
        )
        for action in actions
    }
