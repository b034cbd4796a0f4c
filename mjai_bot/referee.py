"""Clients playing in RiichiEnv, whose rules are an independent check on ours."""

import json
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Final, NamedTuple

from mjai_bot.bot import Bot
from mjai_bot.errors import MjaiError
from mjai_bot.protocol import Json

_STRIDE: Final = 1000
"""RiichiEnv shuffles a game's nth wall by its seed plus n, so near seeds would share walls."""


class PlayedGame(NamedTuple):
    log: list[Json]
    ranks: Sequence[int]
    scores: Sequence[int]


def play_game(bots: Sequence[Bot], seed: int, *, check: bool = False) -> PlayedGame:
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
    return PlayedGame(log, env.ranks(), env.scores())


def _keys(actions: Iterable[Json]) -> set[tuple[str, ...]]:
    """RiichiEnv's actions have fewer fields than replies, and repeat for each copy of a tile."""
    return {
        (
            action["type"],
            "" if action["type"] in ("hora", "ankan") else action.get("pai", ""),
            *sorted(action.get("consumed", ())),
        )
        for action in actions
    }
