import random
from pathlib import Path

import pytest

from mahjong_spi import BytesError, decode, encode
from tests.pack.matches import PACK, after, create, follow
from tests.play.table import check_invariants

GOLDEN = Path(__file__).parents[1] / "golden" / "mcr-state-1.bin"


@pytest.fixture(scope="module")
def data():
    """One hand won, and a claim window open in the next."""
    state = follow(after("a kong is robbed"), [(-1, "next_hand")])
    while len(state.game.hand.history) < 40 or state.game.hand.phase.value != "claims":
        state = follow(state, [(-1, "timeout")])
    return PACK.to_bytes(state)


def test_a_state_stored_with_schema_1_still_opens():
    state = PACK.from_bytes(GOLDEN.read_bytes())
    assert PACK.results(state).scores == (-8, -37, 53, -8)
    assert PACK.public_view(state).phase == "claims"
    assert PACK.public_view(state).hand == 2


def test_a_state_in_which_flowers_are_kept_has_its_bytes():
    data = GOLDEN.with_name("mcr-state-1-flowers.bin").read_bytes()
    assert PACK.from_bytes(data) == after("flowers are kept")
    assert b"keep_flowers" not in PACK.to_bytes(create(keep_flowers=False).state)


@pytest.mark.parametrize(
    ("key", "change", "cause"),
    [
        ("pack", lambda _: "other", "not a state of the mcr pack"),
        ("schema", lambda _: 2, "later version"),
        ("profile", lambda _: "botzone", "damaged"),
        ("players", lambda names: names[:3], "needs 4 players"),
        ("wall", lambda w: (w[0][1:2] + w[0][1:], *w[1:]), "exactly once"),
        ("wall", lambda w: (2**40, *w[1:]), "bytes"),
        ("moves", lambda moves: moves[3:], "cannot have been played"),
        ("moves", lambda moves: moves + bytes((7, 0, 0)), "cannot have been played"),
        ("answers", lambda _: [(0, 7, -1)], "cannot have given"),
        ("past", lambda past: past * 2, "hand left to play"),
        ("past", lambda past: [(b"\x21" + past[0][0][1:], *past[0][1:])], "not a winning shape"),
        ("past", lambda past: [(*past[0][:3], 2)], "winner cannot be the discarder"),
        ("stopped", lambda _: True, "not between"),
        ("stopped", lambda _: 0, "own moves"),
    ],
)
def test_a_state_that_the_rules_cannot_reach_is_refused(data, key, change, cause):
    stored = decode(data)
    with pytest.raises(BytesError, match=cause):
        PACK.from_bytes(encode({**stored, key: change(stored[key])}))


def test_damaged_bytes_are_refused_or_give_a_valid_state(data):
    rng, refused = random.Random(1), 0
    for place in range(len(data)):
        damaged = data[:place] + bytes((data[place] ^ rng.randrange(1, 256),)) + data[place + 1 :]
        try:
            check_invariants(PACK.from_bytes(damaged).game.hand)
        except BytesError:
            refused += 1
    assert refused > 0.9 * len(data)
