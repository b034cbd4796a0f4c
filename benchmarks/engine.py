"""Steps of random games through the contract, and the cost of views and state bytes."""

import random
import statistics
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from riichienv import RiichiEnv

from benchmarks.harness import Row, duration, seconds, spread
from mahjong_spi import SYSTEM, MatchSetup, RulePack, load, seed_from

PACK = load("mcr")
RIICHI = load("riichi")


def run(quick: bool) -> Iterator[Row]:
    rounds = range(2 if quick else 21)
    pairs = [(per_step(our_game, seed), per_step(riichienv_game, seed)) for seed in rounds][1:]
    ours, peer = (statistics.median(side) for side in zip(*pairs, strict=True))
    yield Row(
        "Random games through the contract, a step",
        f"{duration(ours)} ({1 / ours:,.0f} a second)",
        f"RiichiEnv: {duration(peer)}",
        spread([a / b for a, b in pairs]),
    )

    riichi_game = partial(our_game, pack=RIICHI)
    pairs = [(per_step(riichi_game, seed), per_step(our_game, seed)) for seed in rounds][1:]
    riichi, mcr = (statistics.median(side) for side in zip(*pairs, strict=True))
    ratios = spread([a / b for a, b in pairs])
    yield Row("A step of the Riichi pack", duration(riichi), f"MCR: {duration(mcr)}", ratios)

    pairs = [(hand_cost(seed, 15), hand_cost(seed, 0)) for seed in rounds]
    last, first = (statistics.median(side) for side in zip(*pairs, strict=True))
    ratios = spread([a / b for a, b in pairs])
    yield Row("A step in hand 16", duration(last), f"Hand 1: {duration(first)}", ratios)

    states = list(steps(new_match(0), random.Random(0)))[:: 100 if quick else 5]
    stored = [PACK.to_bytes(state) for state in states]
    for work, call, inputs in (
        ("Public view", PACK.public_view, states),
        ("Private view", lambda state: PACK.private_view(state, 0), states),
        ("State to bytes", PACK.to_bytes, states),
        ("State from bytes, replayed", PACK.from_bytes, stored),
    ):
        yield Row(work, duration(per_call(call, inputs)))


def new_match(seed: int, pack: RulePack[Any] = PACK) -> Any:
    return pack.create(MatchSetup(("A", "B", "C", "D"), seed_from(seed))).state


def steps(state: Any, rng: random.Random, pack: RulePack[Any] = PACK) -> Iterator[Any]:
    """Ask the players in turn, as a host must, and play a random action of the first with any."""
    legal_actions, apply = pack.legal_actions, pack.apply
    while True:
        for actor in (0, 1, 2, 3, SYSTEM):
            if actions := legal_actions(state, actor):
                break
        else:
            return
        state = apply(state, actor, actions[0] if actor == SYSTEM else rng.choice(actions)).state
        yield state


def our_game(seed: int, pack: RulePack[Any] = PACK) -> int:
    return sum(1 for _ in steps(new_match(seed, pack), random.Random(seed), pack))


def riichienv_game(seed: int) -> int:
    rng, env, count = random.Random(seed), RiichiEnv(game_mode="4p-red-half", seed=seed), 0
    seen = env.reset()
    while not env.done():
        seen = env.step({seat: rng.choice(view.legal_actions()) for seat, view in seen.items()})
        count += 1
    return count


def per_step(game: Callable[[int], int], seed: int) -> float:
    counts = []
    return seconds(lambda: counts.append(game(seed))) / counts[0]


def hand_cost(seed: int, number: int) -> float:
    rng = random.Random(seed)
    start = next(s for s in steps(new_match(seed), rng) if len(s.game.past) == number)

    def play_out(_: int) -> int:
        return next(n for n, s in enumerate(steps(start, rng), 1) if s.game.hand.outcome)

    return per_step(play_out, seed)


def per_call(call: Callable[[Any], object], inputs: list[Any]) -> float:
    return seconds(lambda: sum(call(item) is None for item in inputs)) / len(inputs)
