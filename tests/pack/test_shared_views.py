"""Both packs build a view from parts of earlier ones, which must never show."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from mahjong_core.sharing import HANDS_KEPT
from mahjong_spi import MatchSetup, load, seed_from
from tests.pack.matches import NAMES


def first_hand(pack, start, seed):
    """The states of one way to play it, in which most calls are taken."""
    rng, states = random.Random(seed), [start]
    while offers := [(p, a) for p in range(4) for a in pack.legal_actions(states[-1], p)]:
        calls = [(p, a) for p, a in offers if not a.key.startswith(("discard", "pass"))]
        states.append(pack.apply(states[-1], *rng.choice(calls or offers)).state)
    return states


@pytest.mark.parametrize(("name", "profile"), [("mcr", None), ("mcr", "botzone"), ("riichi", None)])
def test_a_view_is_the_same_whatever_was_viewed_before_and_in_any_thread(name, profile):
    pack = load(name)
    start = pack.create(MatchSetup(NAMES, seed_from(5), profile)).state
    states = [state for seed in range(3) for state in first_hand(pack, start, seed)]
    states += [pack.resample(state, 0, bytes(32)) for state in states[::25]]
    in_order = [pack.public_view(state) for state in states]

    for seed in range(HANDS_KEPT):  # Crowd that hand out of every memo.
        pack.public_view(pack.resample(start, 0, seed_from(seed)))
    places = random.Random(0).sample(range(len(states)), len(states))
    with ThreadPoolExecutor(4) as pool:
        shuffled = list(pool.map(pack.public_view, [states[place] for place in places]))
    assert shuffled == [in_order[place] for place in places]
