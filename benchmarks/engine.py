"""Steps of random games through the contract, and the cost of views and state bytes."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from typing import Any

from riichienv import RiichiEnv

from benchmarks.harness import Row, duration, paired, seconds
from mahjong_spi import SYSTEM, MatchSetup, RulePack, load, seed_from

PACK = load("mcr")
RIICHI = load("riichi")
SEEDS = count(1000)


def run(quick: bool) -> Iterator[Row]:
    rounds = range(2 if quick else 21)
    riichi_game = partial(our_game, pack=RIICHI)
    for work, ours, other, other_name in (
        ("A step with the actor's two views", our_game, riichienv_game, "RiichiEnv"),
        ("The same step in the Riichi pack", riichi_game, our_game, "MCR"),
        ("A Riichi step without views", unseen(riichi_game), unseen(our_game), "MCR"),
    ):
        # No seed comes twice, so that no view has been built before. The first only warms up.
        seeds = [next(SEEDS) for _ in rounds]
        pairs = [(per_step(ours, seed), per_step(other, seed)) for seed in seeds][1:]
        yield paired(work, pairs, other_name)

    pairs = [(hand_cost(seed, 15), hand_cost(seed, 0)) for seed in rounds]
    yield paired("A step in hand 16", pairs, "Hand 1")

    states = list(steps(new_match(next(SEEDS)), random.Random(0)))
    sample = states[:: 100 if quick else 5]
    stored = [PACK.to_bytes(state) for state in sample]
    # Each of these is of a hand that no view has shown yet.
    unshown = [mid_hand(next(SEEDS)) for _ in rounds]
    for work, call, inputs in (
        ("Public view, after the last move's", PACK.public_view, states),
        ("Public view, the first of its hand", PACK.public_view, unshown),
        ("Private view", lambda state: PACK.private_view(state, 0), states),
        ("State to bytes", PACK.to_bytes, sample),
        ("State from bytes, replayed", PACK.from_bytes, stored),
    ):
        yield Row(work, duration(per_call(call, inputs)))


def new_match(seed: int, pack: RulePack[Any] = PACK) -> Any:
    return pack.create(MatchSetup(("A", "B", "C", "D"), seed_from(seed))).state


def steps(
    state: Any, rng: random.Random, pack: RulePack[Any] = PACK, *, views: bool = False
) -> Iterator[Any]:
    """Ask the players in turn, as a host must, and play a random action of the first with any."""
    legal_actions, apply = pack.legal_actions, pack.apply
    while True:
        for actor in (0, 1, 2, 3, SYSTEM):
            if actions := legal_actions(state, actor):
                break
        else:
            return
        if views and actor != SYSTEM:
            pack.public_view(state)
            pack.private_view(state, actor)
        state = apply(state, actor, actions[0] if actor == SYSTEM else rng.choice(actions)).state
        yield state


def our_game(seed: int, pack: RulePack[Any] = PACK, *, views: bool = True) -> int:
    return sum(1 for _ in steps(new_match(seed, pack), random.Random(seed), pack, views=views))


def unseen(game: Callable[..., int]) -> Callable[[int], int]:
    return partial(game, views=False)


def mid_hand(seed: int) -> Any:
    return next(islice(steps(new_match(seed), random.Random(seed)), 40, None))


def riichienv_game(seed: int) -> int:
    """It builds an observation for each player who is to act. Each one's action is a step."""
    rng, env, taken = random.Random(seed), RiichiEnv(game_mode="4p-red-half", seed=seed), 0
    seen = env.reset()
    while not env.done():
        actions = {seat: rng.choice(view.legal_actions()) for seat, view in seen.items()}
        seen = env.step(actions)
        taken += len(actions)
    return taken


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
