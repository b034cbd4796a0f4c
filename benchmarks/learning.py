"""The learning environment's step, and what a view costs a network or a search bot."""

import random
import statistics
from collections.abc import Iterator

import numpy as np
from riichienv import RiichiEnv

from benchmarks.engine import per_call, per_step
from benchmarks.harness import Row, duration, spread
from mcr_rulepack.learning import determinize, encode, env


def run(quick: bool) -> Iterator[Row]:
    rounds = range(2 if quick else 21)
    pairs = [(per_step(our_game, seed), per_step(riichienv_game, seed)) for seed in rounds][1:]
    ours, peer = (statistics.median(side) for side in zip(*pairs, strict=True))
    yield Row(
        "An environment step, with `full` planes and mask",
        f"{duration(ours)} ({1 / ours:,.0f} a second)",
        f"RiichiEnv, with `encode` and `mask`: {duration(peer)}",
        spread([a / b for a, b in pairs]),
    )

    views = [TABLE.view(agent) for agent in decisions(0)][:: 100 if quick else 5]
    yield Row("`encode` of a view, afresh", duration(per_call(encode, views)))
    yield Row("`determinize`", duration(per_call(lambda view: determinize(view, 0), views)))


# Both sides do the same for each decision: get the planes and the mask as arrays, choose at random
# by the mask, and play the action of that number. Dealing is included.

TABLE = env("botzone", "full", hands=16)


def any_legal(mask: np.ndarray, rng: random.Random) -> int:
    return int(rng.choice(mask.nonzero()[0]))


def decisions(seed: int) -> Iterator[str]:
    rng = random.Random(seed)
    TABLE.reset(seed=seed)
    while not TABLE.terminations[agent := TABLE.agent_selection]:
        yield agent
        TABLE.step(any_legal(TABLE.observe(agent)["action_mask"], rng))


def our_game(seed: int) -> int:
    return sum(1 for _ in decisions(seed))


def riichienv_decisions(seed: int) -> Iterator[int]:
    rng, table = random.Random(seed), RiichiEnv(game_mode="4p-red-half", seed=seed)
    seen = table.reset()
    while not table.done():
        actions = {}
        for seat, view in seen.items():
            yield seat
            np.ndarray((74, 34), np.float32, view.encode())
            mask = np.ndarray(82, np.int8, view.mask())
            actions[seat] = view.find_action(any_legal(mask, rng))
        seen = table.step(actions)


def riichienv_game(seed: int) -> int:
    return sum(1 for _ in riichienv_decisions(seed))
