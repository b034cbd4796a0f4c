"""Hands that are rich in melds and kongs, for the tests of learning."""

import random
from functools import cache

from mcr_rulepack.bots import BOTS
from mcr_rulepack.play import Act, Rules, Wall, deal, play_out
from mcr_rulepack.scoring import BOTZONE, GREEN_BOOK

SEEDS = (0, 1, 2, 3, 12, 43, 48, 89)
"""The last four have concealed kongs."""


def eager(view, rng):
    """Takes every kong and win, most other claims, and keeps like tiles together."""
    first = view.legal_moves()[0]
    if first.act is Act.DISCARD:
        return BOTS["simple"](view, 0).move
    kongs_and_wins = (Act.KONG, Act.CONCEALED_KONG, Act.ADDED_KONG, Act.WIN)
    return first if first.act in kongs_and_wins else rng.choice(view.legal_moves())


@cache
def hand(seed):
    """Each decision's state and seat, and the last state. Odd seeds have flowers."""
    rng, asked, duplicate = random.Random(seed), [], seed % 2 == 0
    rules = Rules(BOTZONE if duplicate else GREEN_BOOK, always_ask=seed % 4 < 2)

    def choose(state, seat):
        asked.append((state, seat))
        return eager(state.view(seat), rng)

    return asked, play_out(deal(Wall.shuffled(seed, duplicate=duplicate), rules, seed % 4), choose)


def decisions(every=1):
    """Every so many, and all those at or just after a kong."""
    kongs = {Act.CONCEALED_KONG, Act.ADDED_KONG, Act.KONG_REPLACEMENT}
    return [
        (state, seat)
        for seed in SEEDS
        for number, (state, seat) in enumerate(hand(seed)[0])
        if number % every == seed % every
        or kongs & {state.history[-1].act, state.legal_moves(seat)[0].act}
    ]


def run(table, seed):
    """Play an episode at random. Yields each live agent with its observation, before it acts."""
    rng = random.Random(seed)
    table.reset(seed=seed)
    for agent in table.agent_iter():
        seen, _, over, _, _ = table.last()
        if not over:
            yield agent, seen
        table.step(None if over else rng.choice(seen["action_mask"].nonzero()[0]))
